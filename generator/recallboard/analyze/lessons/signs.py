"""The signs that speak for and against an entry being a lesson. Their weights add up."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from recallboard.analyze.lessons.reading import Reading, is_blank
from recallboard.model.document import Shape
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.text.lexicon.cues import cues_in, topics_in

ENOUGH = 3.0
_FIRM = 2.5
_FEW_LINES = 4
_BESIDE = 20

_FIGURE = re.compile(r"\d[\d.,:/-]*")
_CLOCK = re.compile(r"\W{0,4}\d\d?:\d\d\b")
_CODE = re.compile(r"`[^`\n]{2,60}`|(?<!\S)--[a-z][\w-]{1,30}")
_SIGN_OFF = re.compile(r"\s*([*_])[^*_\s].*\1\s*", re.DOTALL)
_TEACHING = frozenset(
    {"lesson", "learned", "rule", "advice", "order", "limit", "demand", "comparison", "cause", "fix", "flag"}
)
_PASSING = frozenset({"done", "change", "tick", "moment", "status", "todo", "doubt", "musing"})
_FRAGMENT, _SENTENCE, _PASSAGE, _ESSAY = 14, 60, 500, 2000
"""Sizes in bytes, which measure CJK and Latin text about alike."""


class Sign(NamedTuple):
    name: str
    weight: float
    words: tuple[str, ...] = ()


def adds_up(signs: list[Sign], enough: float) -> bool:
    return bool(signs) and sum(sign.weight for sign in signs) >= enough


def signs_of(reading: Reading) -> list[Sign]:
    size = len(reading.text.encode())
    may_teach = reading.labels or not _TEACHING.isdisjoint(reading.cues)
    own = [*_naming(reading, size), *_wording(reading, size), *_story(reading, size)] if may_teach else []
    signs = [*own, *_place(reading)]
    if adds_up(signs, ENOUGH):
        signs += _against(reading, size, firm=adds_up(own, _FIRM))
    return signs


def _naming(reading: Reading, size: int) -> Iterator[Sign]:
    labels = reading.labelled("lesson")
    said_empty = not labels and any(field.role == "lesson" for field in reading.entry.fields)
    outright = tuple(label for label in labels if "lesson" in cues_in(label + ":", reading.language))
    if not said_empty and (words := outright or reading.said("lesson")):
        # A long passage may list a rule among much else.
        in_passing = size > _PASSAGE and all("rules" in topics_in(word) for word in words)
        yield Sign("calls itself a lesson", 2 if in_passing else 3.5, words)
    elif words := labels or reading.said("learned"):
        yield Sign("draws a moral", 2, words)
    elif words := reading.said("flag"):
        yield Sign("flagged", 2 if "limit" in reading.cues else 1, words)


def _wording(reading: Reading, size: int) -> Iterator[Sign]:
    # In a long passage, such words turn up by chance.
    scale = 1 if size <= _PASSAGE else 0.5
    if words := reading.said("rule"):
        yield Sign("lays down a rule", (3 if len(words) > 1 or reading.opens_with(words) else 2.5) * scale, words)
    elif _is_standing_order(reading):
        yield Sign("gives an order", 2 if reading.file.layer in CURATED else 1.5, words := reading.said("order"))
    elif words := reading.said("advice", "order", "limit", "comparison"):
        several = sum(name in reading.cues for name in ("advice", "order", "limit", "comparison")) > 1
        scale = min(scale, 1 if reading.text.count("\n") < _FEW_LINES else 0.5)
        yield Sign("advises", (1.5 if several else 1) * scale, words)
    # The cause of a failure is weighed with its story.
    in_story = "trouble" in reading.cues and "rule" not in reading.cues
    reason = reading.said("condition", "consequence") or (() if in_story else reading.said("cause"))
    if "order" in reading.cues and reading.opens_with(reading.said("supposition")):
        yield Sign("if this, do that", 2 * scale, reason)
    elif words and reason:
        both = "condition" in reading.cues and not reading.cues.keys().isdisjoint(("cause", "consequence"))
        yield Sign("says when or why", (1.5 if both else 1) * scale, reason)


def _is_standing_order(reading: Reading) -> bool:
    """A numbered order is a step of some procedure."""
    if not reading.opens_with(reading.said("order")):
        return False
    return not reading.entry.text.lstrip()[:1].isdigit() and not reading.under("reference", "tasks")


def _story(reading: Reading, size: int) -> Iterator[Sign]:
    problem, cause, fix = (reading.labelled(role) for role in ("problem", "cause", "fix"))
    if fix and (problem or cause):
        yield Sign("a problem with its fix", 3.5, problem + cause + fix)
        return
    trouble = problem or reading.said("trouble") or reading.under("trouble")
    explained, mended = cause or reading.said("cause"), fix or reading.said("fix", "change")
    if not mended and size <= _PASSAGE:
        mended = reading.said("order")
    if trouble and (means := reading.said("means")):
        yield Sign("a fault and how it was mended", 3, trouble + means)
    elif trouble and explained and mended and size >= _SENTENCE:
        by_chance = size > 2 * _PASSAGE and not (cause or fix or reading.under("trouble"))
        unsettled = not (cause or fix) and reading.said("status", "doubt", "musing")
        yield Sign("a cause with its fix", 2 if by_chance or unsettled else 3, explained + mended)
    elif words := _quirk(reading, size):
        yield Sign("how a tool behaves", 3, words)
    elif words := _way_round(reading, size):
        yield Sign("a pitfall and the way round it", 1.5, words)
    elif not trouble or size < _SENTENCE:
        return
    elif cause or fix:
        yield Sign("a named cause or fix", 3 if size > 3 * _SENTENCE else 2.5, cause + fix)
    elif explained:
        yield Sign("a cause", 1.5, explained)
    elif words := reading.said("fix"):
        yield Sign("a fix", 1 if size <= _PASSAGE else 0.5, words)


def _way_round(reading: Reading, size: int) -> tuple[str, ...]:
    """Something that goes wrong as a rule, with what to do about it."""
    if size > _PASSAGE or "\n" in reading.text:
        return ()
    pitfall = reading.said("limit") or (
        reading.said("trouble") if reading.opens_with(reading.said("supposition")) else ()
    )
    advice = reading.said("order", "advice") or (reading.said("fix", "change") if "limit" in reading.cues else ())
    return pitfall + advice if pitfall and advice else ()


def _quirk(reading: Reading, size: int) -> tuple[str, ...]:
    """What a command or a setting demands or will not do, stated as a standing truth."""
    if "demand" not in reading.cues or size > _PASSAGE or "\n" in reading.text:
        return ()
    if not _PASSING.isdisjoint(reading.cues) or reading.near("tasks", "finished") or reading.under("reference"):
        return ()
    text = reading.entry.text[: 2 * _PASSAGE].lower()
    beside = [text[max(0, code.start() - _BESIDE) : code.end() + _BESIDE] for code in _CODE.finditer(text)]
    return tuple(word for word in reading.said("demand") if any(word in part for part in beside))


def _place(reading: Reading) -> Iterator[Sign]:
    layer = reading.file.layer
    if words := reading.under("lessons"):
        yield Sign("under lessons", 2 if reading.under("notes") else 3, words)
    elif words := reading.under("rules"):
        yield Sign("under rules", 3 if layer in CURATED or reading.language is None else 2, words)
    elif layer is Layer.MISTAKES:
        yield Sign("in a file of lessons", _weight_of_file(reading))
    elif words := reading.under("reflection"):
        yield Sign("under reflections", 2, words)
    elif words := reading.near("lessons", "rules", "reflection"):
        yield Sign("near lessons", 1.5, words)
    elif layer in CURATED and not _is_logged(reading):
        yield Sign("kept for later", 1)


def _is_logged(reading: Reading) -> bool:
    """Whether it is a line of a running log, which nobody chose to keep."""
    if reading.file.layer is Layer.OBSERVATIONS and "log" in topics_in(reading.file.title):
        return True
    return bool(_CLOCK.match(reading.text))


def _weight_of_file(reading: Reading) -> float:
    """A folder of lessons also holds guides and wish lists, so the file's own name and the entry's form count."""
    entry = reading.entry
    named = topics_in(reading.file.name.replace("_", " "))
    if "tasks" in named:
        return -1
    if entry.shape is Shape.FILE:
        return 3
    if "lessons" not in named and "trouble" not in named:
        return 2 if entry.fields else 1.5
    is_sentence = entry.shape is Shape.BULLET and reading.text.endswith((".", "。"))
    return 3 if is_sentence or (entry.shape is Shape.SECTION and entry.fields) else 2


def _against(reading: Reading, size: int, firm: bool) -> Iterator[Sign]:
    """A `firm` entry has shown by its own words that it teaches, so its surroundings count for less."""
    entry = reading.entry
    if entry.checked is not None:
        yield Sign("a checkbox", -3)
    if words := reading.above.every.get("study", ()):
        yield Sign("read, not lived", -1 if firm else -2, words)
    elif words := reading.said("hearsay"):
        yield Sign("hearsay", -0.5, words)
    if entry.shape is Shape.ROW and not reading.labelled("lesson", "fix"):
        yield Sign("a table row", -1)
    if words := reading.said("musing"):
        yield Sign("thinks aloud", -1, words)
    if reading.file.layer is Layer.KNOWLEDGE and size > _ESSAY:
        yield Sign("a whole topic", -1.5)
    if (words := reading.under("tasks")) and not _is_vouched_for(reading):
        yield Sign("among things to do", -1, words)
    if firm:
        return
    if size < _FRAGMENT or (len(entry.text) < _PASSAGE and _SIGN_OFF.fullmatch(entry.text)) or _leads_on(reading):
        yield Sign("no statement", -3)
    if reading.file.layer is Layer.KNOWLEDGE and not reading.under("lessons", "rules"):
        yield Sign("in a topic file", -1)
    if not reading.under("lessons", "rules") and (words := reading.under("reference")):
        yield Sign("under reference", -1, words)
    if words := reading.said("todo", "doubt") or (() if reading.file.layer in CURATED else reading.said("status")):
        yield Sign("still open", -1, words)
    elif words := _words_of_a_report(reading):
        yield Sign("a report", -0.5, words)
    if "nothing" in reading.cues and is_blank(reading.text):
        yield Sign("nothing to tell", -2)
    if len(_FIGURE.findall(reading.text)) * 30 > size:
        yield Sign("mostly figures", -1)


def _is_vouched_for(reading: Reading) -> bool:
    return bool(reading.under("lessons", "rules") or reading.labelled("lesson", "fix") or reading.said("lesson"))


def _leads_on(reading: Reading) -> bool:
    """Whether it is one line that only asks, or announces what comes next."""
    return "\n" not in reading.text and reading.text.endswith((":", "：", "?", "？"))


def _words_of_a_report(reading: Reading) -> tuple[str, ...]:
    """A kept lesson may mention what was done; it is a report only if it leads with that."""
    done = reading.said("done")
    if reading.file.layer not in CURATED or reading.opens_with(done):
        return reading.said("moment") + done
    return () if reading.under("lessons") else reading.said("moment")
