"""Picks the sentences of an entry that carry its rule."""

import re

from recallboard.analyze.lessons.cues import Cues, cues_in
from recallboard.analyze.lessons.reading import Reading, prose_of
from recallboard.model.document import Entry
from recallboard.text.lexicon import detect

_SENTENCE_END = re.compile(r"\n+|(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.) +(?=[A-Z])|(?<=[。！？])")
_WRAPPED = re.compile(r"(?<=[^\n]{60}[\w,])\n(?=[a-z])")
_BEST_FIRST = ("lesson", "rule", "learned", "order", "fix", "advice", "limit", "cause")
_MOST_SENTENCES = 40


def rule_sentences(entry: Entry) -> tuple[str, ...]:
    """The entry's explicit rules with their reason, in its own words and order; none if it only tells a story.

    A rule that gives no reason itself takes the nearest sentence that does.
    """
    text = prose_of(entry)
    language = detect(text)
    sentences = _sentences(text)
    cues = [cues_in(sentence, language) for sentence in sentences]
    rules = [at for at, found in enumerate(cues) if _is_rule(found)]
    reasons = [at for at, found in enumerate(cues) if "cause" in found or "consequence" in found]
    if rules and reasons:
        rules.append(min(reasons, key=lambda at: (min(abs(at - rule) for rule in rules), -at)))
    return tuple(sentences[at] for at in sorted(set(rules)))


def takeaway(reading: Reading) -> str:
    """The one sentence of a lesson that best states its rule or its fix."""
    for role in ("lesson", "fix"):
        for field in reading.entry.fields:
            if field.label in reading.labels.get(role, ()) and (stated := _sentences(field.text)):
                return stated[0]
    sentences = _sentences(reading.text)[:_MOST_SENTENCES]
    if len(sentences) > 1 and reading.entry.headings and sentences[0] == reading.entry.headings[-1]:
        sentences.append(sentences.pop(0))
    if len(sentences) > 1:
        cues = [cues_in(sentence, reading.language) for sentence in sentences]
        for wanted in _BEST_FIRST:
            for sentence, found in zip(sentences, cues, strict=True):
                if wanted in found:
                    return sentence
    return sentences[0] if sentences else ""


def _is_rule(found: Cues) -> bool:
    """A bare order may be one step of the story, so it takes a condition or a label to make it a rule."""
    if "rule" in found or "lesson" in found:
        return True
    return "order" in found and "condition" in found and "done" not in found and "mishap" not in found


def _sentences(text: str) -> list[str]:
    """A line that only introduces the next, such as "Lesson:", stays with it."""
    sentences: list[str] = []
    for part in filter(None, map(str.strip, _SENTENCE_END.split(_WRAPPED.sub(" ", text)))):
        if sentences and sentences[-1].endswith((":", "：")):
            sentences[-1] += " " + part
        else:
            sentences.append(part)
    return sentences
