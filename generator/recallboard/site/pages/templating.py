"""The Jinja environment of the pages. Unlike MkDocs' own, it escapes everything."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from recallboard.bundled import bundled
from recallboard.model import urls
from recallboard.model.vocabulary import PERISHABLE, Layer
from recallboard.privacy.passages import PRIVATE
from recallboard.rules import rule_summary
from recallboard.site.pages import addresses, charts, wording
from recallboard.site.pages.excerpts import excerpt, inline, outline, prose
from recallboard.site.pages.grouping import by_cause
from recallboard.text.counting import count
from recallboard.text.date_sources import date_origin

_FILTERS = (
    wording.ago,
    wording.article,
    wording.clip,
    wording.compact,
    date_origin,
    wording.line_range,
    wording.long_day,
    wording.month_name,
    wording.number,
    wording.percent,
    wording.promotion_time,
    wording.score_tone,
    wording.sentence,
    wording.short_day,
    wording.times,
    wording.weekday,
    by_cause,
    excerpt,
    inline,
    outline,
    prose,
    rule_summary,
    wording.rule_title,
)


@cache
def environment() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(bundled("theme_overrides")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # Folding constants takes a fifth of the compile time, and these templates have next to none.
        optimized=False,
    )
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
