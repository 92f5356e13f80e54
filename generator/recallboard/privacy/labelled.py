"""Credentials that only the label beside them gives away: in prose, JSON, YAML, headers, flags and tables."""

import re
from collections.abc import Iterator
from functools import cache

from recallboard.language import CJK, words
from recallboard.privacy.judging import Tie, judged
from recallboard.privacy.labels import (
    Label,
    alternation,
    label_at,
    label_pattern,
    last_label,
    names_something_harmless,
)
from recallboard.privacy.spans import Span, lazy_pattern
from recallboard.privacy.values import is_example, is_mixed, looks_random

_BREAK = rf"\s`\"'|<>{CJK}\u2000-\u2bff\u3000-\u303f\uff00-\uffef\U0001f000-\U0001faff"
_QUOTED = lazy_pattern(
    r"""`+ ?([^`\n]{1,4096}?) ?`|\\"([^"\n]{1,4096}?)\\"|"((?:[^"\\\n]|\\.){1,4096}+)"|'([^'\n]{1,4096}+)'"""
    r"|[“「『‘«]([^”」』’»\n]{1,200}+)[”」』’»]"
)
_BARE = lazy_pattern(rf"[`\"']?((?:[^{_BREAK}]++|(?<=\S)(?:[|>']|<(?!/|\w+/?>|(?i:private)))(?=[!#-&(-{{])){{1,8}}+)")
_NEXT_PARAMETER = lazy_pattern(r"[&;,][A-Za-z_][\w-]{0,30}=(?!=|$)|\]\(|\\n")
_ENDS_CLAUSE = lazy_pattern(r"[.,;)]|[*_ \t]*(?:$|[\n|#(（，。；、）<\"'`]|[-–—/] |です)")
_SCHEME = lazy_pattern(r"(?i:bearer|basic|token|bot|apikey) +|[A-Z]+_[A-Z_]+=(?=[^=\s`])")
_WORD_GROUPS = lazy_pattern(r"[a-z]{4}([ -])[a-z]{4}\1[a-z]{4}\1[a-z]{4}(?![ -]?[a-z])")
_PHRASE = lazy_pattern(r"[`\"']?([a-z]{3,8}(?: [a-z]{3,8}){11,23})(?! ?[a-z])")
_NEXT_LINE = lazy_pattern(r"[|>]?[+-]?[ \t]*\n(?:[ \t>]*(?:(?:```|~~~)\w*[ \t]*)?\n){0,3}[ \t>]*(?:[-*] +)?")
_GENERATED = lazy_pattern(r"[A-Za-z\d][\w+/.-]{18,}[A-Za-z\d]={0,2}", re.ASCII)
_HASH_OR_ID = lazy_pattern(r"[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[a-z]{2,4}_[\da-f]{16,}")
_ASIDE = lazy_pattern(r"[.,;] |[。，；]|[(（][^)）]*$")
_TABLE_RULE = lazy_pattern(r"\n[ \t>]*+\|?+[ :]*+-[-: ]*+(?:\|[-: ]*+)++(?=\n)")
_CELL = lazy_pattern(r"(?:[^|\\]|\\.?)++")
_REACH = 60
_ROW = 2000
_JUDGED = 160
"""A longer value is judged by its start, or a line full of labels would be read over and over."""


def by_label(text: str, folded: str) -> Iterator[Span]:
    """Values that follow their label directly."""
    position = 0
    for found in _announcement().finditer(folded):
        if found.start() < position or not (label := label_at(text, found.start(), found.end("label"), found[1])):
            continue
        if found["suffix"] and names_something_harmless(found["suffix"]):
            continue
        if span := _announced_value(text, found, label):
            position = span.end
            yield span


def _announced_value(text: str, found: re.Match[str], label: Label) -> Span | None:
    start, before = found.end(), text[max(0, found.start() - _REACH) : found.start()].rpartition("\n")[2]
    may_be_below = found["sign"] != "=" if found["sign"] else found["joiner"] or before.startswith(("#", "**"))
    if may_be_below and (below := _NEXT_LINE().match(text, start)):
        return _value_below(text, below.end(), label)
    if found["sign"]:
        span = _value_at(text, start, label, Tie.ALONE)
        # A media link opens one file and is usually pasted from a public page; a word after a sentence may be its end.
        if span and ("alt=media" in before or (found["prose"] and text[span.start : span.end].isalpha())):
            return span._replace(certain=False)
        return span
    if found["joiner"] or before.endswith("--"):
        is_quoted_password = label is Label.PASSWORD and text[start : start + 1] in "`\"'“「"
        return _value_at(text, start, label, Tie.ALONE if is_quoted_password else Tie.STATED)
    is_apart = text[start - 1].isspace() or not found[1].isascii()
    return _value_at(text, start, label, Tie.NEAR) if is_apart else None


def near_label(text: str, start: int, end: int) -> Iterator[Span]:
    """A generated value a few words after its label: `the new token for mail is now ...`."""
    found = _GENERATED().fullmatch(text[start:end].rstrip(".:"))
    if not found or _HASH_OR_ID().fullmatch(found.group()):
        return
    before = text[max(0, start - _REACH) : start].rpartition("\n")[2]
    if not (labelled := last_label(before)):
        return
    label, between = labelled
    if label is Label.PASSWORD_SHORT or names_something_harmless(between) or _ASIDE().search(between):
        return
    if span := judged(label, Tie.NEAR, found.group(), start):
        yield span._replace(certain=span.certain and label is not Label.KEY)


