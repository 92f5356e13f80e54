"""Every file of a site, each rendered only when it is called for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO

from recallboard import cache
from recallboard.config.settings import Settings, SiteSettings
from recallboard.formats.badge import badge
from recallboard.formats.report_json import report_pieces
from recallboard.formats.schema import schema_text
from recallboard.model.report import Report
from recallboard.site.frame import Frame, theme_assets
from recallboard.site.pages import Page, Plan, addresses, encode, plan_site
from recallboard.site.pages.search_index import search_files
from recallboard.site.pages.views.documents import PlannedNote
from recallboard.site.pages.views.feeds import sitemap

Files = Mapping[str, Callable[[], bytes]]


@dataclass(frozen=True)
class EmbeddedSite:
    """The dashboard as a section of someone else's site. Links rest on these exact URLs below one folder."""

    pages: Mapping[str, Callable[[], Page]]
    """Each body brings its own styles, scripts, search box and tabs, so the host's other pages load nothing of ours."""
    files: Files


@dataclass(frozen=True, slots=True)
class FramedPage:
    page: Callable[[], Page]
    frame: Frame
    settings: SiteSettings

    def __call__(self) -> bytes:
        page = self.page
        if not isinstance(page, PlannedNote):
            return encode(self.frame.fill(page()))
        context = page.context()
        return cache.cached(
            "note page",
            lambda: (cache.digest_of(page.document), context, self.settings),
            bytes,
            lambda: encode(self.frame.fill(page.render(context))),
        )


def site_files(report: Report, settings: Settings) -> Files:
    plan = _plan(report, settings)
    frame = Frame(settings.site)
    files = plan.files | {url: FramedPage(page, frame, settings.site) for url, page in plan.pages.items()}
    files |= {url: path.read_bytes for url, path in theme_assets().items()}
    # Jekyll, which GitHub Pages runs on a branch, would drop the `_team` folder.
    files[".nojekyll"] = bytes
    if settings.site.index and settings.site.url:
        files["sitemap.xml"] = partial(sitemap, plan)
    return files


def embedded_site(report: Report, settings: Settings) -> EmbeddedSite:
    plan = _plan(report, settings)

    def embedded(render: Callable[[], Page]) -> Page:
        page = render()
        return replace(page, body=plan.render("parts/embedded.html", page.url, {"page": page}))

    return EmbeddedSite({url: partial(embedded, page) for url, page in plan.pages.items()}, plan.files)


def _plan(report: Report, settings: Settings) -> Plan:
    plan = plan_site(report, settings)
    plan.files.update(search_files(report))
    plan.files[addresses.REPORT] = partial(_report_file, report)
    plan.files["report.schema.json"] = lambda: encode(schema_text())
    plan.files[addresses.BADGE] = lambda: encode(badge(report))
    return plan


def _report_file(report: Report) -> bytes:
    """Encoded piece by piece: as one text, a large report takes several times its size."""
    buffer = BytesIO()
    buffer.writelines(map(encode, report_pieces(report)))
    return buffer.getvalue()
