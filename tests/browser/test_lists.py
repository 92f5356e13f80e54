import pytest
from playwright.sync_api import expect

TOPICS = "a00/knowledge/index.html"


@pytest.fixture
def crowded(crowded_site):
    return f"{crowded_site.as_uri()}/"


def test_a_long_list_is_paged_without_scripts(visit, crowded):
    with visit(crowded, java_script_enabled=False) as page:
        page.goto(crowded + TOPICS)
        expect(page.locator(".listing form")).to_be_hidden()
        expect(page.locator(".rows > li")).to_have_count(50)
        page.locator(".pager").get_by_role("link", name="3").click()
        expect(page.locator(".rows > li")).to_have_count(21)


def test_a_filter_reaches_rows_on_other_pages_and_survives_a_reload(visit, crowded):
    with visit(crowded) as page:
        page.goto(crowded + TOPICS)
        page.get_by_label("Filter this list").fill("topic-119")
        expect(page.locator(".rows .title")).to_have_text(["Berth 119"])
        assert page.url.endswith("?find=topic-119")
        page.reload()
        expect(page.locator(".rows .title")).to_have_text(["Berth 119"])


def test_the_order_and_the_page_are_kept_in_the_address(visit, crowded):
    with visit(crowded) as page:
        page.goto(crowded + TOPICS + "?find=berth")
        page.get_by_label("Order").select_option("largest")
        expect(page.locator(".rows .title").first).to_have_text("Berth 119")
        page.get_by_role("button", name="Next").click()
        expect(page.locator(".rows .title").first).to_have_text("Berth 69")
        assert page.url.endswith("?find=berth&sort=largest&page=2")
        page.reload()
        expect(page.locator(".rows .title").first).to_have_text("Berth 69")


def test_a_link_sets_a_filter(visit, top):
    with visit(top) as page:
        page.locator(".verdict a.error").click()
        expect(page.get_by_label("Severity")).to_have_value("error")
        expect(page.locator(".rows .badge.warning")).to_have_count(0)
        expect(page.locator(".rows .badge.error").first).to_be_visible()


def test_a_value_that_no_row_has_matches_nothing(visit, served):
    with visit(served) as page:
        page.goto(served + "_team/findings/index.html?agent=nobody")
        expect(page.locator(".listing [role=status]")).to_contain_text("Nothing matches")