def in_tables(text: str) -> Iterator[Span]:
    """Values in a column whose header is a label."""
    for rule in _TABLE_RULE().finditer(text) if "|" in text else ():
        header = text[text.rfind("\n", 0, rule.start()) + 1 : rule.start()]
        labels = [_column_label(cell.group()) for cell in _cells(header)]
        start = rule.end() + 1
        while any(labels) and "|" in (row := _line_at(text, start)) and not _TABLE_RULE().match(text, start - 1):
            for label, cell in zip(labels, _cells(row), strict=False):
                content = cell.group().lstrip(" \t*")
                span = _value_at(content, 0, label, Tie.ALONE) if label else None
                # A column headed "Token" more often lists design tokens, such as gray-100.
                if span and (span.certain or label is Label.PASSWORD):
                    offset = start + cell.end() - len(content)
                    yield span._replace(start=offset + span.start, end=offset + span.end)
            start += len(row) + 1


def _cells(row: str) -> list[re.Match[str]]:
    return list(_CELL().finditer(row, len(row) - len(row.lstrip(" \t>"))))


def _column_label(header: str) -> Label | None:
    labelled = last_label(header) if len(header) <= _REACH else None
    return labelled[0] if labelled and not names_something_harmless(labelled[1]) else None


def _line_at(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start:end] if end >= 0 else text[start:]


def _value_below(text: str, start: int, label: Label) -> Span | None:
    """On a later line a value must stand by itself, and a mere word there is the next thing in the note."""
    span = _value_at(text, start, label, Tie.ALONE)
    if not span or text[span.end : span.end + _REACH].partition("\n")[0].strip("`\"', \t"):
        return None
    value = text[span.start : span.end]
    is_value = looks_random(value) or (label is Label.PASSWORD and is_mixed(value))
    return span if label is Label.PHRASE or (span.certain and is_value and "=" not in value[:-2]) else None


def _value_at(text: str, start: int, label: Label, firmest: Tie) -> Span | None:
    if label is Label.PHRASE:
        phrase = _PHRASE().match(text, start)
        return Span(*phrase.span(1), "recovery phrase") if phrase and firmest is not Tie.NEAR else None
    if quoted := _QUOTED().match(text, start):
        start, end = quoted.span(quoted.lastindex or 0)
        if scheme := _SCHEME().match(text, start, end):
            start = scheme.end()
        is_alone = True
    else:
        if scheme := _SCHEME().match(text, start):
            start = scheme.end()
        if not (bare := _BARE().match(text, start, start + _JUDGED)):
            return None
        start = bare.start(1)
        is_in_row = firmest is Tie.NEAR or "|" in text[max(0, start - _ROW) : start].rpartition("\n")[2]
        end = start + len(_trimmed(bare[1].partition("|")[0] if is_in_row else bare[1]))
        is_alone = bool(_ENDS_CLAUSE().match(text, end)) or text[start - 1 : start] == "="
    groups = _WORD_GROUPS().match(text, start) if label is Label.PASSWORD else None
    if groups and looks_random(groups.group().replace(groups[1], "")) and not is_example(groups.group()):
        return Span(*groups.span(), "password")
    tie = firmest if is_alone else min(firmest, Tie.STATED)
    span = judged(label, tie, text[start:end], start)
    if span and not quoted and end - start >= _JUDGED - 4 and (whole := _BARE().match(text, start)):
        return span._replace(end=start + max(end - start, len(_trimmed(whole[1]))))
    return span


def _trimmed(value: str) -> str:
    """A bare value without the punctuation and the further parameters that follow it."""
    if parameter := _NEXT_PARAMETER().search(value):
        value = value[: parameter.start()]
    closers = "".join(closer for opener, closer in ("()", "[]", "{}") if opener not in value)
    trimmed = value.rstrip(".,;:\\" + closers).removesuffix("**").rstrip(".,;:" + closers)
    return value if value.endswith(("...", "***")) else trimmed


@cache
def _announcement() -> re.Pattern[str]:
    """A label, the rest of its name, and whatever stands between that and a value."""
    joiners, qualifiers = (alternation(words("credentials", key)) for key in ("joiner", "qualifier"))
    return re.compile(
        rf"(?:{label_pattern().pattern})(?P<label>)"
        r"(?:(?:_[a-z\d]{1,12}){0,3}[*`]{0,2} ?[(（][^()（）\n]{1,40}[)）]"
        r"|(?P<suffix>(?:_[a-z\d]{1,12}+|\d){1,3})(?=\W{0,3}[:=])"
        rf"|(?P<prose> (?:{qualifiers})(?: [\w@.`-]{{1,30}}+){{0,5}}?(?=\*{{0,2}} ?[:：=][ *]| (?:{joiners}) )))?"
        r"[*_`\"'\]\\]{0,4}+[ \t]{0,40}+"
        rf"(?P<joiner>(?:{joiners})(?:(?<![a-z])|(?![a-z])) ?|[-–—](?= ))?"
        r"(?P<sign>:=|=>|->|:(?!:)|=(?!=)|[：＝→]|(?<!\\)\|(?!\|)|>(?=[^<\n]{1,200}</))?"
        r"(?:\*\*|__|[*_](?= ))?[ \t\u3000]{0,40}+(?:\*\*(?!\*))?"
    )
