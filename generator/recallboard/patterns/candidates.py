"""Describes a pattern for the queue: its title, its rule and its next step on the ladder."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from recallboard.model.document import Entry, Quote, Sentence
from recallboard.model.memory import Memory
from recallboard.model.promotion import Candidate, NextStep
from recallboard.model.review import ReviewedEpisode
from recallboard.model.vocabulary import Outcome
from recallboard.patterns import weights
from recallboard.patterns.kept import Kept
from recallboard.patterns.lineage import Trace
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.ranking import reasons
from recallboard.patterns.recurrences import Failures
from recallboard.patterns.statements import is_form, particular, sentence_of, telling, weigh
from recallboard.patterns.takeaways import is_explicit, lasting_rules, lays_down
from recallboard.patterns.titles import title_of
from recallboard.text.similarity import Vector
from recallboard.text.terms import surface_words

_FEW, _ON_TOPIC, _SHARED_WITH_RULE = 3, 0.4, 2
_MOST_TERMS, _MOST_LESSONS, _MOST_QUOTES, _MOST_SENTENCES = 8, 12, 6, 8


@dataclass(frozen=True, slots=True)
class _Rule:
    quote: Quote
    entry: Entry | None
    """None for a reviewer's."""
    is_explicit: bool = True

    @property
    def unmet(self) -> list[str]:
        verdicts = self.entry.assessment.verdicts if self.entry else ()
        return [verdict.gate.value for verdict in verdicts if verdict.outcome in (Outcome.FAIL, Outcome.UNKNOWN)]

    @property
    def instructs(self) -> bool:
        """It says what to do, as the rule of a skill must."""
        said = sentence_of(self.quote.text)
        return self.entry is None or said.is_rule or bool(self.entry.assessment.reviewer) or "condition" in said.cues

    @property
    def is_sound(self) -> bool:
        return self.entry is None or (self.is_explicit and bool(self.entry.assessment.passes))


