import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support import SOUL, write

TIERS = ["Skills", "Curated memory and recent notes", "Older notes"]


def search(page, query):
    page.keyboard.press("/")
    page.keyboard.type(query)
    return page.locator(".rb-search-results a")


def test_results_come_in_retrieval_order_and_lead_to_their_page(visit, top):
    with visit(top) as page:
        results = search(page, "buttons")
        expect(page.locator(".rb-search-results p")).to_have_text(TIERS)
        expect(results.first.locator("mark").first).to_have_text(re.compile("button", re.IGNORECASE))
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile("/skills/"))


def test_chinese_is_found_inside_a_sentence_and_leads_to_its_entry(visit, top):
    with visit(top) as page:
        first = search(page, "乱码").first
        expect(first).to_contain_text("乱码")
        first.click()
        expect(page.locator(":target")).to_have_count(1)
        expect(page.locator("#rb")).to_contain_text("乱码")


def test_one_character_is_found_at_the_end_of_a_word(visit, example_site):
    with visit(f"{example_site.as_uri()}/") as page:
        expect(search(page, "莉").first).to_contain_text("莉")


def test_other_word_forms_and_half_typed_words_match(visit, example_site):
    with visit(f"{example_site.as_uri()}/") as page:
        for query in ("buttoning ", "butto"):
            page.reload()
            expect(search(page, query).first.locator("mark").first).to_have_text(re.compile("button", re.IGNORECASE))


def test_filters_narrow_the_results(visit, example_site):
    with visit(f"{example_site.as_uri()}/") as page:
        search(page, "order")
        page.get_by_label("Filter by agent").select_option("otto")
        page.get_by_label("Filter by layer").select_option("daily")
        about = page.locator(".rb-search-results small")
        expect(about.filter(has_not_text="otto · daily")).to_have_count(0)
        expect(about.first).to_be_visible()


def test_a_search_loads_only_the_shards_that_it_needs(visit, crowded_site):
    with visit(f"{crowded_site.as_uri()}/") as page:
        loaded = []
        page.on("request", lambda request: loaded.append(request.url.rpartition("/")[2].partition("?")[0]))
        search(page, "zeppelin")
        expect(page.locator(".rb-search-status")).to_contain_text("Nothing found")
        shards = list((crowded_site / "_team/search").glob("terms-*.js"))
        assert len(shards) > 1
        assert [name.partition("-")[0] for name in loaded if name.endswith(".js")] == ["index.js", "terms", "words.js"]


NOTES = {
    "MEMORY.md": "## Harbour crane\n- The hook is greased monthly. #upkeep\n- The hook is painted yearly.\n"
    "- A jam of paper is rare at the label printer.\n- The crème brûlée needs the small torch.\n"
    "- The till is written in C#.\n- The scale is written in C++.\n",
    "memory/2026-02-05-boiler-leak.md": "- Water under the tank.\n",
    "memory/2026-02-06.md": "- After a long and tiring morning on the quay, cleared the label printer paper jam.\n",
    "memory/2026-02-07.md": "- Jam, jam and paper.\n- The gangway certificate arrived.\n",
}


@pytest.fixture
def page(visit, built):
    with visit(built(NOTES)) as tab:
        yield tab


def shown(page, query):
    """The words of each result, once the panel answers this query."""
    page.evaluate("document.querySelector('.rb-search-status').textContent = ''")
    page.get_by_label("Search memory").fill(query)
    expect(page.locator(".rb-search-status")).not_to_be_empty()
    return page.locator(".rb-search-results a span").all_inner_texts()


def test_results_are_entries_so_counts_and_the_tag_filter_are_true(page):
    assert len(shown(page, "hook")) == 2
    expect(page.locator(".rb-search-status")).to_have_text("2 entries")
    page.get_by_label("Filter by tag").select_option("upkeep")
    expect(page.locator(".rb-search-status")).to_have_text("1 entry")
    expect(page.locator(".rb-search-results a")).to_contain_text("greased")


