"""The brief of what an agent's runtime does not load by itself."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from recallboard.analyze.authorship import authored
from recallboard.analyze.lessons import rule_sentences
from recallboard.errors import UsageError
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.report import Report
from recallboard.model.vocabulary import Layer
from recallboard.recall.warnings import STALE, with_planted_marked
from recallboard.rules.actions import urgency
from recallboard.rules.boilerplate import is_boilerplate
from recallboard.rules.ownership import findings_of
from recallboard.text.counting import count
from recallboard.text.front_matter import lookup_text
from recallboard.text.shortening import shorten
from recallboard.text.terminal import printable
from recallboard.text.tokens import estimate_tokens

BUDGET = 2400
"""Claude Code passes on 10,000 characters of a hook's output."""

_LONGEST_ITEM = 400
_LONGEST_QUOTE = 120
_DOUBTS = ("injection", "dead-path", "dead-command", "conflict", "expired", "stale")


def missing_brief(report: Report, agent: str, budget: int) -> str:
    """Empty if nothing is missing. The sections take turns at the budget, so that none crowds out the others."""
    unloaded = _Unloaded(report, agent)
    sections = {
        "Rules from past mistakes": unloaded.mistakes(),
        "Failures that still recur": unloaded.failures(),
        "Open work": unloaded.open_work(),
        "Cut off from your start-up files": unloaded.cut_off(),
        "Verify before acting": unloaded.doubts(),
    }
    items = {
        heading: [f"- {printable(line)}\n" for line in dict.fromkeys(lines)] for heading, lines in sections.items()
    }
    items = {heading: lines for heading, lines in items.items() if lines}
    if not items:
        return ""
    title = f"# What {agent} was not given at start-up, {report.memory.as_of}\n"
    kept = _fitting(items, budget - estimate_tokens(title))
    parts = [title]
    for heading, lines in items.items():
        parts += [_heading(heading), *kept[heading], _notice(len(lines) - len(kept[heading]))]
    text = "".join(parts).rstrip()
    if estimate_tokens(text) > budget:
        raise UsageError(f"a budget of {budget} tokens is too small for any brief")
    return text


def _heading(heading: str) -> str:
    return f"\n## {heading}\n"


def _notice(left_out: int) -> str:
    return f"{left_out:,} more did not fit; `recallboard recall` finds them.\n" if left_out else ""


def _fitting(items: dict[str, list[str]], room: int) -> dict[str, list[str]]:
    if sum(estimate_tokens(text) for heading, lines in items.items() for text in (_heading(heading), *lines)) <= room:
        return items
    room -= sum(estimate_tokens(_heading(heading) + _notice(len(lines))) for heading, lines in items.items())
    kept: dict[str, list[str]] = {heading: [] for heading in items}
    for turn in zip_longest(*items.values()):
        for heading, line in zip(items, turn, strict=True):
            if line and (cost := estimate_tokens(line)) <= room:
                kept[heading].append(line)
                room -= cost
    return kept


