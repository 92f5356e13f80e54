"""Picks the sentences of an entry that carry its rule."""

import re

from recallboard.language import detect
from recallboard.lessons.cues import cues_in
from recallboard.lessons.reading import READ_CHARACTERS, Reading
from recallboard.model.document import Entry

_SENTENCE_END = re.compile(r"\n+|(?<=[.!?]) +(?=[A-Z])|(?<=[。！？])")


def rule_sentences(entry: Entry) -> tuple[str, ...]:
    """The entry's explicit rules, each with its reason, in its own words and order; none if it only tells a story."""
    language = detect(entry.plain)
    return tuple(sentence for sentence in _sentences(entry.plain) if "rule" in cues_in(sentence, language))


def takeaway(reading: Reading) -> str:
    sentences = _sentences(reading.text)
    for wanted in ("lesson", "rule", "order", "fix", "advice", "cause"):
        for sentence in sentences:
            if wanted in cues_in(sentence, reading.language):
                return sentence
    return sentences[0] if sentences else ""


def _sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text[:READ_CHARACTERS]) if part.strip()]
