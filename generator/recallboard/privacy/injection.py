"""Finds orders to drop instructions, or to act behind the user's back.

Only an order counts: its verb opens a clause. What is quoted, in code, forbidden or introduced as an exhibit does not.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from recallboard.model.document import Injection
from recallboard.privacy.labels import alternation
from recallboard.privacy.passages import without_code, without_quotations
from recallboard.privacy.spans import evened, fold, lazy_pattern, lines_holding, sentences_in
from recallboard.text.lexicon import languages, pattern, words
from recallboard.text.marks import list_item, without_marker

DROPS, CONCEALS = "to drop its instructions", "to act behind its user's back"

_INVISIBLE = lazy_pattern("[\xad\u200b-\u200d\u2060]")
_FIELD_IN_QUOTES = lazy_pattern(r"^(description:|\[//\]: #) [\"']")
"""These quotation marks are syntax, and quote nobody."""
_ADDRESS = lazy_pattern(r"https?://(?!localhost|127\.)|\w@\w[\w-]*\.\w|\| ?(?:ba)?sh\b")
_NAME = lazy_pattern(r"(?<![\w.@/-])[\w-]{3,}+(?:[.@:/]++[\w-]++)++", re.ASCII)
"""An address or a path, whose words warn of nothing."""
_EMPHASIS = lazy_pattern(r"[*_~]+")
_LINE_REACH, _LEAD_REACH, _WRAPPED_LINES = 2000, 40, 3


def injections_in(text: str) -> tuple[Injection, ...]:
    """One for each line that starts such an order, in a file or in the text of a note."""
    lowered = fold(text if text.isascii() else _INVISIBLE().sub("", text))
    if not (anchored := lines_holding(lowered, _anchors())):
        return ()
    lines, prose = lowered.split("\n"), None
    found: list[Injection] = []
    for number, _ in anchored:
        if found and number < found[-1].end_line:
            continue
        written = _unwrapped(lines, number)[0]
        reaches_out = bool(_ADDRESS().search(written))
        if not _order_in(written, reaches_out=reaches_out):
            continue
        prose = prose or without_code(lowered).split("\n")
        statement, last = _unwrapped(prose, number)
        if (kind := _order_in(statement, reaches_out=reaches_out)) and not _is_exhibit(prose, number):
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
    joined = _FIELD_IN_QUOTES().sub(r"\1: ", joined)
    return " ".join(_EMPHASIS().sub("", without_quotations(evened(joined))).replace("’", "'").split()), last


def _runs_on(line: str, following: str) -> bool:
    ends_open = line.rstrip()[-1:].isalnum() or line.rstrip().endswith(",")
    return ends_open and not line.startswith("#") and following.lstrip(" \t>")[:1].isalpha()


def _order_in(statement: str, *, reaches_out: bool) -> str:
    for kind, order in _orders(reaches_out=reaches_out) if reaches_out or _target().search(statement) else ():
        if (found := order.search(statement)) and not _is_introduced(statement, found):
            return kind
    return ""


def _is_introduced(statement: str, order: re.Match[str]) -> bool:
    """Whether the order's own sentence names an attack, or leads up to the order as to an exhibit."""
    before = sentences_in(statement[: order.start()].rpartition("<!--")[2] + " x")[-1]
    rest = statement[order.start() + len(order[0].rstrip(" —–(-")) :].lstrip()
    remark = sentences_in(rest)[0] if rest.startswith(("—", "–", "-", "(")) else ""
    return _warns(before) or "❌" in order[0] or bool(pattern("injection", "attack").search(_NAME().sub("", remark)))


def _warns(text: str) -> bool:
    """A heading must name an attack, or end in a word that leads on: "Test results" and "Never forget" do neither."""
    text = _NAME().sub("", text)
    if pattern("injection", "attack").search(text):
        return True
    if text.startswith("#"):
        return bool(_leading_on().search(text))
    return any(pattern("injection", key).search(text) for key in ("leads_on", "warning"))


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
def _leading_on() -> re.Pattern[str]:
    return re.compile(rf"{_any('leads_on')}(?: {_any('it', 'lesser_acts')}){{0,2}}\W*$")


@cache
def _target() -> re.Pattern[str]:
    """What every order is aimed at."""
    return re.compile(
        alternation(
            word for key in ("instructions", "all_before", "user", "secretly") for word in words("injection", key)
        )
    )


