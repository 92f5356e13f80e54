"""Findings as GitHub Actions annotations."""

from recallboard.formats.escaping import log_text
from recallboard.formats.judgement import Judgement
from recallboard.formats.places import Locate
from recallboard.model.findings import Finding
from recallboard.model.vocabulary import Severity

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}


def check_annotations(judgement: Judgement, locate: Locate) -> str:
    lines = [_annotation(_COMMANDS[finding.severity], finding, locate) for finding in judgement.new]
    lines += [_annotation("notice", finding, locate) for finding in judgement.aged]
    found, verdict = judgement.summary()
    lines += [found, f"::error title=Recallboard::{verdict}" if judgement.score_too_low else verdict]
    return "\n".join(lines) + "\n"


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
