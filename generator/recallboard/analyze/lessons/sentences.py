"""Picks the sentences of an entry that carry its rule."""

from recallboard.analyze.lessons.reading import Reading, statements
from recallboard.model.document import Entry, Sentence

_BEST_FIRST = ("lesson", "rule", "learned", "order", "fix", "advice", "limit", "cause")


def rule_sentences(entry: Entry) -> tuple[str, ...]:
    """The entry's explicit rules with their reason, in its own words and order; none if it only tells a story.

    A rule that gives no reason itself takes the nearest sentence that does.
    """
    sentences = statements(entry)
    rules = [at for at, sentence in enumerate(sentences) if _stands_as_rule(sentence)]
    reasons = [at for at, sentence in enumerate(sentences) if not sentence.cues.isdisjoint(("cause", "consequence"))]
    if rules and reasons:
        rules.append(min(reasons, key=lambda at: (min(abs(at - rule) for rule in rules), -at)))
    return tuple(_completed(sentences, at) for at in _openings(sentences, rules))


def takeaway(reading: Reading) -> str:
    """The one sentence of a lesson that best states its rule or its fix."""
    sentences = statements(reading.entry)
    order = sorted(range(len(sentences)), key=lambda at: sentences[at].is_heading)
    for role in ("lesson", "fix"):
        for at in order if role in reading.labels else ():
            if sentences[at].role == role and (stated := _without_label(sentences[at], reading.entry)):
                return stated
    best = (at for wanted in _BEST_FIRST for at in order if wanted in sentences[at].cues)
    return _completed(sentences, next(best, order[0])) if order else ""


def _stands_as_rule(sentence: Sentence) -> bool:
    """A bare order may be one step of the story, so it takes a condition to stand without it."""
    return "lesson" in sentence.cues or (sentence.is_rule and not sentence.cues.isdisjoint(("rule", "condition")))


def _without_label(sentence: Sentence, entry: Entry) -> str:
    label = next((field.label for field in entry.fields if field.line == sentence.line), "")
    text = sentence.text.replace("`", "")
    return text.partition(label)[2].lstrip(":： ") if label and label in text[: len(label) + 4] else text


def _introduces(sentence: Sentence) -> bool:
    return sentence.text.endswith((":", "："))


def _openings(sentences: list[Sentence], chosen: list[int]) -> list[int]:
    """A line that only introduces the next, such as "Lesson:", stays with it."""
    return sorted({at - 1 if at and _introduces(sentences[at - 1]) else at for at in chosen})


def _completed(sentences: list[Sentence], at: int) -> str:
    parts = sentences[at : at + 1 + _introduces(sentences[at])]
    return " ".join(sentence.text for sentence in parts).replace("`", "")
