import pytest
from playwright.sync_api import expect


def open_section(page, name):
    page.get_by_role("navigation", name="Sections", exact=True).get_by_role("link", name=name).click()


def test_the_first_screen_has_the_score_its_direction_and_five_things_to_do(visit, example_site):
    with visit(f"{example_site.as_uri()}/", viewport={"width": 1366, "height": 768}) as page:
        expect(page.get_by_role("img", name="out of 100")).to_be_in_viewport()
        expect(page.locator(".verdict").get_by_text("since")).to_be_in_viewport()
        actions = page.locator(".action a.title")
        expect(actions).to_have_count(5)
        expect(actions.last).to_be_in_viewport()


@pytest.mark.parametrize("scripts", [True, False])
def test_from_the_overview_to_a_finding_to_its_line(visit, top, scripts):
    with visit(top, java_script_enabled=scripts) as page:
        page.get_by_role("link", name="All findings").click()
        conflict = page.locator(".rows > li", has=page.get_by_role("link", name="warning: conflict")).first
        expect(conflict.locator(".sides blockquote")).to_have_count(2)
        words = conflict.locator(".sides blockquote").first.inner_text().strip()
        conflict.locator("p.meta a.place").click()

        assert "otto/longterm/" in page.url
        expect(page.locator(":target")).to_have_count(1)
        expect(page.locator(".sheet").get_by_text(words).first).to_be_in_viewport()
        expect(page.locator(".sheet .callout", has_text="conflict").first).to_be_in_viewport()


def test_from_a_candidate_to_its_evidence_to_its_skill(visit, top):
    with visit(top) as page:
        open_section(page, "Promotion")
        page.locator(".rows a.title", has_text="button").first.click()
        page.locator("#evidence .steps a.place").first.click()
        assert "wren/daily/" in page.url
        expect(page.locator(":target")).to_have_count(1)
        expect(page.locator(".sheet")).to_contain_text("button")

        page.go_back()
        page.get_by_role("link", name="debug-dead-buttons", exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_have_text("debug-dead-buttons")
        expect(page.locator("#lessons")).to_contain_text("2026-01-28.md")
        expect(page.get_by_text("Clear for")).to_be_visible()


def test_dark_follows_the_system_without_scripts_and_a_choice_is_remembered(visit, served):
    light, dark = "rgb(246, 246, 243)", "rgb(18, 21, 26)"
    with visit(served, color_scheme="dark", java_script_enabled=False) as page:
        expect(page.locator("body")).to_have_css("background-color", dark)
    with visit(served, color_scheme="dark") as page:
        page.get_by_role("button", name="Switch between light and dark").click()
        open_section(page, "Skills")
        expect(page.locator("body")).to_have_css("background-color", light)
