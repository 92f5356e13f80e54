"""`group`: which episodes are one trouble or lesson coming up again. The reviewer sees summaries, never the notes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import groupby, islice
from typing import Any

from msgspec import Struct

from recallboard.analyze.fields import role_of
from recallboard.analyze.stories import is_collection
from recallboard.answers.episodes import stored_id
from recallboard.answers.keys import skill_key
from recallboard.answers.records import Pattern, Ungrouped
from recallboard.model.document import Entry
from recallboard.model.review import ReviewedEpisode, ReviewedPattern
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import CURATED, Kind
from recallboard.patterns.statements import is_form, telling, wording
from recallboard.patterns.takeaways import rules_in
from recallboard.review.nearest import nearest
from recallboard.review.packet import Item, Question, Signature, Sourced, Task, numbered, one_line
from recallboard.review.replies import BadAnswerError, Numbers, decoded, once_each, picked, sentence
from recallboard.review.session import Session
from recallboard.text.bm25 import Bm25
from recallboard.text.counting import count
from recallboard.text.shortening import shorten
from recallboard.text.terms import terms

_LONGEST_TITLE, _LONGEST_RULE, _LONGEST_HEADING, _LONGEST_LIST = 140, 200, 70, 300
_LEAST_CONTEXT, _CONTEXT_PER_ITEM = 4000, 600
"""Characters of earlier answers that are shown, so that a week costs what its own episodes ask for."""
_NUMBER = len("[100] \n")


class _Pattern(Struct):
    n: Numbers
    title: str | None = None
    takeaway: str | None = None
    known: str | list[str] | None = None
    rules: list[str] | None = None


class _Answer(Struct):
    patterns: list[_Pattern]


@dataclass(frozen=True, slots=True)
class _Rule:
    text: str
    parts: Mapping[str, str]
    """The words of each of its entries, by key."""

    def key_for(self, lesson: str) -> str:
        """Of the part that is nearest to a lesson."""
        scores = Bm25(map(terms, self.parts.values())).scores(terms(lesson))
        return list(self.parts)[max(sorted(scores), key=scores.__getitem__, default=0)]


class GroupTask(Task):
    name, nouns = "group", ("episode", "episodes")

    def waiting(self, session: Session) -> list[Item]:
        episodes = session.memory.review.episodes
        if len({episode.day for episode in episodes}) < 2:
            return []
        return _items(session, [episode for episode in episodes if not episode.grouped])

    def room_for_items(self, session: Session, items: Sequence[Item], room: int) -> int:
        is_first = not any(episode.grouped for episode in session.memory.review.episodes)
        return room if is_first and _size(items) <= room else room // 2

    def question(self, session: Session, batch: Sequence[Item], room: int) -> Question:
        review, new = session.memory.review, [item.text for item in batch]
        room = min(room - _size(batch), _LEAST_CONTEXT + _CONTEXT_PER_ITEM * len(batch))
        known = nearest(new, review.patterns, _describe, room // 2)
        room -= sum(len(_describe(pattern)) + _NUMBER for pattern in known)
        taken = {episode.id for pattern in review.patterns for episode in pattern.episodes}
        loose = _items(session, [one for one in reversed(review.episodes) if one.grouped and one.id not in taken])
        earlier = nearest(new, loose, lambda item: item.text, room * 3 // 4)
        rules = nearest(new, _rules(session), lambda rule: rule.text, min(room - _size(earlier), _size(batch) + 1000))
        items = sorted([*batch, *earlier], key=lambda item: item.day or date.min)
        parts = {
            "Known patterns": [numbered(f"P{n}", _describe(pattern)) for n, pattern in enumerate(known, 1)],
            "Written rules and skills": [numbered(f"R{n}", rule.text) for n, rule in enumerate(rules, 1)],
            "Episodes": [numbered(n, item.text) for n, item in enumerate(items, 1)],
        }
        notes = "\n\n".join("\n".join([f"=== {name}", *lines]) for name, lines in parts.items() if lines)
        context = [*(pattern.id for pattern in known), *(key for rule in rules for key in rule.parts)]
        return Question(items, notes, partial(_records, session, items, batch, known, rules), context)


def _size(items: Sequence[Item]) -> int:
    return sum(len(item.text) + item.size for item in items)


def _items(session: Session, episodes: Sequence[ReviewedEpisode]) -> list[Item]:
    copies = Counter(map(stored_id, episodes))
    items = []
    for episode in episodes:
        if days := copies[episode.id]:
            entries = session.entries(episode.entries)
            marks = [str(episode.day), *([f"and on {count(days - 1, 'later day')}"] if days > 1 else [])]
            marks += session.memory.by_path[episode.path].agents[:1] if len(session.memory.agents) > 1 else []
            marks += ["curated"] if session.memory.by_path[episode.path].layer in CURATED else []
            text = f"{', '.join(marks)}: {episode.summary}" + (f" => {episode.takeaway}" if episode.takeaway else "")
            items.append(Item(episode.id, entries, text, episode.day, _NUMBER))
    return items


def _describe(pattern: ReviewedPattern) -> str:
    last = pattern.episodes[-1]
    takeaway = f" => {pattern.takeaway}" if pattern.takeaway else ""
    return f"{pattern.title}{takeaway} (last on {last.day}: {shorten(last.summary, _LONGEST_RULE)})"


def _rules(session: Session) -> list[_Rule]:
    memory = session.memory
    lessons = {
        session.index.key_of[entry.id]: entry
        for document in memory.of(None, *CURATED)
        for entry in document.entries
        if entry.assessment.kind is Kind.LESSON and not entry.private and _said(entry)
    }
    rules = [
        _Rule(_rule_text(entries), {session.index.key_of[entry.id]: entry.plain for entry in entries})
        for entries in _whole_lessons(lessons.values())
    ]
    for skill in memory.skills:
        document = memory.by_path[skill.path]
        if not (skill.folder.installed or document.withheld or document.private_lines):
            text = shorten(one_line(f"Skill {skill.name}: {skill.description}"), _LONGEST_RULE)
            rules.append(_Rule(text, {skill_key(skill): text}))
    return list({next(iter(rule.parts)): rule for rule in rules}.values())


def _whole_lessons(lessons: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Terse points on one subject, under a heading that names a topic, are parts of one lesson."""
    for _, found in groupby(lessons, key=lambda one: (one.path, one.section, one.lead, one.assessment.subject)):
        points = list(found)
        topic = points[0].lead or "".join(points[0].headings[-1:])
        if topic and not is_collection(topic) and sum(len(one.plain) for one in points) <= _LONGEST_LIST:
            yield points
        else:
            yield from ([one] for one in points)


