"""Findings for a terminal: place, rule, excerpt and fix, then a summary."""

from collections.abc import Iterator
from itertools import islice

import click

from recallboard.formats.escaping import log_text
from recallboard.formats.judgement import Judgement
from recallboard.formats.wording import what_was_read
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Severity
from recallboard.text.shortening import shorten

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
_EXCERPT_LINES = 3
_EXCERPT_WIDTH = 160
_OTHER_PLACES = 3
_EXPLAIN = "recallboard explain"


def check_text(judgement: Judgement, *, colour: bool = False) -> str:
    memory = judgement.report.memory
    lines: list[str] = []
    # One line each, and first, so that they do not push what fails off the screen.
    if judgement.aged:
        lines += ["From time passing (these do not fail):", *map(_heading, judgement.aged), ""]
    for finding in judgement.new:
        lines += [_heading(finding), *_details(finding, memory), ""]
    if lines:
        lines.append(f"`{_EXPLAIN} RULE` says more about a rule.")
    found, verdict = judgement.summary()
    lines += [what_was_read(memory), found, click.style(verdict, fg="green" if judgement.passed else "red", bold=True)]
    text = "\n".join(lines) + "\n"
    return text if colour else click.unstyle(text)


def _heading(finding: Finding) -> str:
    place = click.style(log_text(f"{finding.path}:{finding.line}:"), bold=True)
    rule = click.style(f"{finding.severity}[{finding.rule}]", fg=_COLOURS[finding.severity], bold=True)
    return f"{place} {rule} {log_text(finding.message)}"


def _details(finding: Finding, memory: Memory) -> Iterator[str]:
    margin = len(str(finding.end_line)) + 2
    for label, text in _excerpt(finding, memory):
        yield click.style(f"{label:>{margin}} | ", dim=True) + log_text(shorten(text, _EXCERPT_WIDTH))
    elsewhere = (
        quote
        for quote in finding.quotes
        if quote.path != finding.path or not finding.line <= quote.start <= finding.end_line
    )
    remarks = [("see", f"{quote.path}:{quote.start}: {shorten(quote.text, _EXCERPT_WIDTH)}") for quote in elsewhere]
    # The summary points to `explain` once, for all findings.
    command = "" if finding.command.startswith(_EXPLAIN) else finding.command
    for label, text in [*remarks[:_OTHER_PLACES], ("fix", finding.fix), ("run", command)]:
        if text:
            yield click.style(f"{'':>{margin}} = {label}: ", bold=True) + log_text(text)


def _excerpt(finding: Finding, memory: Memory) -> Iterator[tuple[str, str]]:
    document = memory.by_path.get(finding.path)
    if document is None or document.withheld:
        return
    span = enumerate(document.lines[finding.line - 1 : finding.end_line], finding.line)
    shown = ((str(number), text.expandtabs(4).rstrip()) for number, text in span if text.strip())
    filled = list(islice(shown, _EXCERPT_LINES + 1))
    yield from filled[:_EXCERPT_LINES]
    if len(filled) > _EXCERPT_LINES:
        yield "", f"… to line {finding.end_line}"
