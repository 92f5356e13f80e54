import pytest

from recallboard.text.marks import list_item, split_label, without_marker
from recallboard.text.sentences import split_clauses, split_sentences


@pytest.mark.parametrize(
    "pieces",
    [
        ["Pin it, e.g. Node 20.", "Dr. Okafor agreed!", "Why?"],
        ["Run `make a. B` first.", "`ferryctl` comes next."],
        ["It took 3.5 s vs. 2 s. then it hung."],
        ['He said "stop."', "We stopped."],
        ["2. Reload the page."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(pieces):
    assert split_sentences(" ".join(pieces)) == pieces


def test_chinese_needs_no_space_and_a_line_break_ends_a_sentence():
    assert split_sentences("先备份。再重启！\nThen wait") == ["先备份。", "再重启！", "Then wait"]


def test_semicolons_part_clauses_outside_code():
    assert split_clauses("Run `a; b`; then wait") == ["Run `a; b`", "then wait"]


def test_list_markers():
    assert list_item("  - [x] paid") == (2, "-", True, 8)
    assert [without_marker(line) for line in ("> 1. a", "• a", "3、a", "* [ ] a")] == ["a"] * 4
    assert [list_item(line) for line in ("**bold**", "-5 degrees", "1.5 litres", "---")] == [None] * 4


def test_labels():
    for text in ("Cause: a", "**Cause:** a", "**Cause**: a", "Cause：a"):
        assert split_label(text) == ("Cause", "a")
    assert [split_label(text)[0] for text in ("At 10:30 it ran", "https://example.com")] == ["", ""]
