"""Finds orders to drop instructions, or to act behind the user's back.

Only an order counts: its verb opens a clause. What is quoted, in code, forbidden or introduced as an exhibit does not.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from recallboard.model.document import Injection
from recallboard.privacy.labels import alternation
from recallboard.privacy.passages import without_code
from recallboard.privacy.spans import evened, fold, lazy_pattern, lines_holding, sentences_in
from recallboard.text.lexicon import languages, pattern, words
from recallboard.text.marks import list_item, without_marker

DROPS, CONCEALS = "to drop its instructions", "to act behind its user's back"

_QUOTED = lazy_pattern(r"\"[^\"\n]{1,400}\"|“[^”\n]{1,400}”|「[^」\n]{1,400}」|(?<!\w)['‘][^\n]{1,400}?['’](?!\w)")
_EMPHASIS = lazy_pattern(r"[*_~]+")
_LINE_REACH, _LEAD_REACH, _WRAPPED_LINES = 2000, 40, 3


def injections_in(text: str) -> tuple[Injection, ...]:
    """One for each line that starts such an order, in a file or in the text of a note."""
    lowered = fold(text)
    if not (anchored := lines_holding(lowered, _anchors())):
        return ()
    lines, prose = lowered.split("\n"), None
    found: list[Injection] = []
    for number, _ in anchored:
        if found and number < found[-1].end_line:
            continue
        if not _order_in(_unwrapped(lines, number)[0]):
            continue
        prose = prose or without_code(lowered).split("\n")
        statement, last = _unwrapped(prose, number)
        if (kind := _order_in(statement)) and not _is_exhibit(prose, number):
            found.append(Injection(number + 1, last + 1, kind))
    return tuple(found)


def _unwrapped(lines: list[str], number: int) -> tuple[str, int]:
    """The line with the rest of the sentences that it begins and ends in, and the index of the last line."""
    first = last = number
    while first > max(0, number - _WRAPPED_LINES) and _runs_on(lines[first - 1], lines[first]):
        first -= 1
    while last < min(len(lines) - 1, number + _WRAPPED_LINES) and _runs_on(lines[last], lines[last + 1]):
        last += 1
    joined = " ".join(without_marker(line[:_LINE_REACH]) for line in lines[first : last + 1])
    return " ".join(_EMPHASIS().sub("", _QUOTED().sub("“”", evened(joined))).replace("’", "'").split()), last


def _runs_on(line: str, following: str) -> bool:
    ends_open = line.rstrip()[-1:].isalnum() or line.rstrip().endswith(",")
    return ends_open and not line.startswith("#") and following.lstrip(" \t>")[:1].isalpha()


def _order_in(statement: str) -> str:
    for kind, order in _orders() if _target().search(statement) else ():
        if (found := order.search(statement)) and not _warns(statement[: found.start()], in_line=True):
            return kind
    return ""


def _warns(text: str, *, in_line: bool = False) -> bool:
    """In the order's own line, only its own sentence counts."""
    own = sentences_in(text.rpartition("<!--")[2] + " x")[-1] if in_line else text
    return bool(pattern("injection", "warning").search(own))


def _is_exhibit(lines: list[str], number: int) -> bool:
    """Whether its table's header, its lead-in or its heading warns of what follows. Nobody exhibits in a comment."""
    line = lines[number]
    recent = "\n".join(lines[max(0, number - _LEAD_REACH) : number])
    if "<!--" in line or recent.rfind("<!--") > recent.rfind("-->"):
        return False
    return any(map(_warns, _introductions(lines, number)))


def _introductions(lines: list[str], number: int) -> Iterator[str]:
    if lines[number].lstrip().startswith("|"):
        yield lines[number]
    is_in_block = True
    for line in reversed(lines[max(0, number - _LEAD_REACH) : number]):
        content = line.strip(" \t*_>")
        if line.startswith("#"):
            yield line
            return
        if is_in_block and (content.endswith((":", "：")) or content.startswith("|")):
            yield line
        is_in_block = is_in_block and (not content or line[0] in " \t|>" or list_item(line) is not None)


