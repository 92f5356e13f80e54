"""Long lists. Each row is written once, and `dashboard.js` pages, sorts and filters them."""

import html
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from itertools import accumulate
from typing import Generic, TypeVar

from markupsafe import Markup

from recallboard.site.pages.addresses import Section, relative
from recallboard.site.pages.packing import packed_script
from recallboard.site.pages.plan import Plan, Values, encode

_MOST_OPTIONS = 200
_REDIRECT = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="robots" content="noindex">'
    '<meta http-equiv="refresh" content="0; url={0}"><title>Moved</title><a href="{0}">Go to the list</a>\n'
)

Item = TypeVar("Item")


@dataclass(frozen=True)
class Facet(Generic[Item]):
    """Something to filter by. Its name is its parameter in the URL."""

    name: str
    values: Callable[[Item], Iterable[str]]
    label: Callable[[str], str] = str
    per_member: bool = False
    """In a row that stands for several things, there is one value for each of them."""


@dataclass(frozen=True)
class Order(Generic[Item]):
    """A way to sort. Items whose key is None come last."""

    name: str
    key: Callable[[Item], int | str | date | None]
    descending: bool = False


@dataclass(frozen=True)
class Filter:
    """A facet as the reader meets it."""

    name: str
    options: list[tuple[str, str]]
    """Its commonest values, with their labels."""
    narrows: bool
    """If every item has the same values, it is shown only when a link sets it."""
    per_member: bool


@dataclass(eq=False)
class Listing(Generic[Item]):
    url: str
    row: str
    """The template in `rows/` whose `row` macro shows one item."""
    items: Sequence[Item]
    given_order: str
    """What the reader calls the order that the items come in."""
    facets: Sequence[Facet[Item]] = ()
    orders: Sequence[Order[Item]] = ()
    page_size: int = 50
    members: Callable[[Item], int] = lambda _: 1
    """How many things a row stands for. Every count that the list shows is of these."""
    group: Callable[[Item], str] | None = None
    """A heading that stands above each run of rows, while they are in the given order."""
    rows_in_page: int = 1000
    """Further rows go into a script that is loaded when a reader needs them."""
    was_paged: bool = True
    """Release 0.1 gave each further page of it an address, which now leads to that page of the list."""
    old_page_size: int | None = None
    """How many things those pages held, if not `page_size`."""

    @cached_property
    def total(self) -> int:
        return sum(self._members)

    @property
    def rows_url(self) -> str | None:
        return self._sibling("rows.js") if len(self.items) > self.rows_in_page else None

    @cached_property
    def filters(self) -> list[Filter]:
        return [self._filter(facet, values) for facet, values in zip(self.facets, self._values, strict=True)]

    def add_to(self, plan: Plan, title: str, section: Section, template: str, values: Values = dict) -> None:
        def page_values() -> Mapping[str, object]:
            rows = Markup(self._rows(plan, range(len(self.items))[: self.rows_in_page]))
            return {"listing": self, "page_number": 1, "rows": rows, **values()}

        plan.add(self.url, title, section, template, page_values)
        if self.rows_url:
            plan.files[self.rows_url] = partial(self._script, plan)
        size = self.old_page_size or self.page_size
        for number in range(2, math.ceil(self.total / size) + 1) if self.was_paged else ():
            page = bisect_right(self._ends, (number - 1) * size) // self.page_size + 1
            target = html.escape(relative("", f"{self.url.rpartition('/')[2]}?page={page}"))
            plan.files[self._sibling(f"{number}.html")] = partial(encode, _REDIRECT.format(target))

    def _sibling(self, ending: str) -> str:
        """No slug holds `_`, so this never takes a document's address."""
        return f"{self.url.removesuffix('.html')}_{ending}"

    @cached_property
    def _members(self) -> list[int]:
        return list(map(self.members, self.items))

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(self._members))

    @cached_property
    def _values(self) -> list[list[list[str]]]:
        """By facet, then by item. Where the members of a row agree, their value stands once."""
        found = ([list(facet.values(item)) for item in self.items] for facet in self.facets)
        return [[own[:1] if own[1:] and len(set(own)) == 1 else own for own in values] for values in found]

    def _filter(self, facet: Facet[Item], values: list[list[str]]) -> Filter:
        counts = Counter[str]()
        for own, members in zip(values, self._members, strict=True):
            is_split = facet.per_member and len(own) > 1
            for value in own if is_split else set(own):
                counts[value] += 1 if is_split else members
        commonest = sorted(counts, key=lambda value: (-counts[value], value))[:_MOST_OPTIONS]
        options = [(value, f"{facet.label(value)} ({counts[value]:,})") for value in sorted(commonest)]
        return Filter(facet.name, options, any(count < self.total for count in counts.values()), facet.per_member)

    def _script(self, plan: Plan) -> bytes:
        """A script, since a page opened from file:// may load scripts but not fetch data."""
        rows = self._rows(plan, range(self.rows_in_page, len(self.items)))
        return packed_script(b"window.recallboardRows = {version: 3, html: ", encode(rows), b"};\n")

    def _rows(self, plan: Plan, positions: range) -> str:
        row = plan.macro(f"rows/{self.row}.html", "row", self.url)
        return "".join([f"<li{self._attributes(at)}>{row(self.items[at])}</li>\n" for at in positions])

    def _attributes(self, position: int) -> str:
        """`data-keys` has a line for each facet and then each order, with tabs between a facet's values."""
        item, members = self.items[position], self._members[position]
        keys = ["\t".join(values[position]) for values in self._values]
        keys += ["" if (key := order.key(item)) is None else str(key) for order in self.orders]
        lines = html.escape("\n".join([key.replace("\n", " ") for key in keys]))
        return (
            f' data-keys="{lines}"'
            + (f' data-n="{members}"' if members != 1 else "")
            + (f' data-group="{html.escape(self.group(item))}"' if self.group else "")
            + (' class="later"' if position == self.page_size else "")
        )