class Describer:
    def __init__(self, memory: Memory, failures: Failures, outlines: Sequence[Kept]) -> None:
        self._memory, self._failures, self._outlines = memory, failures, outlines
        self._reviewed: dict[str | None, ReviewedEpisode] = {one.id: one for one in memory.review.episodes}

    def candidate(self, pattern: Pattern, traces: Sequence[Trace]) -> Candidate:
        memory, occurrences, shared = self._memory, pattern.occurrences, _shared(pattern)
        evidence = tuple(episode.quote(memory) for episode in occurrences)
        rule = self._rule(pattern, traces, shared)
        skill = next((trace.kept.path for trace in traces if trace.kept.stage == "skill"), None)
        returns = {episode for trace in traces for episode in self._failures.returns(self._failures.whole(trace.kept))}
        kept_on = (trace.kept.day for trace in traces if trace.kept.day and pattern.timeline)
        named = {one.id for one in pattern.reviewed.episodes} if pattern.reviewed else set()
        quoted = list(zip(occurrences, evidence, strict=True))
        candidate = Candidate(
            id=pattern.ids[0],
            title=pattern.reviewed.title if pattern.reviewed else self._title(pattern, shared),
            kind="lesson" if rule else "incident",
            days=pattern.days,
            evidence=evidence,
            timeline=pattern.timeline,
            agents=tuple(dict.fromkeys(agent for one in occurrences for agent in memory.by_path[one.path].agents)),
            next_step="none",
            advice="",
            reasons=reasons(pattern, is_covered=skill is not None),
            takeaway=rule.quote if rule else None,
            terms=tuple(spelled(shared, " ".join(quote.text for quote in evidence[:4]))[:_MOST_TERMS]),
            lineage=tuple(trace.kept.step(trace.basis) for trace in traces),
            covered_by=skill,
            promoted_on=min((day for day in kept_on if day >= pattern.timeline[0]), default=None),
            ids=pattern.ids,
            is_sure=pattern.is_sure,
            is_held_apart=pattern.is_held_apart,
            is_open=pattern.is_open(memory.as_of),
            failed=tuple(sorted({episode.day for episode in pattern.failures if episode.day})),
            returned=tuple(sorted({episode.day for episode in occurrences if episode.day and episode in returns})),
            outlines=tuple(kept.step("link") for kept in self._outlines if not kept.promoted.isdisjoint(pattern.ids)),
            reviewer=pattern.reviewed.reviewer if pattern.reviewed else None,
            is_rule_reviewed=rule is not None and rule.entry is None,
            pattern=pattern.reviewed.id if pattern.reviewed else None,
            summaries=tuple(
                replace(quote, text=self._reviewed[one.reviewed].summary) for one, quote in quoted if one.reviewed
            ),
            guessed=tuple(quote for one, quote in quoted if one.reviewed not in named),
        )
        step, advice = (
            _shared_step(traces) if self._is_held_apart(pattern, traces) else _next_step(candidate, pattern, rule)
        )
        return replace(candidate, next_step=step, advice=advice)

    def _is_held_apart(self, pattern: Pattern, traces: Sequence[Trace]) -> bool:
        holders = {trace.kept.agents for trace in traces if trace.kept.is_rule and len(trace.kept.agents) == 1}
        return pattern.is_held_apart or len(holders) > 1

    def _title(self, pattern: Pattern, shared: Vector) -> str:
        told = pattern.failures or pattern.occurrences
        sentences: list[Sentence] = []
        for episode in (*told[:1], *told[1:][:: max(len(told) // _MOST_QUOTES, 1)]):
            written = telling(self._memory.by_path[episode.path].sentences(episode.start, episode.end))
            headings = [heading for entry in episode.entries(self._memory)[:1] for heading in entry.headings[-1:]]
            if episode.reviewed:
                sentences.append(sentence_of(self._reviewed[episode.reviewed].summary))
                continue
            sentences += [one for one in written if not is_form(one)][:_MOST_SENTENCES]
            if headings and written and episode.start < written[0].line:
                sentences.append(sentence_of(headings[0], is_heading=True))
        return title_of(sentences, shared, names_trouble=any("trouble" in episode.signs for episode in told))

    def _rule(self, pattern: Pattern, traces: Sequence[Trace], shared: Vector) -> _Rule | None:
        """The reviewer's, or else the stated one that is most to the point, and sound if any is."""
        if pattern.reviewed and pattern.reviewed.takeaway:
            stating = [one for one in pattern.occurrences if one.reviewed and "lesson" in one.signs]
            quote = (stating or pattern.occurrences)[-1].quote(self._memory)
            return _Rule(replace(quote, text=pattern.reviewed.takeaway), None)
        # Among many occurrences, some lesson on another matter is bound to stand beside one.
        least = _ON_TOPIC * sum(list(shared.values())[:4]) if len(pattern.occurrences) > _FEW else 0
        fits = {rule: sum(shared.get(term, 0) for term in weigh(rule.quote.text)) for rule in self._stated(pattern)}
        fits = {rule: fit for rule, fit in fits.items() if fit >= least}
        for kept in (trace.kept for trace in traces):
            if kept.rule and kept.entry:
                rule = _Rule(kept.rule, self._memory.entry_by_id[kept.entry])
                fits[rule] = sum(shared.get(term, 0) for term in weigh(kept.rule.text))
        return max(
            reversed(fits),
            key=lambda rule: (rule.is_sound and rule.instructs and fits[rule] > 0, fits[rule]),
            default=None,
        )

    def _stated(self, pattern: Pattern) -> Iterator[_Rule]:
        """A reviewer who found no rule in a note is not second-guessed."""
        named = {one.id for one in pattern.reviewed.episodes} if pattern.reviewed else set()
        stating = [one for one in pattern.occurrences if "lesson" in one.signs and one.reviewed not in named]
        for episode in stating[-_MOST_LESSONS:]:
            quote = episode.quote(self._memory)
            if episode.reviewed and (stated := self._reviewed[episode.reviewed].takeaway):
                yield _Rule(replace(quote, text=stated), None)
                continue
            for entry in episode.entries(self._memory):
                inside = (rule for rule in lasting_rules(entry) if episode.start <= rule.line <= episode.end)
                # Beside a failure, a mere statement is more likely its description than its rule.
                lasting = (rule for rule in inside if rule.role not in ("fix", "lesson") or lays_down(rule))
                if (rule := next(lasting, None)) and (is_explicit(rule) or not pattern.failures):
                    yield _Rule(replace(quote, text=rule.text), entry, is_explicit(rule) and lays_down(rule))


def _shared(pattern: Pattern) -> Vector:
    """The terms of more than one occurrence, strongest first."""
    counts = Counter(term for episode in pattern.occurrences for term in episode.weights)
    terms = [term for term, count in counts.items() if count >= min(len(pattern.occurrences), 2)]
    return {term: pattern.vector[term] for term in sorted(terms, key=lambda term: -pattern.vector[term])}


def spelled(wanted: Vector, text: str) -> list[str]:
    """The telling terms among `wanted`, in their order, as `text` spells them. Overlapping pairs are joined."""
    spelling: dict[str, str] = {}
    words = [(word, next(iter(particular(word)), "")) for word in surface_words(text)]
    for is_pair, run in groupby(words, key=lambda word: word[1] in wanted and not word[0].isascii()):
        found = list(run)
        joined = found[0][0] + "".join(word[-1] for word, _ in found[1:])
        for word, term in found:
            spelling.setdefault(term, joined if is_pair and joined in text else word)
    return list(dict.fromkeys(spelling[term] for term in wanted if term in spelling))


def _shared_step(traces: Sequence[Trace]) -> tuple[NextStep, str]:
    if any(trace.kept.is_rule and ("directive" in trace.kept.signs or trace.kept.promoted) for trace in traces):
        return "none", "It stands in the instructions now, so each one's own copy can go."
    return "instructions", "Several people or agents learned it separately: put it in the shared instructions file."


def _next_step(candidate: Candidate, pattern: Pattern, rule: _Rule | None) -> tuple[NextStep, str]:
    reached = {step.stage for step in candidate.lineage}
    times = max(pattern.days, pattern.count)
    if "skill" in reached:
        sharpen = "A skill covers it, yet it came back: sharpen that skill's description, or automate the check."
        return "none", sharpen if candidate.returned else "A skill already covers it."
    if rule is None:
        step: NextStep = "none" if reached or candidate.outlines else "observation"
        if candidate.is_open:
            return step, "It is still happening: find the cause and fix it, then write the rule."
        return step, "No rule for it was found in the notes. If the cause is known, write one."
    first = "It went wrong within the last week, so check that it is fixed. " if candidate.is_open else ""
    if rule.is_sound and rule.instructs and pattern.is_sure and _days_served(rule, pattern) >= weights.SKILL_DAYS:
        return "skill", f"{first}It has come up often and has a rule: make it a skill."
    if not reached and not (rule.is_sound and times < 2):
        return "observation", f"{first}Write it down as an observation.{_lacking(rule)}"
    if rule.is_sound and "rule" not in reached:
        return "longterm", f"{first}It has a rule: keep that in long-term memory."
    if candidate.returned:
        return "none", f"{first}It is written down, yet it came back: turn the rule into an automatic check."
    return "none", f"{first}It is already written down.{_lacking(rule)}"


def _days_served(rule: _Rule, pattern: Pattern) -> int:
    """A guessed pattern can hold strays, so only the days count on which the note shares some words with the rule."""
    if pattern.reviewed or rule.entry is None:
        return max(pattern.days, pattern.count)
    words = particular(rule.quote.text)
    served = {one.day for one in pattern.members if len(words & one.weights.keys()) >= _SHARED_WITH_RULE}
    return max(pattern.days - len({one.day for one in pattern.occurrences} - served), pattern.count)


def _lacking(rule: _Rule) -> str:
    return f" To become a skill, its rule must also pass these gates: {', '.join(rule.unmet)}." if rule.unmet else ""
