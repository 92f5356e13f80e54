"""Credentials that share a sentence with a label, or follow an account, with nothing firmer to tie them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from recallboard.privacy.announced import ends_clause, unwrapped
from recallboard.privacy.judging import Tie, judged
from recallboard.privacy.labels import Label, Labelled, alternation, last_label, names_something_harmless
from recallboard.privacy.looks import Look, look_of
from recallboard.privacy.spans import UNSPACED, Span, lazy_pattern, line_before, sentences_in
from recallboard.privacy.tables import is_in_header
from recallboard.privacy.values import (
    is_hash_or_id,
    is_mixed,
    is_name,
    is_pointer,
    is_scrambled,
    is_surely_scrambled,
    is_textbook,
    looks_random,
    reads_as_remark,
)
from recallboard.text.lexicon import words
from recallboard.text.marks import LIST_MARKER

_GENERATED = lazy_pattern(r"[A-Za-z\d][\w+/.~-]{18,}[A-Za-z\d]={0,2}", re.ASCII)
_ASIDE = lazy_pattern(r"[.,;] |[。，；]|[(（][^)）]*$")
_RUN = lazy_pattern(rf"(?<!{UNSPACED}){UNSPACED}{{4,160}}+(?!{UNSPACED})")
_RUN_WITH_DIGIT = lazy_pattern(rf"(?<!{UNSPACED})(?=[!-/:-~]*+\d){UNSPACED}{{8,160}}+(?!{UNSPACED})")
_NEXT_WORD = lazy_pattern(r" [a-z]{1,12}")
_IN_NAME = lazy_pattern(r"[a-z\d/]")
_SIGN = lazy_pattern(r"\w{0,24}[:=]")
_PIECE = lazy_pattern(r"""[^\s=,:;|"'`()<>]{6,}+""")
_ITEM_VALUE = lazy_pattern(r"(?:[:：,，|]| /)[ *`]*$")
_PAIR = lazy_pattern(r"[:：|][* ]+`?[\w.@+-]{2,60}+`?(?: / |, |:)([!-~]{6,40}+)(?= *(?:[|\n(]|$))")
_NEW_BLOCK = lazy_pattern(rf"\n[ \t]*+(?:[>#|\n]|{LIST_MARKER} |\*\*)")
# A paragraph may be wrapped; a list that a label introduces belongs to it.
_REST_OF_BLOCK = lazy_pattern(rf"[^\n]*+(?:\n[ \t]*+(?![>#|]|{LIST_MARKER} |\*\*)[^\n]++)*+")
_LIST = lazy_pattern(rf"\n{{1,2}}(?:[ \t]*+(?:\||{LIST_MARKER} |\*\*)[^\n]*+\n?)++")
_LABEL_REACH, _SENTENCE_REACH, _LIST_REACH = 60, 200, 2000


def near_label(text: str, start: int, end: int) -> Iterator[Span]:
    """A generated value a few words after its label: `the new token for mail is now ...`."""
    found = _GENERATED().fullmatch(text[start:end].rstrip(".:"))
    if not found or is_hash_or_id(found.group()):
        return
    before = line_before(text, start, _LABEL_REACH)
    if not (labelled := last_label(before)):
        return
    label, between = labelled
    if label is Label.PASSWORD_SHORT or names_something_harmless(between) or _ASIDE().search(between):
        return
    if span := judged(label, Tie.NEAR, found.group(), start):
        yield span._replace(certain=span.certain and label is not Label.KEY and not between.endswith("%"))


def in_sentences(text: str, folded: str, labels: Iterable[Labelled]) -> Iterator[Span]:
    """The less a value looks like a password, the more firmly the sentence must lead from the label to it."""
    searched = dict.fromkeys((Label.PASSWORD, Label.PASSWORD_SHORT, Label.SECRET), 0)
    for found in labels:
        if found.label not in searched:
            continue
        first, last = _surroundings(text, found)
        # A line full of labels is read once, but for the few words that follow each.
        first = max(first, min(searched[found.label], found.end))
        if last <= searched[found.label]:
            last = min(last, found.end + _LABEL_REACH)
        searched[found.label] = max(searched[found.label], last)
        runs = _RUN() if found.label is Label.PASSWORD else _RUN_WITH_DIGIT()
        for run in runs.finditer(text, first, last + _SENTENCE_REACH):
            if run.start() >= last:
                break
            yield from _in_run(text, folded, found, *run.span())