def test_it_finds_what_recall_finds_in_the_same_order(page, tmp_path, cli):
    firsts = {
        "boiler leak": "tank",
        "2026-02-06": "quay",
        "crane yearly": "painted",
        "label printer paper jam": "quay",
        "paper jam": "rare",
        "certifcate": "certificate",
        "creme brulee": "torch",
        "C++": "scale",
        "C#": "till",
    }
    for query, wanted in firsts.items():
        results = shown(page, query)
        hits = json.loads(cli("recall", query, "--workspace", tmp_path / "agent", "--format", "json").stdout)
        assert wanted in results[0], query
        assert wanted in hits[0]["text"], query
        assert [one.rpartition(" ")[2] for one in results] == [hit["text"].rpartition(" ")[2] for hit in hits], query
    assert "quay" in shown(page, "paper jam")[1]
    shown(page, "brulee")
    expect(page.locator(".rb-search-results mark")).to_have_text("brûlée")


def test_enter_opens_a_result_of_what_was_typed_last_and_back_brings_the_query_up(page):
    shown(page, "hook")
    page.get_by_label("Search memory").fill("boiler")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("boiler-leak"))
    page.go_back()
    expect(page.get_by_label("Search memory")).to_have_value("boiler")
    expect(page.locator(".rb-search-results a")).to_contain_text("tank")


def test_the_query_and_the_index_survive_a_rebuild(page, built):
    shown(page, "hook")
    built(NOTES | {"memory/2026-02-08.md": "- The hook broke.\n- A zeppelin passed.\n"})
    assert "zeppelin" in shown(page, "zepelin")[0]
    shown(page, "hook")
    page.reload()
    expect(page.locator(".rb-search-status")).to_have_text("3 entries")


def test_escape_always_closes_the_panel(page):
    panel = page.locator(".rb-search-panel")
    for focus in ("input", "select[name=tag]", ".rb-search-results a"):
        shown(page, "hook ")
        page.locator(f".rb-search {focus}").first.focus()
        page.keyboard.press("Escape")
        expect(panel).to_be_hidden()
        page.keyboard.type("s")
        page.keyboard.press("Escape")
        page.wait_for_timeout(200)
        expect(panel).to_be_hidden()


@pytest.mark.parametrize(("host", "scheme"), [("default", "light"), ("slate", "dark")])
def test_results_have_enough_contrast_inside_a_host_site(browser, serious_violations, tmp_path, host, scheme):
    theme = f"theme: {{name: material, font: false, palette: {{scheme: {host}, primary: black}}}}\n"
    settings = (
        f"site_name: Harbour\nextra: {{generator: false}}\n{theme}plugins: [{{recallboard: {{paths: [agent]}}}}]\n"
    )
    write(tmp_path, {"mkdocs.yml": settings, "docs/index.md": "# Harbour\n"})
    write(tmp_path / "agent", SOUL | NOTES)
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=tmp_path, check=True)
    with browser.new_page() as page:
        page.goto((tmp_path / "site/memory/index.html").as_uri())
        assert shown(page, "paper jam")
        page.locator(".rb-search-results a").first.focus()
        assert [found for found in serious_violations(page, scheme) if found[0] == "color-contrast"] == []


def test_a_result_has_its_own_heading_no_table_marks_and_its_day_once(visit, built):
    note = "## Winch stuck\nOiled the capstan.\n\n## Stores\n| Part | Bin |\n|-|-|\n| shackle | 9 |\n"
    with visit(built({"memory/2026-03-02.md": note})) as tab:
        assert shown(tab, "oiled capstn") == ["Oiled the capstan."]
        expect(tab.locator(".rb-search-status")).to_have_text("1 entry for “oiled capstan”")
        expect(tab.locator(".rb-search-results strong")).to_have_text("Winch stuck")
        expect(tab.locator(".rb-search-results small")).to_have_text("main · Daily · memory/2026-03-02.md")
        (row,) = shown(tab, "shackle")
        assert "shackle · 9" in row and "|" not in row


def test_the_knowledge_filter_hands_its_words_on_to_search(page):
    page.get_by_role("link", name="Browse by subject").click()
    page.get_by_label("Filter this list").fill("gangway")
    page.get_by_role("button", name="Search all of memory for “gangway”").click()
    expect(page.locator(".rb-search-results a")).to_contain_text("certificate arrived")
