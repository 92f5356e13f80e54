"""Whether rules work: the failures that are tied to each rule and skill, before and after it was written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from recallboard.model.memory import Memory
from recallboard.model.promotion import RuleRecord
from recallboard.model.review import Comparison, Reviewer
from recallboard.patterns import weights
from recallboard.patterns.episodes import Episode
from recallboard.patterns.kept import Kept, Library
from recallboard.patterns.lineage import Lineage, Trace
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.statements import describe, particular, says, sentence_of, signs_of, telling, wording
from recallboard.text.dates import find_dates
from recallboard.text.sentences import split_clauses
from recallboard.text.similarity import containment, cosine

_RESTATED = 0.75


class Failures:
    """Each failure goes under the one rule and the one skill that fit it best, for its own agent and for others."""

    def __init__(self, memory: Memory, library: Library, lineage: Lineage) -> None:
        self._memory, self._library = memory, library
        self.tied: dict[Kept, dict[Episode, Reviewer | None]] = {}
        """Oldest first, each with the reviewer who tied it."""
        self._doubtful: set[Episode] = set()
        """The failures of patterns that are only possible."""
        self.suspects: dict[tuple[str, str], None] = {}
        self._compared: dict[str, list[tuple[Kept, Comparison]]] = {}
        for comparison in memory.review.comparisons:
            for rule, note in (comparison.entries, comparison.entries[::-1]):
                if kept := lineage.kept_as(rule):
                    self._compared.setdefault(note, []).append((kept, comparison))

    def trace(self, episodes: Sequence[Episode], patterns: Mapping[Pattern, Sequence[Trace]]) -> None:
        traced: dict[Episode, list[tuple[Kept, Reviewer | None]]] = {}
        for pattern, traces in patterns.items():
            named = {one.id: pattern.reviewed.reviewer for one in pattern.reviewed.episodes} if pattern.reviewed else {}
            self._doubtful.update(() if pattern.is_sure else pattern.failures)
            for episode in pattern.failures:
                traced[episode] = [
                    (trace.kept, named.get(episode.reviewed or "") if trace.basis != "content" else None)
                    for trace in traces
                ]
        for episode in episodes:
            if episode.day and (episode.is_failure or self._compared):
                self._tie(episode, traced.get(episode, []))

    def _tie(self, episode: Episode, traced: list[tuple[Kept, Reviewer | None]]) -> None:
        entries = episode.entries(self._memory)
        said = {kept: comparison for entry in entries for kept, comparison in self._compared.get(entry.id, ())}
        found: list[tuple[Kept, Reviewer | None]] = [
            (kept, comparison.reviewer) for kept, comparison in said.items() if comparison.relation == "recurrence"
        ]
        if episode.is_failure:
            guessed = (*traced, *((kept, None) for kept in self._matches(episode)))
            found += [pair for pair in guessed if pair[0] not in said and _guards(pair[0])]
            found = [(kept, by) for kept, by in found if by or self._speaks_to(kept, episode)]
        chosen: dict[tuple[str, bool], tuple[Kept, Reviewer | None]] = {}
        for kept, reviewer in found:
            if not kept.overlaps(episode) and (reviewer or not self._follows(episode, kept)):
                chosen.setdefault((kept.stage, episode.agent in kept.agents), (self.whole(kept), reviewer))
        for kept, reviewer in chosen.values():
            self.tied.setdefault(kept, {})[episode] = reviewer
            if not reviewer:
                self._suspect(kept, episode)

    def _speaks_to(self, kept: Kept, episode: Episode) -> bool:
        """The rule's own sentence must be about this failure, and not just the entry or the pattern around them."""
        if kept.rule is None or kept.promoted:
            return True
        said, matcher = sentence_of(kept.rule.text), self._library.matcher
        own = replace(kept, weights=describe([(said, 1.0)], signs_of(said)).weights)
        close = cosine(matcher.vector(own), matcher.vector(episode))
        is_doubtful = episode in self._doubtful and self.is_return(episode, kept)
        return "explicit" in kept.signs and close >= (weights.BREAKS[0] if is_doubtful else weights.SPEAKS_TO)

    def whole(self, kept: Kept) -> Kept:
        """For a passage of a skill, the skill."""
        return self._library.skills[kept.path] if kept.stage == "skill" else kept

    def _matches(self, episode: Episode) -> Iterator[Kept]:
        matcher = self._library.matcher
        vector = matcher.vector(episode)
        for close, kept in (*self._library.entries_near(vector), *self._library.skills_near(vector)):
            adds_nothing = (episode.signs - kept.signs).isdisjoint(("again", "failure"))
            if close < weights.MAY_BREAK[0] or (close >= _RESTATED and "lesson" in episode.signs and adds_nothing):
                continue
            agreed = matcher.agreement(episode, kept, close)
            if close >= weights.BREAKS[0] and agreed >= weights.BREAKS[1]:
                yield kept
            elif agreed >= weights.MAY_BREAK[1] and _guards(kept):
                self._suspect(kept, episode)

    def _suspect(self, kept: Kept, episode: Episode) -> None:
        rule = kept.entry or next((entry.id for entry in self._memory.by_path[kept.path].entries), None)
        if rule and episode.agent in kept.agents and self.is_return(episode, kept):
            entries = episode.entries(self._memory)
            if entry := next((entry for entry in entries if entry.is_trouble), entries[0] if entries else None):
                self.suspects[rule, entry.id] = None

    def _follows(self, episode: Episode, kept: Kept) -> bool:
        """The note opens by doing what the rule asks, so the trouble in it is what the rule was there to find."""
        if kept.rule is None or "again" in episode.signs or episode.reviewed:
            return False
        asked = split_clauses(kept.rule.text)[0].replace("，", ",").partition(",")[0]
        sentences = telling(self._memory.by_path[episode.path].sentences(episode.start, episode.end))
        done = next((split_clauses(wording(one))[0] for one in sentences if not one.is_heading and wording(one)), "")
        done = done.replace("，", ",").partition(",")[0]
        if says("omitted", asked) or says("omitted", done) or "trouble" in sentence_of(done).cues:
            return False
        has_commands = all(command in done for command in asked.split("`")[1::2])
        return has_commands and containment(particular(asked), particular(done)) >= weights.FOLLOWS

    def is_return(self, episode: Episode, kept: Kept) -> bool:
        """The day after a rule, a note with a fix, a lesson or the rule's date is still about the first failure."""
        if episode.day is None or kept.day is None:
            return False
        gap = (episode.day - kept.day).days
        if gap != 1 or "again" in episode.signs:
            return gap > 0
        cited = (mention.resolve(kept.day) for mention in find_dates(episode.quote(self._memory).text))
        return episode.signs.isdisjoint(("lesson", "fix")) and kept.day not in cited

    def returns(self, kept: Kept) -> list[Episode]:
        """The failures of its own agents that came after it."""
        return [one for one in self.tied.get(kept, ()) if one.agent in kept.agents and self.is_return(one, kept)]

    def records(self) -> Iterator[RuleRecord]:
        """One for each rule of a curated file and each skill that is not installed, and any other rule that failed."""
        memory = self._memory
        for kept in (*self._library.entries, *self._library.skills.values()):
            returns = self.returns(kept)
            is_listed = returns or kept.stage == "skill" or (kept.is_rule and "curated" in kept.signs)
            if not is_listed or memory.by_path[kept.path].installed:
                continue
            own = {one: by for one, by in self.tied.get(kept, {}).items() if one.agent in kept.agents}
            since: date | None = returns[-1].day if returns else kept.day
            yield RuleRecord(
                kept.path,
                kept.start,
                kept.end,
                written=kept.day,
                recurrences=tuple(episode.quote(memory) for episode in returns),
                days_clear=max((memory.as_of - since).days, 0) if since and own else None,
                entry=kept.entry,
                sentence=kept.rule,
                earlier=tuple(episode.quote(memory) for episode in own if episode not in returns),
                reviewer=own[(returns or list(own))[-1]] if own else None,
            )


def _guards(kept: Kept) -> bool:
    """It was written to prevent a failure: a tool's manual and a bug report in a topic file were not."""
    if kept.stage == "skill":
        return bool(kept.promoted or kept.signs & {"trouble", "lesson"})
    return kept.is_rule and bool(kept.promoted or "curated" in kept.signs or {"directive", "trouble"} <= kept.signs)