class _Unloaded:
    """Each section's lines, the most important first."""

    def __init__(self, report: Report, agent: str) -> None:
        self.report, self.memory, self.agent = report, report.memory, agent
        startup = next(startup for startup in self.memory.startups if startup.agent == agent)
        self.cuts = {file.path: file.cut for file in startup.files if not file.on_request}
        """Of each file that loads."""
        for file in startup.ignored:
            whole = file.span == (1, 1) and file.path in self.memory.by_path
            span = (1, len(self.memory.by_path[file.path].lines)) if whole else file.span
            self.cuts[file.path] = (*self.cuts.get(file.path, ()), span)
        own = findings_of(self.memory, report.findings, agent)
        self.findings = sorted((finding for finding in own if not finding.silenced), key=urgency, reverse=True)

    def mistakes(self) -> Iterator[str]:
        """Those that were broken again, then the newest."""
        broken = {record.entry for record in self.report.promotion.rules if record.recurrences}
        entries = [entry for document in self._not_loaded(Layer.MISTAKES) for entry in self._entries(document)]
        for entry in sorted(entries, key=lambda entry: (entry.id not in broken, -_day(entry))):
            if rule := " ".join(rule_sentences(entry)) or entry.assessment.takeaway:
                subject = self._subject(entry)
                yield self._item(entry, rule if subject in rule else f"{subject}: {rule}")

    def failures(self) -> Iterator[str]:
        for candidate in self.report.promotion.candidates:
            is_recent = any((self.memory.as_of - day).days <= self.memory.stale_days for day in candidate.returned)
            if self.agent in candidate.agents and candidate.is_sure and (candidate.is_open or is_recent):
                last, judged = candidate.evidence[-1], "reviewed" if candidate.reviewer else "guessed"
                rule = f" Rule: {candidate.takeaway.text}" if candidate.takeaway else ""
                about = f"{count(candidate.days, 'day')}, {judged}; last in {last.path}:{last.start}"
                yield f"{_one_line(f'{candidate.title}.{rule}', _LONGEST_ITEM)} ({about})"

    def open_work(self) -> Iterator[str]:
        done = [finding for finding in self.findings if finding.rule == "done-in-state"]
        finished = {entry for finding in done for entry in (finding.entry, *finding.entries)}
        for document in self._not_loaded(Layer.STATE):
            for entry in self._entries(document):
                if not entry.checked and entry.id not in finished:
                    yield self._item(entry, _under_heading(entry))

    def cut_off(self) -> Iterator[str]:
        """Rules first, then the newest."""
        entries = [
            entry
            for path, cuts in self.cuts.items()
            if cuts and path in self.memory.by_path
            for entry in self._entries(self.memory.by_path[path])
            if any(start <= entry.end and entry.start <= end for start, end in cuts)
        ]
        for entry in sorted(entries, key=lambda entry: (not entry.assessment.is_rule, -_day(entry))):
            yield self._item(entry, _under_heading(entry))

    def doubts(self) -> Iterator[str]:
        """Only about what the runtime does load."""
        for finding in self.findings:
            if finding.rule in _DOUBTS and finding.path in self.cuts:
                is_quoted = finding.quotes and finding.rule not in ("injection", "stale")
                words = f" “{_one_line(finding.quotes[0].text, _LONGEST_QUOTE)}”" if is_quoted else ""
                yield f"{finding.path}:{finding.line}:{words} {finding.message}"

    def _subject(self, entry: Entry) -> str:
        """What a rule is about, where it is taken out of a file or a section that tells one story."""
        document = self.memory.by_path[entry.path]
        if entry.shape is Shape.FILE:
            return shorten(lookup_text(document.front_matter, "description") or document.title, _LONGEST_QUOTE)
        return shorten(entry.headings[-1], _LONGEST_QUOTE) if entry.shape is Shape.SECTION and entry.headings else ""

    def _not_loaded(self, layer: Layer) -> list[Document]:
        return [document for document in self.memory.of(self.agent, layer) if document.path not in self.cuts]

    def _entries(self, document: Document) -> Sequence[Entry]:
        return [entry for entry in authored(document) if entry.plain and not is_boilerplate(document, entry)]

    def _item(self, entry: Entry, text: str) -> str:
        stale = f", {STALE}" if self.memory.is_entry_stale(entry) else ""
        return f"{_one_line(text, _LONGEST_ITEM)} ({entry.path}:{entry.start}{stale})"


def _under_heading(entry: Entry) -> str:
    heading = entry.headings[-1] if entry.headings else ""
    text = entry.plain.removeprefix(heading).strip()
    return ": ".join(filter(None, (heading, text)))


def _one_line(text: str, length: int) -> str:
    return shorten(" ".join(with_planted_marked(text).split()), length)


def _day(entry: Entry) -> int:
    return entry.dated.day.toordinal() if entry.dated else 0
