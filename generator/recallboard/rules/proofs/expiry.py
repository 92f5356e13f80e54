"""An entry has expired as a whole if each of its sentences is one passing state, with the day that it ended."""

import re
from datetime import date

from recallboard.model.document import Document, Entry, Sentence, Shape
from recallboard.model.vocabulary import Layer
from recallboard.rules.periods import last_day
from recallboard.rules.proofs.surroundings import has_asides, is_continued
from recallboard.text.clauses import DAY, clauses
from recallboard.text.lexicon import pattern
from recallboard.text.marks import split_label

_SAYS_MORE = "The entry also says something that may still hold."
_LONGEST_LABEL = 24
_LONGEST_CLAIM = 100
_CELLS = " · "


def doubt_about_expiry(document: Document, entry: Entry, today: date) -> str:
    if document.layer is Layer.IDENTITY:
        return "Identity files are left to their author."
    if has_asides(document, entry) or is_continued(document, entry):
        return _SAYS_MORE
    if any(sentence.is_heading and "standing" in sentence.cues for sentence in entry.sentences):
        return _SAYS_MORE
    said = [sentence for sentence in entry.sentences if not sentence.is_heading]
    if entry.shape is Shape.ROW:  # A first cell only names what the second is about.
        said = [sentence.changed(text=sentence.text.replace(_CELLS, ": ", 1)) for sentence in said]
    written = entry.written.day if entry.written else None
    return next(filter(None, (_doubt(sentence, written, today) for sentence in said)), "" if said else _SAYS_MORE)


def _doubt(sentence: Sentence, written: date | None, today: date) -> str:
    label, rest = split_label(sentence.text)
    text = rest if len(label) <= _LONGEST_LABEL else sentence.text
    parts = [part.lower() for part in clauses(text) if _has_words(part)]
    claims = [part for part in parts if _has_words(_without("period_words", part))]
    if len(claims) != 1 or len(claims[0]) > _LONGEST_CLAIM or pattern("removal", "joins").search(" ".join(parts)):
        return _SAYS_MORE
    period = next((part for part in parts if DAY in part), claims[0])
    after = period.rpartition(DAY)[2] if DAY in period else ""
    if _has_words(after) and not pattern("removal", "until_after").match(after.lstrip()):
        return _SAYS_MORE
    end = last_day(sentence.text, written, None)
    if end is None or end >= today:
        return "Its end is not certain, as with a date that has no year." if DAY in period else _SAYS_MORE
    whole = sentence.text.lower()
    is_limit = pattern("removal", "limits").search(period) and not pattern("removal", "validity").search(period)
    is_passing = pattern("removal", "passing").search(whole)
    if not (is_limit or is_passing) or pattern("removal", "falls_due").search(whole):
        return "That something has run out or fallen due may be worth knowing still."
    if is_passing or sentence.is_rule or _looks_ahead(period, written, end):
        return ""
    return "It may be a record of that period, as in “the logs go only until then”, which stays true."


def _looks_ahead(period: str, written: date | None, end: date) -> bool:
    """A bare "until" in the present tense, which was not written after its end."""
    return period.count(DAY) <= 1 and (written or end) <= end and not pattern("removal", "looks_back").search(period)


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, _without("time_words", text.lower(), "notes")))


def _without(key: str, text: str, topic: str = "removal") -> str:
    return re.sub(pattern(topic, key), " ", text)