def after_accounts(text: str, folded: str) -> Iterator[Span]:
    """`ana@ferry.example / ...`, `creds: ana:...`, `logged in as admin with ...`"""
    position = 0
    while found := _account().search(folded, position):
        position = found.end()
        if found.group()[0].isalpha() and _IN_NAME().match(folded[found.start() - 1 : found.start()]):
            continue
        if found[0].removesuffix("s") in words("credentials", "login"):
            yield from _listed_logins(text, found)
        named = _after_named_account().match(folded, position)
        for pair in (_after_account().match(folded, position), named):
            if not pair:
                continue
            start, end = unwrapped(text, *pair.span("value"))
            if (value := text[start:end]).isalpha():
                continue
            is_pair = pair["link"].strip("`* ") in ("/", ":")
            look = look_of(value)
            is_tied = is_pair or (pair is named and bool(pair["link"].strip()) and ends_clause(text, end))
            if look is Look.UNMISTAKABLE or (is_tied and look is Look.CHOSEN and len(value) < 20):
                yield Span(start, end, "password", is_pair and look is Look.UNMISTAKABLE and not is_textbook(value))


def _listed_logins(text: str, found: re.Match[str]) -> Iterator[Span]:
    """Pairs of account and password in the list or table that a word such as "Logins" heads."""
    end = text.find("\n", found.end(), found.end() + _LABEL_REACH)
    is_head = end >= 0 and (_leads_list(text, found.start(), end) or is_in_header(text, found.end()))
    if is_head and (listed := _LIST().match(text, end, end + _LIST_REACH)):
        for pair in _PAIR().finditer(text, *listed.span()):
            start, end = unwrapped(text, *pair.span(1))
            if not text[start:end].isalpha() and look_of(text[start:end]) >= Look.CHOSEN:
                yield Span(start, end, "password", certain=False)


def _leads_list(text: str, start: int, end: int) -> bool:
    """Whether the words at `start` are in a heading, or in a line that has a colon just before `end`."""
    return line_before(text, start, _SENTENCE_REACH).startswith("#") or text[start:end].rstrip("* ").endswith(
        (":", "：")
    )


def _surroundings(text: str, found: Labelled) -> tuple[int, int]:
    rest = _REST_OF_BLOCK().match(text, found.end, found.end + _SENTENCE_REACH)
    last = rest.end() if rest else found.end
    if _leads_list(text, found.start, last) and (listed := _LIST().match(text, last, last + _LIST_REACH)):
        last = listed.end()
    return found.start - len(line_before(text, found.start, _SENTENCE_REACH)), last


def _in_run(text: str, folded: str, found: Labelled, start: int, end: int) -> Iterator[Span]:
    """The run is the value, or else code or a row of values that holds it: `value="..."`, `nas,ana,...`."""
    is_apart = start >= found.end or end <= found.start
    if not is_apart and (sign := _SIGN().match(text, found.end, end)) and is_surely_scrambled(text[sign.end() : end]):
        start, is_apart = sign.end(), True
    if is_apart and (span := _in_sentence(text, folded, found, *unwrapped(text, start, end))):
        yield span
    elif found.label is not Label.SECRET and end > found.end and "://" not in text[start:end]:
        for piece in _PIECE().finditer(text, max(start, found.end), end):
            if piece.start() > found.end and not piece[0].isalpha() and look_of(piece[0]) >= Look.CHOSEN:
                span = _in_sentence(text, folded, found, *piece.span())
                yield from [span._replace(certain=False)] if span else ()


def _ends_item(text: str, start: int, end: int) -> bool:
    """As the value does in `- NAS: ana, ...`."""
    return bool(_ITEM_VALUE().search(line_before(text, start, _LABEL_REACH))) and ends_clause(text, end)


