"""Credentials that only the label beside them gives away: in prose, JSON, YAML, headers and flags."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from recallboard.privacy.announced import bracketed_value, spaced_passphrase, value_at
from recallboard.privacy.judging import Tie
from recallboard.privacy.labels import (
    Label,
    Labelled,
    alternation,
    label_pattern,
    names_something_harmless,
)
from recallboard.privacy.spans import Span, lazy_pattern, line_before
from recallboard.privacy.tables import is_in_header
from recallboard.privacy.trailing import before_label
from recallboard.privacy.values import is_mixed, looks_random
from recallboard.text.lexicon import words
from recallboard.text.marks import LIST_MARKER

_NEXT_LINE = lazy_pattern(
    rf"[|>]?[+-]?[ \t]*\n(?:[ \t>]*(?:(?:```|~~~)\w*[ \t]*)?\n){{0,3}}[ \t>]*(?:{LIST_MARKER} +)?"
)
_COMMIT = lazy_pattern(r"[\da-f]{7,8}|[\da-f]{40}")
_REACH = 60


def by_label(text: str, folded: str, labels: Iterable[Labelled]) -> Iterator[Span]:
    """Values that stand directly beside their label. Each label of a name has its turn, so the strongest decides."""
    value = range(0)
    for start, _, label in labels:
        if start in value or not (found := _announcement().match(folded, start)):
            continue
        if found["suffix"] and names_something_harmless(found["suffix"]):
            continue
        if found["camel"] and (
            label is not Label.PASSWORD or names_something_harmless(text[slice(*found.span("camel"))])
        ):
            continue
        if span := _announced_value(text, found, label):
            value = range(span.start, span.end)
            yield span
        elif span := _unannounced_value(text, found, label):
            yield span


def _announced_value(text: str, found: re.Match[str], label: Label) -> Span | None:
    start, before = found.end(), line_before(text, found.start(), _REACH)
    may_be_below = found["sign"] != "=" if found["sign"] else found["joiner"] or before.startswith(("#", "**"))
    if may_be_below and (below := _NEXT_LINE().match(text, start)):
        return _value_below(text, below.end(), label)
    if found["subject"] or found["camel"]:
        span = value_at(text, start, label, Tie.STATED) if label is Label.PASSWORD else None
        return None if span and _COMMIT().fullmatch(text, span.start, span.end) else span
    if found["sign"] == "|" and is_in_header(text, start):
        return None
    if found["sign"]:
        span = value_at(text, start, label, Tie.STATED if found["sign"] in ("->", "→") else Tie.ALONE)
        # A mere word after a phrase or in the next cell may be anything.
        is_loose = span and (found["prose"] or found["sign"] == "|") and text[span.start : span.end].isalpha()
        # A media link opens one file, and is usually pasted from a public page.
        return span._replace(certain=False) if span and (is_loose or "alt=media" in before) else span
    if found["joiner"] or before.endswith("--"):
        is_quoted_password = label is Label.PASSWORD and text[start : start + 1] in "`\"'“「"
        return value_at(text, start, label, Tie.ALONE if is_quoted_password else Tie.STATED)
    is_apart = text[start - 1].isspace() or not found[1].isascii()
    return value_at(text, start, label, Tie.NEAR) if is_apart else None


def _unannounced_value(text: str, found: re.Match[str], label: Label) -> Span | None:
    """The rarer places: words after `passphrase:`, brackets straight after the label, or before the label."""
    start, end = found.start(), found.end("label")
    if found["sign"] and found[1] in words("credentials", "passphrase"):
        return spaced_passphrase(text, found.end())
    if found["sign"] or found["joiner"]:
        return None
    after = end + text.startswith(" ", end)
    return bracketed_value(text, after, label, Tie.NEAR) or before_label(text, start, end, label)


def _value_below(text: str, start: int, label: Label) -> Span | None:
    """On a later line a value must stand by itself, and a mere word there is the next thing in the note."""
    span = value_at(text, start, label, Tie.ALONE)
    if not span or text[span.end : span.end + _REACH].partition("\n")[0].strip("`\"', \t"):
        return None
    value = text[span.start : span.end]
    is_value = looks_random(value) or (label is Label.PASSWORD and is_mixed(value))
    return span if label is Label.PHRASE or (span.certain and is_value and "=" not in value[:-2]) else None


@cache
def _announcement() -> re.Pattern[str]:
    """A label, the rest of its name, and whatever stands between that and a value."""
    joiners, qualifiers = (alternation(words("credentials", key)) for key in ("joiner", "qualifier"))
    return re.compile(
        rf"(?:{label_pattern().pattern})(?P<label>)"
        r"(?:(?:_[a-z\d]{1,12}){0,3}[*`]{0,2} ?[(（][^()（）\n]{1,40}[)）]"
        r"|(?P<suffix>(?:_[a-z\d]{1,12}+|\d){1,3})(?=\W{0,3}[:=])"
        r"|(?P<camel>[.-]?[a-z\d]{1,24}+(?:[.-][a-z\d]{1,12}+)?)(?=[\"']?(?:: | ?=))"
        rf"|(?P<prose> (?:{qualifiers})(?: [\w@.`-]{{1,30}}+){{0,5}}?(?=\*{{0,2}} ?[:：=][ *]| (?:{joiners}) ))"
        r"|(?P<subject>(?: [\w.-]{1,20}+){1,2}(?=\*{0,2}[:：][ *])))?"
        r"[*_`\"'\]\\]{0,4}+[ \t]{0,40}+"
        rf"(?P<joiner>(?:{joiners})(?:(?<![a-z])|(?![a-z])) ?|[-–—](?= ))?"
        r"(?P<sign>:=|=>|->|::(?= )|:(?!:)|=(?!=)|[：＝→]|(?<!\\)\|(?!\|)|>(?=[^<\n]{1,200}</))?"
        r"(?:\*\*|__|[*_](?= ))?[ \t]{0,40}+(?:\*\*(?!\*))?"
    )
