"""The written pages of `site_src/`, which every site ships."""

from functools import partial
from pathlib import Path

from markupsafe import Markup

from recallboard.bundled import bundled
from recallboard.model.document import Link
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.markdown import fragment_anchor, render_page
from recallboard.site.pages.plan import Plan


def add_to(plan: Plan) -> None:
    sources = sorted(bundled("site_src").glob("*.md"), key=lambda source: (source.stem != "index", source.stem))
    texts = {_url(source): source.read_text(encoding="utf-8").partition("\n") for source in sources}
    tabs = [(url, heading.removeprefix("# "), None) for url, (heading, _, _) in texts.items()]

    def values(text: str) -> dict[str, object]:
        return {"text": Markup(render_page(text, _resolve, top_heading=2)), "tabs": tabs}

    for url, title, _ in tabs:
        plan.add(url, title, Section.GUIDE, "guide", partial(values, texts[url][2]))


def _url(source: Path) -> str:
    return addresses.GUIDE.replace("index", source.stem)


def _resolve(link: Link) -> str:
    """The written pages link only to each other."""
    name, _, heading = link.target.partition("#")
    return name.replace(".md", ".html") + (f"#{fragment_anchor(heading)}" if heading else "")
