"""Findings as GitHub Actions annotations."""

from collections import Counter

from recallboard.formats.escaping import log_text
from recallboard.formats.judgement import Judgement
from recallboard.formats.places import Locate
from recallboard.model.findings import Finding
from recallboard.model.vocabulary import Severity
from recallboard.rules.actions import urgency
from recallboard.text.counting import count

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_SHOWN = 10
"""GitHub shows this many of each level for a step, and drops the rest without a word."""


def check_annotations(judgement: Judgement, locate: Locate) -> str:
    """The worst come first. All are printed, since the log shows every one."""
    new, aged = (sorted(findings, key=urgency, reverse=True) for findings in (judgement.new, judgement.aged))
    found, verdict = judgement.summary()
    lines = [f"::error title=Recallboard::{verdict}"] if judgement.score_too_low else []
    for severity, command in _COMMANDS.items():
        findings = [finding for finding in new if finding.severity is severity] + (aged if command == "notice" else [])
        room = _SHOWN - (command == "error" and judgement.score_too_low)
        if len(findings) > room:
            hidden = findings[room - 1 :]
            lines.append(f"::{command} title=Recallboard::{_overflow(hidden, command)}")
        lines += [_annotation(command, finding, locate) for finding in findings]
    return "\n".join([*lines, found, verdict]) + "\n"


def _overflow(hidden: list[Finding], command: str) -> str:
    rules = ", ".join(f"{times} {rule}" for rule, times in Counter(finding.rule for finding in hidden).most_common())
    more = count(len(hidden), f"more {command}")
    return f"GitHub shows only {_SHOWN} annotations of a level. {more} ({rules}) are in this step's log."


def _annotation(command: str, finding: Finding, locate: Locate) -> str:
    path = locate(finding.path)
    properties = f"file={_property(path)},line={finding.line},endLine={finding.end_line}"
    # The log shows only the message, so that names the place too.
    message = _data(f"{path}:{finding.line}: {finding.message}")
    return f"::{command} {properties},title=Recallboard ({finding.rule})::{message}%0AFix: {_data(finding.fix)}"


def _data(text: str) -> str:
    return log_text(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
