"""Long lists: static pages for every reader, and one file of all rows for sorting and filtering across them."""

import html
import json
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial
from typing import Generic, TypeVar

from markupsafe import Markup

from recallboard.site.pages.addresses import Section
from recallboard.site.pages.plan import Plan, Values, encode

_MOST_OPTIONS = 200
_MOST_KEPT_ROWS = 30_000

Item = TypeVar("Item")
Rendered = dict[int, bytes]
"""Rows by the `id` of their item. UTF-8 takes less memory than text with one wide character in it."""


@dataclass(frozen=True)
class Facet(Generic[Item]):
    """Something to filter by. Its name is its parameter in the URL."""

    name: str
    values: Callable[[Item], Iterable[str]]
    label: Callable[[str], str] = str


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
    rendered: Rendered = field(default_factory=dict)
    """Lists at one depth with the same row, facets and orders may share this."""

    @property
    def page_count(self) -> int:
        return max(1, math.ceil(len(self.items) / self.page_size))

    @property
    def rows_url(self) -> str:
        return self.url.removesuffix(".html") + "_rows.js"

    @cached_property
    def filters(self) -> list[Filter]:
        return [self._filter(facet) for facet in self.facets]

    def page_url(self, number: int) -> str:
        """No slug holds `_`, so a further page never takes a document's address."""
        return self.url if number == 1 else f"{self.url.removesuffix('.html')}_{number}.html"

    def nearby(self, number: int) -> list[int]:
        """The pages that the pager on this one links to."""
        wanted = {1, self.page_count, *range(number - 2, number + 3)}
        return sorted(page for page in wanted if 1 <= page <= self.page_count)

    def add_to(self, plan: Plan, title: str, section: Section, template: str, values: Values = dict) -> None:
        def page_values(number: int) -> Mapping[str, object]:
            return {"listing": self, "page_number": number, "rows": self._rows(plan, number), **values()}

        for number in range(1, self.page_count + 1):
            plan.add(self.page_url(number), title, section, template, partial(page_values, number))
        if self.page_count > 1:
            plan.files[self.rows_url] = partial(self._script, plan)

    def _filter(self, facet: Facet[Item]) -> Filter:
        counts = Counter(value for item in self.items for value in set(facet.values(item)))
        commonest = sorted(counts, key=lambda value: (-counts[value], value))[:_MOST_OPTIONS]
        options = [(value, f"{facet.label(value)} ({counts[value]:,})") for value in sorted(commonest)]
        return Filter(facet.name, options, narrows=any(count < len(self.items) for count in counts.values()))

    def _script(self, plan: Plan) -> bytes:
        """A script, since a page opened from file:// may load scripts but not fetch data."""
        rows = "".join(self._rows(plan, number) for number in range(1, self.page_count + 1))
        return encode(f"window.recallboardRows = {json.dumps({'version': 1, 'html': rows}, ensure_ascii=False)};\n")

    def _rows(self, plan: Plan, number: int) -> Markup:
        items = self.items[(number - 1) * self.page_size : number * self.page_size]
        if len(self.rendered) > _MOST_KEPT_ROWS:
            self.rendered.clear()
        if missing := [item for item in items if id(item) not in self.rendered]:
            row = plan.macro(f"rows/{self.row}.html", "row", self.url)
            self.rendered.update((id(item), encode(f"<li{self._keys(item)}>{row(item)}</li>\n")) for item in missing)
        return Markup(b"".join(self.rendered[id(item)] for item in items).decode())

    def _keys(self, item: Item) -> str:
        keys = [(f"has-{facet.name}", "\t".join(facet.values(item))) for facet in self.facets]
        keys += [(f"by-{order.name}", str(key)) for order in self.orders if (key := order.key(item)) is not None]
        return "".join([f' data-{name}="{html.escape(value)}"' for name, value in keys if value])
