"""Phrases that several formats share."""

import re
from collections import Counter
from collections.abc import Iterable

from recallboard.analyze.plain import without_pipes
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory
from recallboard.model.report import Report
from recallboard.model.vocabulary import Severity
from recallboard.text.counting import count
from recallboard.text.shortening import shorten
from recallboard.text.terminal import printable

_MARKS = re.compile(r"^[ \t>]*(?:#{1,6}|[-*+])[ \t]+|\*\*|!?\[([^\[\]]*)\]\([^()\s]*\)", re.MULTILINE)
_QUOTE = 200


def quoted(text: str) -> str:
    """The start of an entry, without the marks of its headings, bullets, tables, links and bold."""
    lines = _MARKS.sub(r"\1", text[: 4 * _QUOTE]).split("\n")
    return shorten(" ".join(" ".join(without_pipes(line) for line in lines if line.strip("|-: ")).split()), _QUOTE)


def tally(findings: Iterable[Finding], adjective: str = "") -> str:
    """Such as "1 error, 3 notes", or "1 new error, 3 new notes"."""
    counts = Counter(finding.severity for finding in findings)
    lead = f"{adjective} " if adjective else ""
    parts = [count(counts[severity], lead + severity) for severity in Severity if counts[severity]]
    return ", ".join(parts) or f"no {lead}problems"


def what_was_read(memory: Memory) -> str:
    entries = count(sum(len(document.entries) for document in memory.documents), "entry", "entries")
    files, agents = count(len(memory.documents), "file"), count(len(memory.agents), "agent")
    skipped = f"; skipped {count(len(memory.skipped), 'path')}" if memory.skipped else ""
    return f"Read {entries} in {files} of {agents}{skipped}."


def build_summary(report: Report) -> str:
    findings = tally(finding for finding in report.findings if not finding.silenced)
    patterns = count(len(report.promotion.candidates), "recurring pattern")
    found = f"Found {findings} and {patterns}. Score: {score_text(report.score().value)}."
    lifted = (f"Safeguard off: {printable(sentence)}" for sentence in report.safeguards_off)
    return "\n".join([what_was_read(report.memory), found, *lifted])


def span_text(start: int, end: int) -> str:
    return str(start) if start == end else f"{start}-{end}"


def score_text(score: int | None) -> str:
    return "unknown" if score is None else f"{score}/100"


def score_change(before: int | None, after: int | None) -> str:
    if before is None or after is None:
        return " → ".join("unknown" if score is None else str(score) for score in (before, after))
    return f"{after} (no change)" if before == after else f"{before} → {after} ({after - before:+})"
