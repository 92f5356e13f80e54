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
