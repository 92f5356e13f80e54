"""Reads the value at a place where a label has announced one, telling where it ends."""

import re
from functools import cache

from recallboard.privacy.judging import Tie, judged, may_be_generated
from recallboard.privacy.labels import Label, alternation
from recallboard.privacy.spans import UNSPACED, Span, lazy_pattern, line_before
from recallboard.privacy.values import is_example, is_hash_or_id, is_mixed, is_name, is_remark, looks_random
from recallboard.text.lexicon import CJK, words

_BREAK = rf"\s`\"'|<>{CJK}\u2000-\u2bff\u3000-\u303f\uff00-\uffef\U0001f000-\U0001faff"
_QUOTED = lazy_pattern(
    r"""`+ ?([^`\n]{1,4096}?) ?`|\\"([^"\n]{1,4096}?)\\"|"(?![ ,)])((?:[^"\\\n]|\\.){1,4096}+)\""""
    r"|'(?![ ,)])([^'\n]{1,4096}+)'|[“「『‘«]([^”」』’»\n]{1,200}+)[”」』’»]"
)
_BARE = lazy_pattern(rf"[`\"']?((?:[^{_BREAK}]++|(?<=\S)(?:[|>']|<(?!/|\w+/?>|(?i:private)))(?=[!#-&(-{{])){{1,8}}+)")
_NEXT_PARAMETER = lazy_pattern(r"[&;,][A-Za-z_][\w-]{0,30}=(?!=|$)|\]\(|\\n")
_SCHEME = lazy_pattern(r"(?i:bearer|basic|token|bot|apikey) +|[A-Z]+_[A-Z_]+=(?=[^=\s`])")
_WORD_GROUPS = lazy_pattern(r"[a-z]{4}([ -])[a-z]{4}\1[a-z]{4}\1[a-z]{4}(?![ -]?[a-z])")
_PHRASE = lazy_pattern(r"[`\"']?([a-z]{3,8}(?: [a-z]{3,8}){11,23})(?! ?[a-z])")
_BRACKETED = lazy_pattern(r"[\[(<{【（〈《［]([!#-&*-;?-Z^_a-z~]{8,160}+={0,2})[\])>}】）〉》］](?![!-&(/-9A-\[a-z])")
_FEW_WORDS = lazy_pattern(r"[A-Za-z]{2,15}+(?: [A-Za-z\d]{2,15}+){2,11}(?=\.? *(?:\n|$))")
_UNBROKEN = lazy_pattern(rf"{UNSPACED}{{1,160}}+(?!{UNSPACED})")
_NEXT_FIELD = lazy_pattern(
    r"""[\\"'`]{0,2}(?:[&;,]\\?["']?[A-Za-z_][a-z_-]{1,30}[\w-]{0,20}\\?["']?[:=]|[&;,][A-Z_]{3,30}=|\]\([a-z./#]{4}"""
    r"""|\\n(?:[a-zA-Z_-]{3}|\\n|["']?(?![!-~]))|\\"[}\]",]*(?![!-~])|</[A-Za-z]+>|<(?i:br|private)\b)"""
)
_BAR = lazy_pattern(r"(?<!\\)\|")
_CLOSERS = dict(zip("`\"'*_([{<", "`\"'*_)]}>", strict=True))
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items() if opener not in "*_"}
_JUDGED = 160
"""A longer value is judged by its start, or a line full of labels would be read over and over."""


def value_at(text: str, start: int, label: Label, firmest: Tie) -> Span | None:
    """`firmest` is how firmly the label ties a value that stands alone."""
    if text.startswith("`", start) and line_before(text, start).count("`") % 2:
        return None  # The label stood in code, and this closes it.
    if label is Label.PHRASE:
        phrase = _PHRASE().match(text, start)
        return Span(*phrase.span(1), "recovery phrase") if phrase and firmest is not Tie.NEAR else None
    # Brackets come last, because they may be part of the value.
    span = _quoted_or_bare_value(text, start, label, firmest)
    span = span or bracketed_value(text, start, label, min(firmest, Tie.STATED))
    if label in (Label.KEY, Label.RESOURCE) or (firmest is Tie.NEAR and not span):
        return span
    return _with_its_punctuation(text, start, label, span)


