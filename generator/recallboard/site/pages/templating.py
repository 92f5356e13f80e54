"""The Jinja environment of the pages."""

from collections.abc import Mapping
from functools import cache, partial

from jinja2 import Environment, FileSystemLoader, ModuleLoader
from jinja2.environment import TemplateModule

from recallboard.bundled import bundled
from recallboard.model import urls
from recallboard.model.vocabulary import PERISHABLE, Layer
from recallboard.privacy.passages import PRIVATE
from recallboard.rules import rule_summary
from recallboard.site.pages import addresses, charts, wording
from recallboard.site.pages.compiling import bare_environment, compiled_name
from recallboard.site.pages.excerpts import aged, excerpt, inline, link, marked, outline, prose
from recallboard.site.pages.grouping import by_cause
from recallboard.text.counting import count, percent
from recallboard.text.date_sources import date_origin

_FILTERS = (
    wording.ago,
    wording.article,
    wording.clip,
    wording.compact,
    date_origin,
    wording.judged,
    wording.line_range,
    wording.long_day,
    wording.month_name,
    wording.number,
    percent,
    wording.promotion_time,
    wording.score_tone,
    wording.sentence,
    wording.short_day,
    wording.times,
    wording.weekday,
    urls.entry_anchor,
    aged,
    by_cause,
    link,
    marked,
    excerpt,
    inline,
    outline,
    prose,
    rule_summary,
    wording.rule_title,
)


@cache
def environment() -> Environment:
    compiled = bundled(compiled_name())
    loader = ModuleLoader(compiled) if compiled.is_dir() else FileSystemLoader(bundled("theme_overrides"))
    templates = bare_environment(loader)
    templates.filters.update({function.__name__: function for function in _FILTERS}, of=count)
    templates.globals.update(
        at=addresses,
        urls=urls,
        charts=charts,
        Layer=Layer,
        PERISHABLE=PERISHABLE,
        PRIVATE=PRIVATE,
        SIGNS=wording.SIGNS,
        STEP_NAMES=wording.STEP_NAMES,
        LAYER_NAMES=wording.LAYER_NAMES,
        LAYER_PURPOSES=wording.LAYER_PURPOSES,
    )
    return templates


def standalone_render(template: str, url: str, values: Mapping[str, object]) -> str:
    """With no `view`, so that the template can show nothing but its values."""
    return environment().get_template(template).render(_standalone_context(addresses.root_of(url)), **values)


def standalone_module(template: str, url: str) -> TemplateModule:
    """The template's macros for a page at that depth, likewise with no `view`."""
    return _standalone_module(template, addresses.root_of(url))


@cache
def _standalone_module(template: str, root: str) -> TemplateModule:
    return environment().get_template(template).make_module(_standalone_context(root))


@cache
def _standalone_context(root: str) -> dict[str, object]:
    links: dict[str, object] = {"href": partial(addresses.relative, root)}
    return links | {"ui": environment().get_template("parts/ui.html").make_module(links)}
