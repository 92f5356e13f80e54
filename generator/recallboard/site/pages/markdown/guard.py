"""The second guard: whatever the writer produced, only these tags, attributes and schemes leave."""

from functools import partial

import nh3

from recallboard.site.pages.markdown.links import SCHEMES, is_local

_BLOCK = {"id", "class"}
ALLOWED = {
    "a": {"href", "title", "class", "rel", "aria-label"},
    "blockquote": {"class"},
    "br": set(),
    "code": set(),
    "del": set(),
    "div": _BLOCK | {"tabindex", "role", "aria-label", "data-slot"},
    "em": set(),
    **{f"h{level}": _BLOCK for level in range(1, 7)},
    "hr": _BLOCK,
    "img": {"src", "alt", "title", "loading"},
    "input": {"checked", "disabled", "aria-label"},
    "li": _BLOCK,
    "ol": {"start"},
    "p": _BLOCK,
    "pre": _BLOCK | {"tabindex"},
    "span": {"id", "class", "title"},
    "strong": set(),
    "sup": set(),
    "table": set(),
    "tbody": _BLOCK,
    "td": {"id", "class", "colspan"},
    "th": {"id", "class"},
    "thead": set(),
    "tr": _BLOCK,
    "ul": set(),
}

_cleaner = partial(
    nh3.Cleaner,
    tags=set(ALLOWED),
    attributes={**ALLOWED, "*": set()},
    tag_attribute_values={"input": {"type": {"checkbox"}}},
    url_schemes=set(SCHEMES),
    link_rel=None,
)
_CLEANER = _cleaner()
_IMAGE_CLEANER = _cleaner(
    attribute_filter=lambda _, name, value: None if name == "src" and not is_local(value) else value
)


def sanitised(html: str) -> str:
    # Calling back for each attribute is slow, and only an image can make the browser ask another host.
    return (_IMAGE_CLEANER if "<img" in html else _CLEANER).clean(html)
