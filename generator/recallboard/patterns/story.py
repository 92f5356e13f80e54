"""Sorts the sentences of a candidate's evidence into symptom, cause, remedy and takeaway."""

import re
from collections.abc import Iterator

from recallboard.model.document import Quote
from recallboard.model.promotion import Candidate
from recallboard.patterns import cues
from recallboard.patterns.sentences import sentences, split_label, without_tags
from recallboard.text.shortening import shorten
from recallboard.text.terms import terms

Story = dict[str, list[str]]

_MOST_SENTENCES, _LONGEST_SENTENCE = 3, 300
_SAME_THING = 0.7
_HEADING = re.compile(r"#{1,6} ")


def story_of(candidate: Candidate) -> Story:
    """For each part, the sentences nearest to what the occurrences share, each said once, in the order written."""
    found: Story = {"symptom": [], "cause": [], "remedy": [], "takeaway": []}
    said = [told for quote in candidate.evidence for told in parts_told(quote.text)]
    for part, sentence in said:
        if part:
            found[part].append(sentence)
    # A sentence that tells of trouble may give its cause as well.
    found["cause"] = found["cause"] or [text for text in found["symptom"] if "cause" in cues.cues_in(text.lower())]
    found["takeaway"] = []
    if candidate.takeaway:
        # It comes as plain text; the note's own sentence still has its code spans.
        plain = candidate.takeaway.text
        written = next((sentence for _, sentence in said if sentence.replace("`", "") == plain), None)
        found["takeaway"] = [written or " ".join(sentence for _, sentence in parts_told(plain)) or plain]
    shared = frozenset(terms(" ".join(candidate.terms)))
    return {part: _choose(sentences, shared) for part, sentences in found.items()}


def gist(quote: Quote) -> str:
    """The one sentence that best says what happened."""
    said = list(parts_told(quote.text))
    best = next((sentence for part, sentence in said if part), said[0][1] if said else "")
    return shorten(best, _LONGEST_SENTENCE)


def parts_told(text: str) -> Iterator[tuple[str, str]]:
    """Each sentence outside headings and code fences, with its part in the story; empty for none."""
    under, before, fenced = "", "", False
    for line in text.split("\n"):
        if line.lstrip().startswith(("```", "~~~")):
            fenced = not fenced
            continue
        labelled = ""
        for sentence in () if fenced else sentences(without_tags(line)):
            label, rest = split_label(sentence)
            if _HEADING.match(line) or not rest:
                under = cues.part_named(label or sentence)
                continue
            if named := cues.part_named(label):
                labelled, sentence = named, rest
            part = labelled or under
            if part != "filing":
                before = _part_of(sentence, before) if part in ("", "other") else part
                yield before, sentence


def _part_of(sentence: str, before: str) -> str:
    """By its words. What someone did straight after the trouble, as in "Pinned the version.", is its fix."""
    lowered = sentence.lower()
    if cues.has("lesson", lowered):
        return "takeaway"
    found = cues.cues_in(lowered)
    if "trouble" in found and not before and "remedy" not in found:
        return "symptom"
    named = next((part for part in ("cause", "remedy") if part in found), "symptom" if "trouble" in found else "")
    return named or ("remedy" if before in ("symptom", "cause") and cues.opens_with("action", lowered) else "")


def _choose(found: list[str], shared: frozenset[str]) -> list[str]:
    stems = {sentence: frozenset(terms(sentence)) for sentence in found}
    chosen: list[str] = []
    for sentence in sorted(stems, key=lambda sentence: -len(stems[sentence] & shared)):
        own = stems[sentence]
        if len(chosen) < _MOST_SENTENCES and all(len(own & stems[other]) < _SAME_THING * len(own) for other in chosen):
            chosen.append(sentence)
    return [shorten(sentence, _LONGEST_SENTENCE) for sentence in stems if sentence in chosen]
