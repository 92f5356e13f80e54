import pytest

from recallboard.site.pages.excerpts import excerpt, inline
from recallboard.site.pages.wording import article, line_range


def test_articles_and_line_ranges():
    assert [article("event"), article("lesson")] == ["an event", "a lesson"]
    assert [line_range(14, 14), line_range(14), line_range(14, 16)] == ["line 14", "line 14", "lines 14–16"]


@pytest.mark.parametrize(
    "rows", ["| north | 9 |", "| north | 9 |\n| south | 7 |", "Piers:\n  | north | 9 |", "|---|---|\n| north | 9 |"]
)
def test_rows_without_their_head_show_no_pipes(rows):
    for html in (excerpt(rows), inline(rows)):
        assert "north · 9" in html
        assert "|" not in html


def test_a_whole_table_and_a_pipe_in_code_are_left_alone():
    assert "<td>north</td>" in excerpt("| Pier |\n|---|\n| north |")
    assert "| sort" in excerpt("```\nls \\\n| sort\n```")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Moor at the northern pier", "Moor at the …"),
        ("Run `moor north now` first", "Run <code>moor north</code> …"),
        ("**Moor at the northern pier**", "<strong>Moor at the</strong> …"),
    ],
)
def test_an_excerpt_ends_with_a_word_and_leaves_no_mark_open(text, html):
    assert excerpt(text, 17) == f"<p>{html}</p>\n"
