"""Sorts the sentences of a candidate's evidence into symptom, cause, remedy and takeaway."""

from collections.abc import Iterator

from recallboard.model.document import Quote
from recallboard.model.promotion import Candidate
from recallboard.promotion import cues
from recallboard.promotion.sentences import sentences, shorten, split_label
from recallboard.text.terms import terms

Story = dict[str, list[str]]

_MOST_SENTENCES, _LONGEST_SENTENCE = 3, 300
_SAME_THING = 0.7


def story_of(candidate: Candidate) -> Story:
    """The sentences nearest to what the occurrences share, each said once, in the order written."""
    found: Story = {"symptom": [], "cause": [], "remedy": [], "takeaway": []}
    for quote in candidate.evidence:
        for part, sentence in told(quote.text):
            if part:
                found[part].append(sentence)
    if candidate.takeaway:
        found["takeaway"] = [" ".join(sentence for _, sentence in told(candidate.takeaway.text))]
    elif candidate.kind == "incident":
        found["takeaway"] = []
    shared = frozenset(terms(" ".join(candidate.terms)))
    story: Story = {}
    said: list[frozenset[str]] = []
    for part in ("takeaway", "symptom", "cause", "remedy"):
        story[part] = _choose(found[part], shared, said)
    return {part: story[part] for part in found}


def gist(quote: Quote) -> str:
    """The one sentence that best says what happened."""
    said = list(told(quote.text))
    best = next((sentence for part, sentence in said if part), said[0][1] if said else "")
    return shorten(best, _LONGEST_SENTENCE)


def told(text: str) -> Iterator[tuple[str, str]]:
    """Each sentence outside headings and code fences, with its part in the story; empty for none."""
    under, fenced = "", False
    for line in text.split("\n"):
        if line.lstrip().startswith(("```", "~~~")):
            fenced = not fenced
            continue
        for sentence in () if fenced else sentences(line):
            label, rest = split_label(sentence)
            if line.startswith("#") and line.lstrip("#").startswith(" "):
                under = cues.part_named(sentence)
            elif not rest:
                under = cues.part_named(label)
            else:
                named = cues.part_named(label)
                part, said = (named, rest) if named else (under, sentence)
                yield part if part not in ("", "other") else cues.part_told(said), said


def _choose(found: list[str], shared: frozenset[str], said: list[frozenset[str]]) -> list[str]:
    stems = {sentence: frozenset(terms(sentence)) for sentence in found}
    chosen: set[str] = set()
    for sentence in sorted(stems, key=lambda sentence: -len(stems[sentence] & shared)):
        own = stems[sentence]
        if len(chosen) < _MOST_SENTENCES and own and all(len(own & other) < _SAME_THING * len(own) for other in said):
            chosen.add(sentence)
            said.append(own)
    return [shorten(sentence, _LONGEST_SENTENCE) for sentence in stems if sentence in chosen]