def _in_sentence(text: str, folded: str, found: Labelled, start: int, end: int) -> Span | None:
    value, label = text[start:end], found.label
    if value.isalpha() and (label is not Label.PASSWORD or start < found.end) and (value.islower() or value.istitle()):
        return None
    look = look_of(value)
    if not look and not (label is Label.PASSWORD and is_scrambled(value)):
        return None
    between = folded[found.end : start] if start >= found.end else folded[end : found.start]
    is_same_sentence = not _NEW_BLOCK().search(between) and len(sentences_in(f"x{between}x")) == 1
    lead, is_below, _ = between.partition("\n")
    is_heading = is_below and not lead.strip("* ") and line_before(text, found.start).startswith("#")
    is_listed = start >= found.end and (is_heading or lead.strip("* ") in (":", "："))
    is_linked = start >= found.end and is_same_sentence and bool(_link().search(between[-_LABEL_REACH:]))
    if not look:
        return Span(start, end, "password", certain=False) if is_linked and not is_pointer(value) else None
    if names_something_harmless(between[-_LABEL_REACH:].rpartition(",")[2]) and look < Look.UNMISTAKABLE:
        return None
    if label is Label.SECRET:
        is_key = look is Look.UNMISTAKABLE or (len(value) >= 20 and looks_random(value) and not is_name(value))
        is_tied = _ends_item(text, start, end) if is_listed else is_linked and len(between.split()) == 1
        is_key = is_key or (look is Look.CHOSEN and is_tied and not is_name(value))
        return Span(start, end, "token or key", certain=False) if is_key and (is_same_sentence or is_listed) else None
    if look is Look.MIXED and len(value) >= 12 and value.isalnum() and is_mixed(value.rstrip("0123456789")):
        look = Look.CHOSEN
    if look is Look.WORD:
        is_one = label is Label.PASSWORD and _is_stated_word(text, folded, found, start, end)
    elif label is Label.PASSWORD_SHORT:
        is_led_to = is_linked or (start > found.end and not between.strip(" `\"'"))
        is_one = (look is Look.UNMISTAKABLE and is_same_sentence) or (look is Look.CHOSEN and is_led_to)
    else:
        is_one = look >= Look.CHOSEN or (
            start >= found.end and is_same_sentence and (is_linked or not (is_name(value) or "," in between))
        )
    certain = label is Label.PASSWORD and is_linked and look >= Look.CHOSEN and not is_textbook(value)
    return Span(start, end, "password", certain) if is_one else None


def _is_stated_word(text: str, folded: str, found: Labelled, start: int, end: int) -> bool:
    """A plain word or number counts only where the sentence says that it is the password."""
    value, between = text[start:end], folded[found.end : start]
    if start < found.end or len(between) > _LABEL_REACH or _ASIDE().search(between) or "\n" in between:
        return False
    before = line_before(folded, found.start, _LABEL_REACH)
    is_quoted = text[start - 1] in "`\"'“「" and text[end : end + 1] in "`\"'”」"
    is_changed = bool(_listed("changes").search(before + between) and _ending("becomes").search(between))
    if value.isdigit() or is_quoted:
        return is_changed or bool(_ending("joiner").search(between))
    if len(value) < 6 or not value.islower() or reads_as_remark(value) or value in words("language", "stop"):
        return False
    if not between.strip():
        # After another script, or after the account, a bare word is no part of the sentence.
        return ends_clause(text, end) and (not text[found.end - 1].isascii() or bool(_account_before().search(before)))
    # A word with an object after it is a verb: "set the password to protect the router".
    is_last = ends_clause(text, end) or (is_changed and ends_clause(text, _next_word_end(text, end)))
    return is_last and (is_changed or bool(_ending("joiner").search(between)))


def _next_word_end(text: str, position: int) -> int:
    found = _NEXT_WORD().match(text, position)
    return found.end() if found else position


def _whole_words(*keys: str) -> str:
    listed = alternation(word for key in keys for word in words("credentials", key))
    return rf"(?:(?<![a-z])|(?![a-z]))(?:{listed})(?:(?<![a-z])|(?![a-z]))"


@cache
def _listed(key: str) -> re.Pattern[str]:
    return re.compile(_whole_words(key))


@cache
def _ending(key: str) -> re.Pattern[str]:
    return re.compile(rf"{_whole_words(key)}[ :：*`\"'“「]*$")


@cache
def _link() -> re.Pattern[str]:
    """What leads straight to a value."""
    return re.compile(rf"(?:{_whole_words('joiner', 'becomes')}|[:：=→]|->)[ *`\"'“「]*$")


@cache
def _account() -> re.Pattern[str]:
    """An address, a word for an account, or an account that every system has."""
    names = alternation(word for key in ("login", "account", "usual_accounts") for word in words("credentials", key))
    return re.compile(rf"@(?!\d++[^.a-z])[a-z\d][a-z\d.-]{{1,80}}+|(?:{names})s?(?![a-z])")


@cache
def _account_before() -> re.Pattern[str]:
    return re.compile(rf"{_whole_words('login', 'account')}[^\w\n]{{1,4}}[\w.@+-]{{2,60}}\W{{1,4}}(?:\w{{2,4}} )?$")


@cache
def _after_account() -> re.Pattern[str]:
    link = rf"[`*]{{0,2}}(?: ?[/:|,，：–—→] ?| - | (?:{_whole_words('with')} )?)"
    return re.compile(rf"(?P<link>{link})(?P<value>[!-~]{{6,160}}+)(?![!-~])")


@cache
def _after_named_account() -> re.Pattern[str]:
    fillers = rf"(?:(?:[a-z]{{2,3}}|{_whole_words('with')}) ){{0,2}}?"
    return re.compile(rf"[*:： ]{{1,6}}{fillers}`?[\w.@+-]{{2,60}}+{_after_account().pattern}")
