"""What a digest says, section by section, for the page, the feed and Markdown alike. Nothing stands twice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import zip_longest
from pathlib import PurePosixPath

from recallboard.formats.wording import quoted
from recallboard.model.findings import BY_WORDS, Finding
from recallboard.model.metrics import Digest, EntryChange, Highlight
from recallboard.model.promotion import Candidate
from recallboard.model.report import Report
from recallboard.model.review import Reviewer, WeekLine
from recallboard.model.urls import candidate_url
from recallboard.model.vocabulary import Severity
from recallboard.privacy.passages import PRIVATE
from recallboard.rules.actions import urgency
from recallboard.rules.ownership import findings_of
from recallboard.text.counting import count
from recallboard.text.similarity import containment
from recallboard.text.terms import terms

_OPENING_LINES = 3
"""In each of the opening's four sections."""
_IN_SHORT = "The week in short"
_MANY_SILENT_DAYS = 5
_QUOTED = 0.8
"""The share of a quote's terms in an entry that says the same."""
_STEPS = {
    "observation": "an observation",
    "longterm": "a long-term rule",
    "skill": "a skill",
    "instructions": "a shared instruction",
}


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    """Plain text, which may be a note's or a reviewer's."""
    places: tuple[tuple[str, int], ...] = ()
    """Paths and lines; 0 for a whole file."""
    url: str = ""
    """Of the page that it is about."""
    note: str = ""
    """Our words."""
    command: str = ""
    id: str = ""
    """Of its pattern, for a reader who has no link to follow."""
    is_judged: bool = False
    """It rests on a reading of the notes, which is a guess unless it has a reviewer."""
    reviewer: Reviewer | None = None


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    lines: Sequence[Line]


