"""Describes a pattern for the queue: its title, its takeaway and its next step on the ladder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from recallboard.model.document import Entry, Quote
from recallboard.model.memory import Memory
from recallboard.model.promotion import Candidate
from recallboard.model.vocabulary import Kind, Outcome
from recallboard.patterns.lineage import Trace, first_kept
from recallboard.patterns.passages import Passage
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.ranking import reasons
from recallboard.patterns.story import parts_told
from recallboard.patterns.titles import title_of
from recallboard.patterns.wording import Weights, spelled, weigh

NextStep = Literal["observation", "longterm", "skill", "none"]

SKILL_DAYS = 3
_FEW, _ON_TOPIC = 4, 0.3
_MOST_TERMS, _MOST_LESSONS = 8, 12


def candidate_of(pattern: Pattern, traces: Sequence[Trace], memory: Memory) -> Candidate:
    evidence = tuple(episode.quote(memory) for episode in pattern.occurrences)
    shared = _shared(pattern)
    rules = [trace.kept for trace in traces if trace.kept.entry]
    lesson, takeaway = _takeaway([*pattern.occurrences, *rules], shared, memory)
    skill = next((trace.kept.path for trace in traces if trace.kept.stage == "skill"), None)
    step, advice = _next_step(
        pattern, lesson, _what_is_lacking(lesson, takeaway), {trace.kept.stage for trace in traces}
    )
    kept_on = first_kept(
        trace for trace in traces if pattern.timeline and (trace.kept.day or memory.as_of) >= pattern.timeline[0]
    )
    agents = (agent for episode in pattern.occurrences for agent in memory.by_path[episode.path].agents)
    return Candidate(
        id=pattern.id,
        title=title_of([*evidence, *(kept.quote(memory) for kept in rules[:1] if not kept.promoted)], shared),
        kind="lesson" if takeaway else "incident",
        days=pattern.days,
        evidence=evidence,
        timeline=pattern.timeline,
        agents=tuple(dict.fromkeys(agents)),
        next_step=step,
        advice=advice,
        reasons=reasons(pattern, traces, memory.as_of, has_takeaway=takeaway is not None),
        takeaway=takeaway,
        terms=tuple(spelled(shared, " ".join(quote.text for quote in evidence[:4]))[:_MOST_TERMS]),
        lineage=tuple(trace.step() for trace in traces),
        covered_by=skill,
        promoted_on=kept_on,
    )


def _shared(pattern: Pattern) -> Weights:
    """The terms of more than one occurrence, strongest first."""
    counts = Counter(term for episode in pattern.occurrences for term in episode.weights)
    least = min(len(pattern.occurrences), 2)
    terms = [term for term, count in counts.items() if count >= least]
    return {term: pattern.core[term] for term in sorted(terms, key=lambda term: -pattern.core[term])}


def _takeaway(passages: Sequence[Passage], shared: Weights, memory: Memory) -> tuple[Entry | None, Quote | None]:
    """The stated takeaway that is most to the point; one that passes the gates before one that does not."""
    best: tuple[Entry | None, Quote | None] = (None, None)
    top = (False, False, -1.0)
    # Among many occurrences, some lesson on another matter is bound to stand beside one.
    least = _ON_TOPIC * sum(list(shared.values())[:4]) if len(passages) > _FEW else 0
    for passage in [passage for passage in passages if "lesson" in passage.cues][-_MOST_LESSONS:]:
        quote = passage.quote(memory)
        entry = next((entry for entry in passage.entries(memory) if entry.assessment.kind is Kind.LESSON), None)
        said = list(parts_told(quote.text))
        labelled = [sentence for part, sentence in said if part == "takeaway"]
        inside = entry is not None and passage.start <= entry.start + 1 and entry.end <= passage.end
        stated = [entry.assessment.takeaway] if entry and inside and entry.assessment.takeaway else []
        for sentence in stated or labelled or [sentence for part, sentence in said if part == "remedy"]:
            fit = sum(shared.get(term, 0) for term in weigh(sentence.lower()))
            rank = (bool(entry and entry.assessment.passes), bool(labelled), fit)
            if rank >= top and (fit >= least or (labelled and "failure" in passage.cues)):
                best, top = (entry, replace(quote, text=sentence)), rank
    return best


def _next_step(pattern: Pattern, lesson: Entry | None, lacking: str, reached: set[str]) -> tuple[NextStep, str]:
    passes = lesson is not None and bool(lesson.assessment.passes)
    times = max(pattern.days, pattern.count)
    if "skill" in reached:
        return "none", "A skill already covers it. If it still comes up, sharpen that skill's description."
    if passes and times >= SKILL_DAYS:
        return "skill", "It keeps coming up and its takeaway passes every gate: make it a skill."
    if not reached and not (passes and times < 2):
        return "observation", f"Write it down as an observation. {lacking}"
    if passes and "rule" not in reached:
        return "longterm", "Its takeaway passes every gate: keep it as a long-term rule."
    return "none", f"It is already written down. {lacking}"


def _what_is_lacking(lesson: Entry | None, takeaway: Quote | None) -> str:
    if takeaway is None:
        return "No note states a takeaway yet: find the cause and write the rule."
    if lesson is None:
        return "To become a skill, its takeaway must be worded as a rule, with when it holds."
    unmet = [v.gate.value for v in lesson.assessment.verdicts if v.outcome in (Outcome.FAIL, Outcome.UNKNOWN)]
    if unmet:
        return f"To become a skill, its takeaway must also pass these gates: {', '.join(unmet)}."
    return "A third day would make it a skill."