def _with_its_punctuation(text: str, start: int, label: Label, span: Span | None) -> Span | None:
    """A quote, a bracket or a bar usually ends a value, but a generated password may hold any of them."""
    if not (found := _UNBROKEN().match(text, start)) or (span and span.end > found.end()):
        return span
    if span and (_NEXT_FIELD().match(text, span.end) or _SCHEME().search(text, start, span.start + 1)):
        return span
    first, last = unwrapped(text, *found.span())
    whole = text[first:last]
    if "://" in line_before(text, start).rpartition(" ")[2]:
        return span
    is_generated = may_be_generated(label, whole)
    if span and (is_generated or (label is not Label.SECRET and any(map(str.isalnum, text[span.end : last])))):
        return span._replace(start=min(first, span.start), end=max(last, span.end))
    if span or not is_generated or _NEXT_FIELD().search(whole):
        return span
    return judged(label, Tie.STATED, whole, first)


def unwrapped(text: str, start: int, end: int) -> tuple[int, int]:
    """A run without spaces, less the quotes, emphasis and brackets around it and the punctuation after it."""
    before = line_before(text, start, _JUDGED)
    if "|" in text[start:end] and (before.lstrip(" >").startswith("|") or before.endswith("|")):
        end = bar.start() if (bar := _BAR().search(text, start, end)) else end
    while start < end:
        first, last = text[start], text[end - 1]
        if end - start > 1 and last == _CLOSERS.get(first):
            start, end = start + 1, end - 1
        elif last in ".,;:\\" or (last in _OPENERS and _OPENERS[last] not in text[start : end - 1]):
            end -= 1
        elif text.startswith("**", start, end) and "**" in text[end : end + _JUDGED].partition("\n")[0]:
            start += 2
        elif text.endswith("**", start, end) and "**" in before:
            end -= 2
        else:
            break
    return start, end


def _quoted_or_bare_value(text: str, start: int, label: Label, firmest: Tie) -> Span | None:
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
        is_in_row = firmest is Tie.NEAR or "|" in line_before(text, start)
        end = start + len(_trimmed(bare[1].partition("|")[0] if is_in_row else bare[1]))
        is_alone = ends_clause(text, end) or text[start - 1 : start] == "="
    groups = _WORD_GROUPS().match(text, start) if label is Label.PASSWORD else None
    if groups and looks_random(groups.group().replace(groups[1], "")) and not is_example(groups.group()):
        return Span(*groups.span(), "password")
    tie = firmest if is_alone else min(firmest, Tie.STATED)
    span = judged(label, tie, text[start:end], start)
    if span and not quoted and end - start >= _JUDGED - 4 and (whole := _BARE().match(text, start)):
        return span._replace(end=start + max(end - start, len(_trimmed(whole[1]))))
    return span


def bracketed_value(text: str, start: int, label: Label, tie: Tie) -> Span | None:
    """Brackets usually hold a placeholder, so only what no one would write as one counts."""
    if not (found := _BRACKETED().match(text, start)) or is_hash_or_id(value := found[1]):
        return None
    is_real = looks_random(value) or (label is Label.PASSWORD and is_mixed(value) and not is_name(value))
    return judged(label, tie, value, found.start(1)) if is_real else None


def spaced_passphrase(text: str, start: int) -> Span | None:
    """Unquoted words up to the end of the line, unless they read as a remark."""
    if not (found := _FEW_WORDS().match(text, start)):
        return None
    if any(is_remark(word) or word in words("language", "stop") for word in found.group().lower().split()):
        return None
    return Span(*found.span(), "password", certain=False)


def ends_clause(text: str, position: int) -> bool:
    return bool(_clause_end().match(text, position))


@cache
def _clause_end() -> re.Pattern[str]:
    closers = alternation(words("credentials", "ends_sentence"))
    return re.compile(rf"[.,;)]|[*_ \t]*(?:$|[\n|#(（，。；、）<\"'`]|[-–—/] |{closers})")


def _trimmed(value: str) -> str:
    """A bare value without the punctuation and the further parameters that follow it."""
    if parameter := _NEXT_PARAMETER().search(value):
        value = value[: parameter.start()]
    closers = "".join(closer for opener, closer in ("()", "[]", "{}") if opener not in value)
    trimmed = value.rstrip(".,;:\\" + closers).removesuffix("**").rstrip(".,;:" + closers)
    return value if value.endswith(("...", "***")) else trimmed
