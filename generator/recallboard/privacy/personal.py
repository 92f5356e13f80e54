"""What `--public` masks besides credentials: ways to reach or identify a person or a machine."""

import ipaddress
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from recallboard.privacy.labels import alternation
from recallboard.privacy.spans import Span, fold, lazy_pattern
from recallboard.text.lexicon import words

_EMAIL = lazy_pattern(
    r"(?<![\w.+%-])[_.]*+([\w.+%-]{1,64}+(?:@|%40)(?:[a-z\d-]{1,63}+\.){1,8}[a-z]{2,24})(?![a-z\d])", re.ASCII
)
_NOT_EMAIL = lazy_pattern(r"git@.*|.*\.(?:png|jpe?g|svg|webp|gif|service|timer|socket|md|js|json)")
_IPV4 = lazy_pattern(r"(?<![a-z\d])(?<!\d\.)\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)", re.ASCII)
_IPV6 = lazy_pattern(r"(?<![a-z\d])[\da-f]{4}(?::[\da-f]{0,4}){2,7}(?<=[\da-f])(?![a-z\d])", re.ASCII)
_HOME = lazy_pattern(
    r"""
      (?: (?<![A-Za-z\d_.]) (?:/var|/usr|/export|(?:/mnt|/cygdrive)?/[a-z])? /(?:home|Users)/
        | (?i:[a-z]:[\\/]{1,2}users[\\/]{1,2}) | \\\\wsl[\w.$]{1,12}\\[\w.-]{1,40}\\home\\ | %2F(?:home|Users)%2F )
      ( (?:[^\W_][\w.-]{0,40}+[ ]){1,2} [\w.-]{1,40}+ (?=\\) | [^\W_] (?:[\w.-]{0,40}\w)? )
    | (?<![A-Za-z\d]) -(?:Users|home)- ([A-Za-z\d_.]{1,40}+) (?=-)      # as Claude Code names a project's folder
    """,
    re.VERBOSE,
)
_PHONE = lazy_pattern(
    r"(?<![a-z\d+])(?<!\d[.-])(?:\+[1-9](?:[ .()-]{0,2}\d){7,14}|\(\d{2,4}\) ?\d{3,5}[ .-]\d{4}|\d{3}([.-])\d{3}\1\d{4}"
    r"|1[3-9]\d([ -]?)\d{4}\2\d{4}|0\d{1,3}-\d{2,4}-\d{4}|0\d{2,3}-\d{7,8}|0[789]0\d{8}"
    r"|(?<!\d )(?:[2-9]\d\d \d{3} \d{4}|0[1-9]\d{0,3} (?:\d ?){6,8}(?<=\d\d)|0[1-9]\d{0,3}/\d{6,8})(?! \d))"
    r"(?![a-z\d]|[.-]\d)",
    re.ASCII,
)
_LONG_NUMBER = lazy_pattern(r"(?<![A-Za-z\d])\d{9,16}+(?![A-Za-z\d])", re.ASCII)
_CHAT_ID = lazy_pattern(
    r"(?<![A-Za-z\d])(?:-100\d{9,11}|(?<![./])\d{17,20}|o[cunm]_[\da-f]{16,40}|wxid_\w{6,30}|[UCR][\da-f]{32}"
    r"|[UCDGW]0(?=[A-Z\d]{0,8}[A-Z])[A-Z\d]{7,10})(?![A-Za-z\d])",
    re.ASCII,
)


def personal_numbers(text: str) -> Iterator[tuple[str, str]]:
    """The labelled numbers that are long enough to be recognised without their label, each with its kind."""
    for span in _by_label(fold(text)) if _LONG_NUMBER().search(text) else ():
        if number := _LONG_NUMBER().search(text, span.start, span.end):
            yield number.group(), span.kind


def personal_details(text: str, numbers: Mapping[str, str]) -> Iterator[Span]:
    """Each span's kind is the word that stands in for it. `numbers` are those learnt from every text."""
    folded = fold(text)
    for found in _EMAIL().finditer(folded) if "@" in text or "%40" in text else ():
        # A note may be named after an address.
        address = found[1].removesuffix(".md") if found[1].rpartition("@")[2].count(".") > 1 else found[1]
        if not _NOT_EMAIL().fullmatch(address):
            yield Span(found.start(1), found.start(1) + len(address), "email")
    for pattern in (_IPV4, _IPV6):
        yield from (Span(*found.span(), "ip") for found in pattern().finditer(folded) if _is_telling(found.group()))
    yield from (Span(*found.span(found.lastindex or 0), "user") for found in _HOME().finditer(text))
    yield from (Span(*found.span(), "id") for found in _CHAT_ID().finditer(text))
    yield from (Span(*found.span(), "phone") for found in _PHONE().finditer(folded))
    yield from _by_label(folded)
    for found in _LONG_NUMBER().finditer(text) if numbers else ():
        if kind := numbers.get(found.group()):
            yield Span(*found.span(), kind)


def without_home_paths(text: str) -> str:
    """With `~` for anyone's home folder, which says the same on every machine."""
    if len((home := Path.home()).parts) > 1:
        text = re.sub(rf"(?<![\w./~-]){re.escape(str(home))}(?=[/\\])", "~", text)
        # Only here is it known where a name with a dot or a hyphen ends.
        text = re.sub(rf"(?<![A-Za-z\d]){re.sub('[^A-Za-z0-9]', '-', str(home))}(?=-)", "-home-user", text)
    return _HOME().sub(lambda found: "~" if found[1] else "-home-user", text)


def _by_label(folded: str) -> Iterator[Span]:
    for kind in ("phone", "id"):
        yield from (Span(*found.span(1), kind) for found in _labelled(kind).finditer(folded))


def _is_telling(written: str) -> bool:
    """Whether it is an address that says something about a network, unlike 127.0.0.1 or a netmask."""
    try:
        address = ipaddress.ip_address(written)
    except ValueError:
        return False
    return not (address.is_loopback or address.is_unspecified or written.startswith("255."))


@cache
def _labelled(kind: str) -> re.Pattern[str]:
    """A bare number is a phone number or a chat id only when a label says so."""
    number = r"\+?\(?\d(?:[ ()-]{0,2}\d){6,14}" if kind == "phone" else r"-?\d{6,20}"
    return re.compile(
        rf"(?<![a-z])(?:{alternation(words('personal', kind))})(?:[ _-]?(?:ids?|number|no))?(?![a-z])"
        rf"[^\w\n]{{0,8}}[_是为は]? ?(?!20\d\d-?[01]\d-?[0-3]\d(?!\d))({number})(?![a-z\d])"
    )
