"""Which files a site has. Planning only names them; each is rendered when it is asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from jinja2.environment import TemplateModule
from markupsafe import Markup

from recallboard.site.pages.addresses import Section, relative, root_of
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.templating import environment

Shared = TypeVar("Shared")
Values = Callable[[], Mapping[str, object]]
"""Works out what a template shows."""


@dataclass(frozen=True, slots=True)
class Page:
    url: str
    title: str
    """Plain text, which may come from a note."""
    section: Section
    body: str


@dataclass
class Plan:
    view: ReportView
    pages: dict[str, Callable[[], Page]] = field(default_factory=dict)
    files: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    _modules: dict[tuple[str, str], TemplateModule] = field(default_factory=dict)
    _shared: dict[object, Any] = field(default_factory=dict)

    def shared(self, make: Callable[["Plan"], Shared]) -> Shared:
        """What `make` gives for this plan, made once for all the views that use it."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: Shared = self._shared[make]
        return made

    def add(self, url: str, title: str, section: Section, template: str, values: Values = dict) -> None:
        def page() -> Page:
            body = self.render(f"pages/{template}.html", url, {"title": title, **values()})
            return Page(url, title, section, body)

        self.pages[url] = page

    def render(self, template: str, url: str, values: Mapping[str, object]) -> str:
        return environment().get_template(template).render(self._context(url), **values)

    def macro(self, template: str, name: str, url: str) -> Callable[..., Markup]:
        """For use on the page at `url`. It may rest on that page's depth, but on nothing else about it."""
        macro: Callable[..., Markup] = getattr(self._module(template, url, self._context(url)), name)
        return macro

    def _module(self, template: str, url: str, context: dict[str, object]) -> TemplateModule:
        key = template, root_of(url)
        if key not in self._modules:
            self._modules[key] = environment().get_template(template).make_module(context)
        return self._modules[key]

    def _context(self, url: str) -> dict[str, object]:
        """What every template is given, for the page at `url`."""
        at_depth = {"view": self.view, "href": partial(relative, root_of(url))}
        return at_depth | {"url": url, "ui": self._module("parts/ui.html", url, at_depth)}


def given(**values: object) -> Values:
    return lambda: values


def encode(text: str) -> bytes:
    """A file name or a YAML escape can hold half a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace")
