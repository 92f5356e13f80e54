"""Sorts the sentences of a candidate's evidence into symptom, cause, remedy and takeaway."""

from collections.abc import Iterator

from recallboard.model.document import Quote, Sentence
from recallboard.model.memory import Memory
from recallboard.model.promotion import Candidate
from recallboard.patterns.statements import is_form, telling, wording
from recallboard.text.shortening import shorten
from recallboard.text.similarity import containment
from recallboard.text.terms import terms

Story = dict[str, list[str]]

_MOST_SENTENCES, _LONGEST_SENTENCE = 3, 300
_SAME_THING = 0.7
_PART_OF_ROLE = {"problem": "symptom", "cause": "cause", "fix": "remedy", "lesson": "takeaway", "next_step": ""}


def story_of(candidate: Candidate, memory: Memory) -> Story:
    """For each part, the sentences nearest to what the occurrences share, each said once, in the order written."""
    found: Story = {"symptom": [], "cause": [], "remedy": [], "takeaway": []}
    has_fix: dict[tuple[str, int], bool] = {}
    for one in memory.review.episodes:
        has_fix[one.path, one.start] = has_fix.get((one.path, one.start), False) or bool(one.takeaway)
    for quote in candidate.evidence:
        for part, sentence in _parts_told(quote, memory):
            # A reviewer who found no fix in a note is not second-guessed.
            if part != "remedy" or has_fix.get((quote.path, quote.start), True):
                found.get(part, []).append(sentence)
    found["symptom"] = [summary.text for summary in candidate.summaries] or found["symptom"]
    found["takeaway"] = [candidate.takeaway.text] if candidate.takeaway else []
    shared = frozenset(terms(" ".join(candidate.terms)))
    return {part: _choose(sentences, shared) for part, sentences in found.items()}


def summary(quote: Quote, candidate: Candidate, memory: Memory) -> str:
    """The one sentence that best says what happened."""
    reviewed = [one.text for one in candidate.summaries if (one.path, one.start) == (quote.path, quote.start)]
    told = sorted(_parts_told(quote, memory), key=lambda pair: not pair[0])
    return shorten(next(iter([*reviewed, *(sentence for _, sentence in told)]), ""), _LONGEST_SENTENCE)


def _parts_told(quote: Quote, memory: Memory) -> Iterator[tuple[str, str]]:
    """Each sentence outside headings, with its part in the story; empty for none."""
    before = ""
    for sentence in telling(memory.by_path[quote.path].sentences(quote.start, quote.end)):
        if not sentence.is_heading and not is_form(sentence) and (text := wording(sentence)):
            before = _PART_OF_ROLE.get(sentence.role, _part_of(sentence, before))
            yield before, text


def _part_of(sentence: Sentence, before: str) -> str:
    """By its words. What someone changed straight after the trouble, as in "Moved the file.", is its fix."""
    cues = sentence.cues
    if sentence.is_rule:
        return "takeaway"
    if sentence.is_trouble and not before and "fix" not in cues:
        return "symptom"
    if "cause" in cues:
        return "cause"
    if "fix" in cues or ("change" in cues and before in ("symptom", "cause") and not sentence.is_trouble):
        return "remedy"
    return "symptom" if sentence.is_trouble else ""


def _choose(found: list[str], shared: frozenset[str]) -> list[str]:
    stems = {sentence: frozenset(terms(sentence)) for sentence in found}
    chosen: list[str] = []
    for sentence in sorted(stems, key=lambda sentence: -len(stems[sentence] & shared)):
        is_new = all(containment(stems[sentence], stems[other]) < _SAME_THING for other in chosen)
        if is_new and len(chosen) < _MOST_SENTENCES:
            chosen.append(sentence)
    return [shorten(sentence, _LONGEST_SENTENCE) for sentence in stems if sentence in chosen]
