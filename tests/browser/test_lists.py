import pytest
from playwright.sync_api import expect

TOPICS = "a00/knowledge/index.html"


@pytest.fixture
def crowded(crowded_site):
    return f"{crowded_site.as_uri()}/"


def test_without_scripts_a_long_list_is_shown_whole(visit, crowded):
    with visit(crowded, java_script_enabled=False) as page:
        page.goto(crowded + TOPICS)
        expect(page.locator(".listing form")).to_be_hidden()
        expect(page.locator(".rows > li:visible")).to_have_count(121)


def test_the_old_address_of_a_further_page_leads_to_it(visit, crowded):
    with visit(crowded) as page:
        page.goto(crowded + "a00/knowledge/index_3.html")
        expect(page.locator(".pager")).to_contain_text("Page 3 of 3")
        expect(page.locator(".rows > li")).to_have_count(21)


def test_rows_past_those_in_the_page_are_loaded_when_needed(visit, built):
    top = built({"memory/2026-03-02.md": "".join(f"- Moved buoy {number}. #buoy\n" for number in range(130))})
    with visit(top) as page:
        page.goto(top + "_team/tags/buoy.html")
        assert page.evaluate("window.recallboardRows") is None
        page.get_by_role("button", name="Next").click()
        expect(page.locator(".rows > li")).to_have_count(40)
        expect(page.locator(".rows > li").first).to_contain_text("Moved buoy 40.")
        page.get_by_label("Filter this list").fill("buoy 129")
        expect(page.locator(".listing [role=status]")).to_have_text("1 of 130")
        page.goto(top + "_team/tags/buoy_2.html")
        expect(page.locator(".rows")).to_contain_text("Moved buoy 100.")


def test_a_note_tells_its_age_and_a_blank_line_can_be_linked(visit, built):
    top = built({"memory/2026-03-05.md": "Sailed.\n\nRun `tide --as-of now`.\n\n## 港 Tides!\n"})
    with visit(top) as page:
        page.goto(top + "main/daily/2026-03-05.html#L3")
        expect(page.locator(":target")).to_have_id("L3")
        page.goto(top + "main/daily/2026-03-05.html#L2")
        expect(page.locator(":target")).to_have_text("Run tide --as-of now.")
        expect(page.locator(".flag")).to_have_text("--as-of")
        expect(page.locator("time")).to_have_text("Mar 5, 2026, 15 days ago")
        expect(page.locator("footer")).to_contain_text("Memory as of Mar 20, 2026.")
        page.goto(top + "main/daily/2026-03-05.html#h-港-tides")
        expect(page.locator(":target")).to_have_text("港 Tides!")


def test_a_row_of_several_entries_counts_as_those_that_match(visit, built):
    note = "## 09:00 [harbour] Jobs\n\n- Moved it.\n- [ ] Paint it\n\n| Pier | Depth |\n|-|-|\n| north | 9 |\n"
    top = built({"memory/2026-03-05.md": note})
    with visit(top) as page:
        page.goto(top + "_team/projects/harbour.html?kind=task")
        expect(page.locator(".listing [role=status]")).to_have_text("1 of 3")


def test_a_newcomer_finds_what_is_known_about_a_subject(visit, top):
    with visit(top) as page:
        page.get_by_role("link", name="Browse by subject").click()
        page.get_by_label("Filter this list").fill("backups")
        page.get_by_label("State").select_option("in conflict")
        expect(page.locator(".rows > li:not(.group)")).to_have_count(2)
        page.locator(".rows").get_by_role("link", name="Backups").first.click()
        page.locator(".rows > li", has_text="03:30").locator("a.place").click()
        expect(page.locator("li:has(> :target)")).to_contain_text("03:30")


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
