"""A check as Markdown, for a job summary or a comment."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from recallboard.formats.difference import Difference
from recallboard.formats.escaping import markdown_text
from recallboard.formats.judgement import Judgement
from recallboard.formats.wording import quoted, score_change, span_text
from recallboard.model.findings import Finding
from recallboard.model.metrics import EntryChange
from recallboard.model.vocabulary import Layer
from recallboard.text.counting import count
from recallboard.text.shortening import shorten

# A comment on GitHub holds 65,536 characters, and there are at most five tables.
_TABLE_CHARACTERS = 12_000
_CELL = 420


def check_markdown(judgement: Judgement, change: Difference | None = None, ref: str = "") -> str:
    found, verdict = judgement.summary()
    blocks = [f"## Recallboard: {'passed' if judgement.passed else 'failed'}", found]
    if not judgement.passed:
        blocks.append(verdict)
    if judgement.new:
        blocks += ["### New findings" if judgement.compared else "### Findings", _findings(judgement.new)]
    if change is not None:
        blocks += [f"### Memory since {markdown_text(ref)}", *_change(change)]
    if judgement.aged:
        blocks += ["### From time passing (these do not fail)", _findings(judgement.aged)]
    return "\n\n".join(blocks) + "\n"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(header)} |", "|---" * len(header) + "|"]
    size = 0
    for shown, row in enumerate(rows):
        line = f"| {' | '.join(markdown_text(shorten(cell, _CELL)) for cell in row)} |"
        size += len(line)
        if size > _TABLE_CHARACTERS:
            lines += ["", f"And {len(rows) - shown:,} more."]
            break
        lines.append(line)
    return "\n".join(lines)


def _findings(findings: Iterable[Finding]) -> str:
    rows = [(f.severity, f"`{f.rule}`", f"{f.path}:{f.line}", f.message, f.fix) for f in findings]
    return _table(("Severity", "Rule", "Place", "Problem", "Fix"), rows)


def _change(change: Difference) -> list[str]:
    (_, before, after), *agents = change.scores
    moved = [f"{agent} {score_change(was, now)}" for agent, was, now in agents if was != now and len(agents) > 1]
    kinds = Counter(entry.kind for entry in change.entries)
    touched = [f"{file.path or 'a withheld file'} ({file.kind})" for file in change.identity]
    facts = {
        "Score": score_change(before, after) + (f"; {', '.join(moved)}" if moved else ""),
        "Entries": f"{kinds['added']:,} added, {kinds['changed']:,} changed, {kinds['removed']:,} removed",
        "Identity files touched": ", ".join(touched) or "none",
        "Lines newly cut off": f"{sum(len(cut.lines) for cut in change.cuts):,}" if change.cuts else "none",
    }
    blocks = ["\n".join(f"- **{label}:** {markdown_text(shorten(text, 2000))}" for label, text in facts.items())]
    if change.cuts:
        cuts = [(cut.agent, cut.path, f"{_spans(cut.lines)} ({count(len(cut.lines), 'line')})") for cut in change.cuts]
        blocks.append(_table(("Agent", "File", "No longer loaded"), cuts))
    if change.entries:
        # Daily notes come last: they are the most, and matter least.
        entries = sorted(change.entries, key=lambda entry: entry.layer is Layer.DAILY)
        blocks.append(_table(("Change", "Place", "Entry"), [_entry(entry) for entry in entries]))
    return blocks


def _entry(entry: EntryChange) -> tuple[str, str, str]:
    text = quoted(entry.text) or "(not shown)"
    return entry.kind, f"{entry.path}:{entry.start}", f"{text} (was: {quoted(entry.before)})" if entry.before else text


def _spans(numbers: Sequence[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(span_text(run[0], run[-1]) for run in runs)
