import re

from playwright.sync_api import expect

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
        page.on("request", lambda request: loaded.append(request.url.rpartition("/")[2]))
        search(page, "zeppelin")
        expect(page.locator(".rb-search-status")).to_contain_text("Nothing found")
        shards = list((crowded_site / "_team/search").glob("terms-*.js"))
        assert len(shards) > 1
        assert [name.partition("-")[0] for name in loaded if name.endswith(".js")] == ["index.js", "terms"]
