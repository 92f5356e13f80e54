"""Link targets: which may be followed, which hide in plain text, and where a fragment leads."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from html import escape
from urllib.parse import quote, unquote

from recallboard.memo import per_object
from recallboard.model.document import Document, Link

Resolver = Callable[[Link], str | None]
"""Gives the address of a local link or image, relative to the page, or None to show it as text."""

SCHEMES = frozenset({"http", "https", "mailto"})

_SCHEME = re.compile(r"([a-z][a-z\d+.-]*):", re.IGNORECASE | re.ASCII)
_WEB = re.compile(r"https?://[^\s/?#]|mailto:\S", re.IGNORECASE)
_LINE_FRAGMENT = re.compile(r"L(\d{1,9})(?:C\d+)?(?:-L?\d+(?:C\d+)?)?")
_NOT_IN_SLUG = re.compile(r"[^\w -]")
_MASKED = re.compile("[•‹]")
_ENDS_ADDRESS = r"\s<>\"`\xa0\u2000-\u2021\u2023-\u2038\u203b-\u2bff\u3000-\u303f\uff00-\uffef\U0001f000-\U0001faff"
_BARE = re.compile(
    rf"(?<![a-z\d])(?:https?://|www\.)[a-z\d][a-z\d.:@_•-]*(?:[/?#][^{_ENDS_ADDRESS}]*)?"
    r"|(?<![a-z\d._+/:-])[a-z\d._+-]{1,64}+@(?:[a-z\d-]{1,63}+\.){1,8}[a-z]{2,24}(?![a-z\d_-]|:\S)",
    re.IGNORECASE | re.ASCII,
)


def is_local(target: str) -> bool:
    return not (_SCHEME.match(target) or target.startswith("//"))


@lru_cache(maxsize=1024)
def web_address(target: str) -> str | None:
    """A target that leaves the site, as it may stand in an `href`. One with a masked part leads nowhere."""
    address = f"https:{target}" if target.startswith("//") else target
    if not _WEB.match(address) or _MASKED.search(address):
        return None
    return quote(address, safe="%/:?#@!$&'()*+,;=~[]", errors="replace")


def heading_anchor(text: str) -> str:
    """GitHub's slug, behind a prefix that keeps it apart from the ids of the page around it."""
    return "h-" + _NOT_IN_SLUG.sub("", text.strip().lower()).replace(" ", "-")


def fragment_anchor(fragment: str) -> str:
    """The id that a link's fragment means: `L4-L9`, `some-heading`, or a wiki link's `Some heading`."""
    fragment = unquote(fragment.removeprefix("#"))
    lines = _LINE_FRAGMENT.fullmatch(fragment)
    return f"L{int(lines[1])}" if lines else heading_anchor(fragment)


@per_object
def heading_lines(document: Document) -> dict[str, int]:
    """By anchor. A note's headings have no ids of their own: a link to one leads to its line."""
    taken = Counter[str]()
    return {unique(heading_anchor(heading.text), taken): heading.line for heading in document.headings}


def unique(anchor: str, taken: Counter[str]) -> str:
    """Numbered as on GitHub where it is taken. `taken` counts how often each was asked for."""
    free = anchor
    while free in taken:
        free = f"{anchor}-{taken[anchor]}"
        taken[anchor] += 1
    taken[free] += 1
    return free


def with_links(text: str) -> str:
    """Escaped text in which web and e-mail addresses are links. An address ends at CJK punctuation."""
    parts, position = [], 0
    for found in _BARE.finditer(text) if "://" in text or "www." in text or "@" in text else ():
        written = _without_closing_punctuation(found.group())
        lead = "" if "://" in written[:8] else "http://" if written[:4].lower() == "www." else "mailto:"
        if address := web_address(lead + written):
            parts.append(escape(text[position : found.start()], quote=False))
            parts.append(f'<a href="{escape(address)}" rel="noreferrer nofollow">{escape(written, quote=False)}</a>')
            position = found.start() + len(written)
    return "".join([*parts, escape(text[position:], quote=False)])


def _without_closing_punctuation(address: str) -> str:
    unopened = {closer: address.count(closer) - address.count(opener) for opener, closer in ("()", "[]")}
    end = len(address)
    while (last := address[end - 1]) in "?!.,:;*_~'" or unopened.get(last, 0) > 0:
        unopened[last] = unopened.get(last, 0) - 1
        end -= 1
    return address[:end]
