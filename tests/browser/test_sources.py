import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("typed", ["Fähre 🚢.md", "fähre 🚢", "runbooks/deep/other.md"])
def test_a_file_in_a_skipped_folder_is_found_from_sources(visit, built, typed):
    top = built({"runbooks/deep/Fähre 🚢.md": "Open the pier.\n", "letters/a.md": "Dear Ana.\n"})
    with visit(top) as page:
        page.goto(top + "_team/sources/index.html")
        page.get_by_label("Filter this list").fill(typed)
        page.get_by_role("link", name="Look for it among what was skipped").click()
        expect(page.locator(".rows code")).to_have_text(['"/runbooks/**" = "knowledge"'])


def test_the_tools_page_is_accessible_and_fits_a_phone(visit, built, serious_violations):
    common = "- Run the tests first.\n- Keep prices in cents.\n"
    files = {
        "till/CLAUDE.md": f"{common}- Always use pnpm in the till project.\n",
        "till/GEMINI.md": f"{common}- Never use pnpm in the till project.\n",
        "till/.cursor/rules/ts.mdc": "---\nglobs: *.ts\n---\n- Never use any.\n",
        "till/.cursor/rules/old.md": "- Use tabs.\n",
        "recallboard.toml": '[agents.till]\nname = "Till"\n',
    }
    top = built(files)
    with visit(top, viewport={"width": 390, "height": 844}) as page:
        page.goto(top + "till/tools.html")
        expect(page.locator("#drift")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert [*serious_violations(page, "light"), *serious_violations(page, "dark")] == []