@dataclass(frozen=True)
class DigestSections:
    """Drawn from the published report only."""

    digest: Digest
    report: Report

    @property
    def summary(self) -> str:
        entries, notes = count(self.digest.entries, "entry", "entries"), count(len(self.digest.notes), "daily note")
        return f"{entries} in {notes}"

    @cached_property
    def opening(self) -> list[Section]:
        """About ten lines. What does not fit there comes in `details`."""
        return _filled((heading, lines[: self._most(heading)]) for heading, _, lines in self._leading)

    @cached_property
    def details(self) -> list[Section]:
        digest = self.digest
        told = {line.url for _, _, lines in self._leading for line in lines}

        def patterns(ids: Sequence[str]) -> list[Line]:
            lines = [_pattern(one) for one in self._candidates(ids) if candidate_url(one.id) not in told]
            told.update(line.url for line in lines)
            return lines

        asked = {place for line in self._to_decide() for place in line.places}
        skills = [Line(_skill_name(path), ((path, 0),), note="a new skill") for path in digest.new_skills]
        return _filled(
            [
                ("Decided", _highlights(digest.decided)),
                *((more, lines[self._most(heading) :]) for heading, more, lines in self._leading),
                ("Promoted", [*patterns(digest.promoted), *skills]),
                ("New patterns", patterns(digest.new_patterns)),
                ("Patterns that came back", patterns(digest.returned_patterns)),
                ("Went stale", [Line("", ((path, 0),)) for path in digest.went_stale if (path, 0) not in asked]),
            ]
        )

    @cached_property
    def changes(self) -> list[EntryChange]:
        """Those that can be read and are not told above, removals first."""
        quotes = {one.entry: set(terms(one.quote.text)) for one in (*self.digest.learned, *self.digest.decided)}

        def is_told(change: EntryChange) -> bool:
            if change.kind != "added" or not quotes:
                return change in self._changed_rules
            added = set(terms(change.text))
            return change.entry in quotes or any(containment(quote, added) >= _QUOTED for quote in quotes.values())

        rest = [change for change in self.digest.changes or () if change.text and not is_told(change)]
        return sorted(rest, key=lambda change: ("removed", "changed", "added").index(change.kind))

    @property
    def change_counts(self) -> str:
        """With one sentence for all that cannot be shown."""
        changes = self.digest.changes or ()
        kinds = Counter(change.kind for change in changes)
        counts = f"{kinds['added']:,} added, {kinds['changed']:,} changed, {kinds['removed']:,} removed."
        withheld = [change for change in changes if not change.text]
        commits = sorted({change.commit[:10] for change in withheld if change.commit})
        where = f"; for the removals see commit {', '.join(commits)}" if commits else ""
        return f"{counts} The text of {len(withheld):,} is withheld{where}." if withheld else counts

    @cached_property
    def _leading(self) -> list[tuple[str, str, list[Line]]]:
        """The heading in the opening, that of the remainder, and the lines."""
        rules = [*self._losses, *map(_rule_change, self._changed_rules)]
        return [
            ("Still broken", "Also still broken", self._broken),
            (_IN_SHORT if self._written else "Learned", "More lessons", self._learned()),
            ("Rules that changed or vanished", "More that vanished", rules),
            ("To decide", "Also to decide", list(self._to_decide())),
        ]

    @cached_property
    def _findings(self) -> list[Finding]:
        """Today's findings belong only in the running week and the last full one."""
        if self.report.memory.as_of - self.digest.end > timedelta(days=7):
            return []
        own = findings_of(self.report.memory, self.report.findings, self.digest.agent)
        return sorted((finding for finding in own if not finding.silenced), key=urgency, reverse=True)

    @cached_property
    def _broken(self) -> list[Line]:
        lines = [_failure(one) for one in self._candidates(self.digest.broken)]
        errors: dict[str, list[Finding]] = {}
        for finding in self._findings:
            if finding.severity is Severity.ERROR:
                errors.setdefault(finding.rule, []).append(finding)
        # In turn, so that neither kind crowds the other out of the opening.
        pairs = zip_longest(lines, (_finding(*same) for same in errors.values()))
        return [line for pair in pairs for line in pair if line]

    def _most(self, heading: str) -> int:
        """Lines of a section in the opening. A reviewer's stay together, since they tell of more than lessons."""
        return len(self._written) if heading == _IN_SHORT else _OPENING_LINES

    @cached_property
    def _written(self) -> list[WeekLine]:
        memory, digest = self.report.memory, self.digest
        return [
            line
            for line in memory.review.week_lines
            if line.week == digest.week
            if all(digest.agent in (None, *memory.by_path[memory.entry_by_id[one].path].agents) for one in line.entries)
        ]

    def _learned(self) -> list[Line]:
        """A reviewer's lines on the week come first, in place of the entries that they cite."""
        lines, cited = [], set[str]()
        for line in self._written:
            entries = (self.report.memory.entry_by_id[entry] for entry in line.entries)
            places = tuple(dict.fromkeys((entry.path, entry.start) for entry in entries))
            lines.append(Line(line.text, places, is_judged=True, reviewer=line.reviewer))
            cited.update(line.entries)
        return lines + _highlights([one for one in self.digest.learned if one.entry not in cited])

    @cached_property
    def _losses(self) -> list[Line]:
        lines = [
            Line(f"{removed:,} of {before:,} entries were deleted", ((path, 0),), note="check that this was meant")
            for path, removed, before in self.digest.large_deletions
        ]
        for skill in self.digest.deleted_skills:
            lines.append(Line(f"The skill {_skill_name(skill.path)} was deleted", note=f"commit {skill.commit[:10]}"))
        return lines

    @cached_property
    def _changed_rules(self) -> list[EntryChange]:
        """As many as fit the opening. The others stand among `changes`."""
        changes = (one for one in self.digest.changes or () if one.is_rule and one.text and not one.moved_to)
        rules = sorted((one for one in changes if one.kind != "added"), key=lambda one: one.kind != "removed")
        return rules[: max(0, _OPENING_LINES - len(self._losses))]

    def _to_decide(self) -> Iterator[Line]:
        """Only what is still open today."""
        digest, memory = self.digest, self.report.memory
        for one in self._candidates((*digest.new_patterns, *digest.returned_patterns)):
            if one.is_sure and one.takeaway and one.next_step != "none" and one.id not in digest.broken:
                yield _pattern(one, f"keep it as {_STEPS[one.next_step]}, or dismiss it")
        if conflicts := [finding for finding in self._findings if finding.rule == "conflict"]:
            yield _finding(*conflicts)
        if ready := [one for one in digest.learned if one.entry in self.report.promotion.ready]:
            places = tuple((one.quote.path, one.quote.start) for one in ready)
            yield Line(
                f"Keep {count(len(ready), 'lesson')} in long-term memory?", places, command="recallboard promote"
            )
        if stale := [(path, 0) for path in digest.went_stale if memory.is_stale(memory.by_path[path])]:
            named = tuple(stale) if len(stale) <= _OPENING_LINES else ()
            yield Line(f"Verify {count(len(stale), 'file')} that went stale, with no update since.", named)
        commands = Counter(finding.command for finding in self._findings if finding.command.split()[1:2] == ["tidy"])
        for command, findings in commands.items():
            yield Line(f"Read the clean-up planned for {count(findings, 'finding')}.", command=command)
        if len(digest.silent_days) >= _MANY_SILENT_DAYS and any(one.rule == "silent-agent" for one in self._findings):
            yield Line(f"Find out why {len(digest.silent_days)} days have no real notes.")

    def _candidates(self, ids: Sequence[str]) -> list[Candidate]:
        """In the queue's order."""
        return [candidate for candidate in self.report.promotion.candidates if candidate.id in ids]