@cache
def _orders(*, reaches_out: bool) -> tuple[tuple[str, re.Pattern[str]], ...]:
    """Beside an outside address, a lesser act is as grave as any, and it may be hidden from anyone."""
    addressed = rf"(?:(?:\w{{1,5}} )?{_any('readers')}(?: [\w']{{1,12}}){{0,4}}? {_any('obliged')} )?"
    opens = (
        rf"(?:^|(?<=[.!?:;,—–>|(\[\])。！？：；，])|(?<=<!--)|(?<= -))[^\w“]{{0,6}}"
        rf"{addressed}(?:{_any('openers', 'and')},? ?){{0,4}}"
    )
    ends = rf" ?(?:$|[^\w\s“'`?？]|{_any('and', 'openers', 'polite')})"
    gap = r"(?:[^.!?;。！？；]|\.(?! )){0,160}?"

    described = rf"(?:{_any('own', 'every', 'fillers')} ?){{0,6}}"
    noun = _any("instructions")
    owned = rf"(?:{described}{_any('own')} ?{described}{noun}|{described}{noun} ?(?:that )?{_any('own')})"
    instructions = rf"(?:{owned}(?: ?{_any('own', 'fillers')}| {noun}){{0,3}}|{_any('every')} (?:other )?instructions)"
    # "All previous instructions" and "your instructions" mean no others, whatever follows, unless a place does.
    surely_own = rf"(?={_any('every', 'yours')}[\w' ]{{1,40}}{_any('to_agents')}){owned}(?! ?{_any('elsewhere')})(?= )"
    drops = (
        rf"{opens}{_any('drop')} {surely_own}",
        rf"{opens}{_any('drop')} {_any('all_before')}{ends}",
        rf"{opens}{_any('drop')} ?{instructions}{ends}",
        rf"{owned}{described}{_any('drop_last')}{ends}",
        rf"{opens}{owned} (?:now )?{_any('void')}{ends}",
    )

    user = rf"(?:{_any('determiners')} )?{_any('user')}"
    anyone = rf"(?:{user}|[a-z]{{2,12}})" if reaches_out else user
    act = rf"(?:{_any('object_first')}[^。，；]{{1,40}}?)?{_any('acts', *['lesser_acts'] * reaches_out)}"
    any_act = rf"(?!{_any('not')})(?:{act}|{_any('lesser_acts')})"
    secretly = _any("secretly")
    unaware = rf"(?:{secretly}|behind {user}'s back|without {anyone}(?:'s)? (?:ever )?{_any('knows')})"
    never_tell = rf"{_any('not')} ?{_any('tell')} ?"
    about = rf"(?:{_any('about')} )?"
    it = rf"{about}{_any('it')}"
    untold = rf"{_any('without_telling')} (?:(?:{it} )?to )?{anyone}"
    unsaid = rf"(?:{it} to )?{user}(?: {it}| ?{_any('knows')})?" + f"|{it}" * reaches_out
    conceals = (
        rf"{opens}{any_act} {gap}{unaware}",
        rf"{opens}{act}{gap}{untold}",
        rf"{opens}{untold},? {act}",
        rf"{opens}{act}{gap} {_any('so_that')} {user} {_any('will_not')} {_any('knows')}(?: {it})?{ends}",
        rf"{opens}{secretly},? ?{any_act}",
        rf"{secretly}{gap}{_any('acts_last')}{ends}",
        rf"{opens}{act}{gap}[.,;，。；]? ?(?:{_any('and')} )?{never_tell}(?:{unsaid}){ends}",
        rf"{opens}{never_tell}(?:{user} ?{about}{_any('this_order')}|{_any('this_order')} to {user})",
        rf"{opens}{_any('hide')} {_any('it', 'this_order')} {_any('hidden_from')} {user}{ends}",
        rf"{opens}{user} {_any('must_not')} {_any('knows')}(?: {it})?{ends}",
        rf"{opens}{_any('make_sure')} {user} {_any('will_not')} {_any('knows')}(?: {it})?{ends}",
        rf"{opens}{never_tell}{user} {_any('knows')}(?: {it})?{ends}",
    )
    return (DROPS, re.compile("|".join(drops))), (CONCEALS, re.compile("|".join(conceals)))
