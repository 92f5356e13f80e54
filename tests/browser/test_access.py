import pytest

from recallboard.bundled import bundled

KINDS = {
    "overview": "index.html",
    "knowledge": "_team/knowledge/index.html",
    "subject": "_team/knowledge/backup.html",
    "agents": "_team/agents/index.html",
    "agent": "otto/index.html",
    "layer": "wren/daily/index.html",
    "document": "otto/longterm/memory.html",
    "skills": "_team/skills/index.html",
    "skill": "wren/skills/*dead-buttons*.html",
    "findings": "_team/findings/index.html",
    "score": "_team/findings/score.html",
    "rules": "_team/rules/index.html",
    "rule": "_team/rules/conflict.html",
    "queue": "_team/queue/index.html",
    "candidate": "_team/queue/[0-9a-f]*.html",
    "ready": "_team/learning/ready.html",
    "days_clear": "_team/learning/days-clear.html",
    "transfers": "_team/learning/across-the-team.html",
    "funnel": "_team/learning/funnel.html",
    "weeks": "_team/weeks/index.html",
    "digest": "_team/weeks/2026-W10.html",
    "months": "_team/months/index.html",
    "month": "_team/months/2026-03.html",
    "topics": "_team/tags/index.html",
    "topic": "_team/tags/promote.html",
    "review": "_team/sources/review.html",
    "sources": "_team/sources/index.html",
    "skipped": "_team/sources/skipped.html",
    "withheld": "_team/sources/withheld.html",
    "guide": "_team/guide/index.html",
}
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach((details) => (details.open = true))"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
PHONE = {"width": 390, "height": 844}


def each_kind(page, site):
    for kind, pattern in KINDS.items():
        page.goto(min(site.glob(pattern)).as_uri())
        page.evaluate(OPEN_EVERYTHING)
        yield kind


def test_every_kind_of_page_is_listed_here():
    """Only `serve` shows a message, and only a repository has tools, so those are checked elsewhere."""
    assert {*KINDS, "message", "tools"} == {page.stem for page in bundled("theme_overrides/pages").glob("*.html")}


def test_axe_finds_nothing_serious_in_light_or_dark(visit, example_site, serious_violations):
    with visit(f"{example_site.as_uri()}/") as page:
        assert [
            (kind, scheme, violation)
            for kind in each_kind(page, example_site)
            for scheme in ("light", "dark")
            for violation in serious_violations(page, scheme)
        ] == []


def test_axe_would_see_text_that_is_too_faint_in_the_dark(visit, example_site, serious_violations):
    with visit(f"{example_site.as_uri()}/") as page:
        page.evaluate("document.querySelector('h1').style.color = 'black'")
        assert [rule for rule, _ in serious_violations(page, "dark")] == ["color-contrast"]


def test_nothing_scrolls_sideways_on_a_phone(visit, example_site):
    with visit(f"{example_site.as_uri()}/", viewport=PHONE) as page:
        assert [kind for kind in each_kind(page, example_site) if page.evaluate(OVERFLOW)] == []


@pytest.mark.parametrize("pattern", ["index.html", "a00/knowledge/*www*.html", "a00/knowledge/index.html"])
def test_nor_with_fifty_agents_or_a_wide_note(visit, crowded_site, pattern):
    with visit(f"{crowded_site.as_uri()}/", viewport=PHONE) as page:
        page.goto(min(crowded_site.glob(pattern)).as_uri())
        page.evaluate(OPEN_EVERYTHING)
        assert page.evaluate(OVERFLOW) == 0