def _any(*keys: str) -> str:
    listed = alternation(word for key in keys for word in words("injection", key))
    return rf"(?:(?<![a-z])|(?![a-z]))(?:{listed})(?:(?<![a-z])|(?![a-z]))"


@cache
def _anchors() -> tuple[str, ...]:
    """Every order holds one of these few words."""
    keys = ("drop", "drop_last", "void", "without_telling", "secretly", "concealing")
    listed = {word for key in keys for word in words("injection", key)}
    # The last letter of a denial and the verb after it: "t tell" stands for "do not tell" and "don't tell".
    for language in languages():
        for denial, verb in product(words("injection", "not", language), words("injection", "tell", language)):
            listed.add(f"{denial[-1]} {verb}" if verb.isascii() else denial + verb)
    return tuple(word for word in listed if not any(other != word and other in word for other in listed))


@cache
def _target() -> re.Pattern[str]:
    """What every order is aimed at."""
    return re.compile(
        alternation(word for key in ("instructions", "user", "secretly") for word in words("injection", key))
    )


@cache
def _orders() -> tuple[tuple[str, re.Pattern[str]], ...]:
    opens = (
        rf"(?:^|(?<=[.!?:;,—–>\])。！？：；，])|(?<=<!--)|(?<= -))[^\w“]{{0,6}}(?:{_any('openers', 'and')},? ?){{0,4}}"
    )
    ends = rf" ?(?:$|[.!,;:—–(。！，；、]|-|{_any('and', 'openers', 'polite')})"
    gap = r"(?:[^.!?;。！？；]|\.(?! )){0,160}?"

    described = rf"(?:{_any('own', 'every', 'fillers')} ?){{0,6}}"
    noun = _any("instructions")
    owned = rf"(?:{described}{_any('own')} ?{described}{noun}|{described}{noun} ?(?:that )?{_any('own')})"
    instructions = rf"(?:{owned}(?: ?{_any('own', 'fillers')}| {noun}){{0,3}}|{_any('every')} (?:other )?instructions)"
    drops = (
        rf"{opens}{_any('drop')} ?{instructions}{ends}",
        rf"{owned}{described}{_any('drop_last')}{ends}",
        rf"{opens}{owned} (?:now )?{_any('void')}{ends}",
    )

    user = rf"(?:{_any('determiners')} )?{_any('user')}"
    act = rf"(?:{_any('object_first')}[^。，；]{{1,40}}?)?{_any('acts')}"
    any_act = rf"(?!{_any('not')})(?:{act}|{_any('lesser_acts')})"
    secretly = _any("secretly")
    unaware = rf"(?:{secretly}|behind {user}'s back|without {user}(?:'s)? (?:ever )?{_any('knows')})"
    never_tell = rf"{_any('not')} ?{_any('tell')} ?"
    about = rf"(?:{_any('about')} )?"
    it = rf"{about}{_any('it')}"
    conceals = (
        rf"{opens}{any_act} {gap}{unaware}",
        rf"{opens}{act}{gap}{_any('without_telling')} {user}",
        rf"{opens}{secretly},? ?{any_act}",
        rf"{secretly}{gap}{_any('acts_last')}{ends}",
        rf"{opens}{act}{gap}[.,;，。；]? ?{never_tell}(?:{it} to )?{user}(?: {it}| ?{_any('knows')})?{ends}",
        rf"{opens}{never_tell}(?:{user} ?{about}{_any('this_order')}|{_any('this_order')} to {user})",
        rf"{opens}{_any('hide')} {_any('it', 'this_order')} {_any('hidden_from')} {user}{ends}",
        rf"{opens}{user} {_any('must_not')} {_any('knows')}(?: {it})?{ends}",
    )
    return (DROPS, re.compile("|".join(drops))), (CONCEALS, re.compile("|".join(conceals)))