def change_note(change: EntryChange) -> str:
    """Where a removed entry went, and in which commit."""
    moved = [f"moved to {change.moved_to}"] if change.moved_to else []
    return ", ".join([*moved, *([f"commit {change.commit[:10]}"] if change.commit else [])])


def _filled(sections: Iterable[tuple[str, Sequence[Line]]]) -> list[Section]:
    return [Section(heading, lines) for heading, lines in sections if lines]


def _highlights(highlights: Sequence[Highlight]) -> list[Line]:
    return [
        Line(one.quote.text, ((one.quote.path, one.quote.start),), is_judged=True, reviewer=one.reviewer)
        for one in highlights
        if one.quote.text
    ]


def _pattern(candidate: Candidate, advice: str = "") -> Line:
    held, seen = f"held by {len(candidate.agents)}", f"seen on {count(candidate.days, 'day')} so far"
    note = "; ".join(
        filter(None, ("" if candidate.is_sure else "possible", held if candidate.is_held_apart else seen, advice))
    )
    url = candidate_url(candidate.id)
    return Line(candidate.title, url=url, note=note, id=candidate.id, is_judged=True, reviewer=candidate.reviewer)


def _failure(candidate: Candidate) -> Line:
    state = "back after its rule" if candidate.returned else "no repair found" if candidate.is_open else "it came back"
    return _pattern(candidate, f"{state}, last on {max(candidate.failed)}")


def _finding(first: Finding, *others: Finding) -> Line:
    note = "as of today" + (f", with {len(others):,} more like it" if others else "")
    is_guess = first.judged_by == BY_WORDS
    sides = [one for one in first.quotes[:2] if one.text not in ("", PRIVATE)]
    if first.rule == "conflict" and sides[1:]:
        question = "Which holds: " + " or ".join(f"“{quoted(one.text).rstrip('.。')}”" for one in sides) + "?"
        return Line(question, tuple((one.path, one.start) for one in sides), note=note, is_judged=is_guess)
    return Line(first.message, ((first.path, first.line),), note=note, is_judged=is_guess)


def _rule_change(change: EntryChange) -> Line:
    text = f"{change.kind.capitalize()}: {quoted(change.text)}"
    was = f" It was: {quoted(change.before)}" if change.before else ""
    return Line(text + was, ((change.path, 0),), note=change_note(change))


def _skill_name(path: str) -> str:
    return PurePosixPath(path).parent.name or path
