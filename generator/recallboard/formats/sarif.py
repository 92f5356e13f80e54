"""Findings as SARIF 2.1.0, for code scanning."""

from typing import Any
from urllib.parse import quote

from recallboard.formats.escaping import json_document
from recallboard.formats.judgement import Judgement
from recallboard.formats.places import Locate
from recallboard.model.findings import Finding
from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.rules import rule_page, rule_summary
from recallboard.text.terminal import printable
from recallboard.version import __version__

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_RULES = tuple(DEFAULT_SEVERITY)
# In a message, brackets make links and braces make placeholders.
_LITERAL = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def check_sarif(judgement: Judgement, locate: Locate) -> str:
    """Known findings stay in, marked unchanged: code scanning takes a missing result for a fixed one."""
    results = [
        _result(finding, locate) | ({"baselineState": state} if judgement.compared else {})
        for state, findings in (("new", judgement.new + judgement.aged), ("unchanged", judgement.known))
        for finding in findings
    ]
    driver = {"name": "Recallboard", "version": __version__, "rules": [_rule(name) for name in _RULES]}
    run = {"tool": {"driver": driver}, "results": results}
    return json_document({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str) -> dict[str, Any]:
    summary = {"text": rule_summary(name)}
    return {
        "id": name,
        "shortDescription": summary,
        "fullDescription": summary,
        "help": {"text": f"Run `recallboard explain {name}`.", "markdown": rule_page(name)},
        "defaultConfiguration": {"level": DEFAULT_SEVERITY[name]},
    }


def _result(finding: Finding, locate: Locate) -> dict[str, Any]:
    result = {
        "ruleId": finding.rule,
        "ruleIndex": _RULES.index(finding.rule),
        "level": finding.severity,
        "message": {"text": printable(f"{finding.message}\nFix: {finding.fix}").translate(_LITERAL)},
        "locations": [_location(locate(finding.path), finding.line, finding.end_line)],
        "partialFingerprints": {
            "recallboard/v1": finding.fingerprint,
            "primaryLocationLineHash": f"{finding.fingerprint}:1",  # The only one that GitHub reads.
        },
    }
    places = dict.fromkeys((cited.path, cited.start, cited.end) for cited in finding.quotes)
    related = [
        _location(locate(path), start, end)
        for path, start, end in places
        if path != finding.path or not finding.line <= start <= finding.end_line
    ]
    return result | {"relatedLocations": related} if related else result


def _location(path: str, start: int, end: int) -> dict[str, Any]:
    artifact = {"uri": quote(path, errors="replace"), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": start, "endLine": end}}}
