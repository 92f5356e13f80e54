"""Finds the sentence in which an entry records a decision that was made."""

import re

from recallboard.analyze.lessons.features import Features, is_blank, statements, words_of
from recallboard.model.document import Sentence, Shape
from recallboard.text.lexicon import pattern
from recallboard.text.lexicon.cues import topics_in
from recallboard.text.marks import split_label
from recallboard.text.sentences import is_question

_OPEN = frozenset({"todo", "doubt"})
_CLAUSE_BREAK = re.compile(r"[,;:(—，；：、（]")
_SHORTEST = 12
"""In bytes."""
_SEVERAL_THINGS = re.compile(r"[&+/／、・与和及]| and ")
"""A heading such as "Talks and decisions" stands over other things too."""


def decision_of(it: Features) -> str:
    """Empty for a question, a request for a decision, a table's row, or a mere mention of the word."""
    entry = it.entry
    if entry.shape is Shape.ROW or entry.checked is False or "tasks" in it.above.nearest:
        return ""
    announced = "decisions" in it.above.nearest and _names_decisions(it.above.lines[0])
    if not announced and "decided" not in it.cues and "decision" not in it.cues:
        return ""
    for sentence in statements(entry):
        label, rest = split_label(sentence.text)
        is_labelled = bool(label) and _names_decisions(label)
        if not rest and is_labelled:
            announced = True
        elif is_question(sentence.text) or not _OPEN.isdisjoint(sentence.cues):
            announced = False
        elif _says_something(rest) and (
            is_labelled or (announced and not sentence.is_heading) or _says_decided(sentence, it)
        ):
            return sentence.text.replace("`", "")
    return ""


def _says_something(text: str) -> bool:
    is_whole = text.count("「") == text.count("」")
    return is_whole and len(text.encode()) >= _SHORTEST and not is_blank(text) and not text.endswith((":", "："))


def _names_decisions(title: str) -> bool:
    """ "Key decisions" does. "Decision framework" and "Pending decision" do not."""
    topics, core = topics_in(title), re.split(r"[(（:：]| [-–—] ", title.lower())[0]
    named = re.sub(r"[\W\d_]+$", "", core).removesuffix(" made").endswith(topics.get("decisions", ()))
    named = named and not _SEVERAL_THINGS.search(core)
    return named and "tasks" not in topics and not pattern("general", "unsettled").search(core)


def _says_decided(sentence: Sentence, it: Features) -> bool:
    """Its clause says what was decided, and nothing before the verb denies it or puts it off."""
    for word in words_of(sentence, it.entry).get("decided", ()):
        before, _, after = sentence.text.lower().partition(word)
        before, after = _CLAUSE_BREAK.split(before)[-1], _CLAUSE_BREAK.split(after.lstrip(":：,， "))[0]
        if len((before + after).encode()) >= _SHORTEST and not pattern("general", "unsettled").search(before):
            return True
    return False