def _rule_text(entries: Sequence[Entry]) -> str:
    """Under its heading, which can limit or reverse it. A long record is shown from its rule on."""
    entry, *others = entries
    named = [heading for heading in entry.headings if not role_of(heading)]
    above = [shorten(part, _LONGEST_HEADING) for part in (*named[-1:], entry.lead) if part]
    said = [text for one in entries for text in _said(one)]
    if not others and sum(map(len, (*above, *said))) > _LONGEST_RULE:
        said = [*(rule.text for rule in islice(rules_in(entry), 2)), *said]
    text = " > ".join([*above, " / ".join(dict.fromkeys(filter(None, said)))])
    return shorten(one_line(text), _LONGEST_RULE + _LONGEST_LIST * bool(others))


def _said(entry: Entry) -> list[str]:
    """Without headings, and without fields that only file it, such as its priority or source."""
    prose = [wording(one) for one in telling(entry.sentences) if not one.is_heading and not is_form(one)]
    return prose if entry.sentences else [entry.plain]


def _labelled(labels: str | list[str] | None, letter: str, among: Sequence[Any], what: str) -> list[Any]:
    listed = [labels] if isinstance(labels, str) else labels or []
    known = {f"{letter}{number}": one for number, one in enumerate(among, 1)}
    if wrong := [label for label in listed if label not in known]:
        raise BadAnswerError(f"The packet has no {what} {shorten(wrong[0], 20)!r}.")
    return [known[label] for label in dict.fromkeys(listed)]


def _records(
    session: Session,
    items: Sequence[Item],
    batch: Sequence[Item],
    known: Sequence[ReviewedPattern],
    rules: Sequence[_Rule],
    raw: Mapping[str, Any],
    signed: Signature,
) -> Iterator[Sourced]:
    answer, review, masker = decoded(raw, _Answer), session.memory.review, session.run.masker
    once_each([one.n for one in answer.patterns], "patterns")
    pattern_of = {episode.id: pattern for pattern in review.patterns for episode in pattern.episodes}
    asked, grouped = {item.key for item in items}, set[str]()
    used = set[str]()
    for said in answer.patterns:
        keys = {item.key for item in picked(said.n, items)}
        named: list[ReviewedPattern] = _labelled(said.known, "P", known, "known pattern")
        if any(pattern.id in used for pattern in named):
            raise BadAnswerError('A known pattern stands in two of the "patterns". Give it once.')
        # Episodes that are asked about again keep their pattern's id, though the answer does not name it.
        continued = named or [one for key in sorted(keys) if (one := pattern_of.get(key)) and one.id not in used][:1]
        continued.sort(key=lambda pattern: pattern.episodes[0].day or date.min)
        used.update(pattern.id for pattern in continued)
        keys |= {stored_id(episode) for pattern in continued for episode in pattern.episodes} - asked
        episodes = [episode for episode in review.episodes if stored_id(episode) in keys]
        title = sentence(said.title, masker, _LONGEST_TITLE, needed="" if continued else 'A new pattern\'s "title"')
        lesson = " ".join([title, *(text for episode in episodes for text in (episode.summary, episode.takeaway))])
        written = tuple(rule.key_for(lesson) for rule in _labelled(said.rules, "R", rules, "rule"))
        if len({episode.day for episode in episodes}) < 2:
            continue
        grouped |= keys
        record = Pattern(
            title=title or continued[0].title,
            id=continued[0].id if continued else short_hash("pattern", episodes[0].id, title),
            episodes=tuple(dict.fromkeys(map(stored_id, episodes))),
            takeaway=sentence(said.takeaway, masker) or (continued[0].takeaway if continued else ""),
            rules=written,
            merges=tuple(pattern.id for pattern in continued[1:]),
            **signed,
        )
        yield Sourced(record, session.entries(entry for episode in episodes for entry in episode.entries))
    for item in batch:
        if item.key not in grouped:
            yield Sourced(Ungrouped(episodes=(item.key,), **signed), item.entries)
