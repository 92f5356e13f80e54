from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recallboard.analyze.entries import cut_entries
from recallboard.analyze.fields import read_fields, role_of
from recallboard.analyze.outline import read_outline
from recallboard.model.vocabulary import Layer, Role


def cuts(text, layer=Layer.DAILY, role=Role.NOTE):
    lines = text.split("\n")
    return cut_entries(lines, 1, read_outline(lines, 1), layer, role)


def spans(text, layer=Layer.DAILY, role=Role.NOTE):
    return [(cut.start, cut.end) for cut in cuts(text, layer, role)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("- a\n  - b\n- c", [(1, 2), (3, 3)], id="bullets with their children"),
        pytest.param("## Fares\n- Raised.\n- Printed.", [(2, 2), (3, 3)], id="separate points"),
        pytest.param("## 09:00 Fares\n- Raised.\n- Printed.", [(1, 3)], id="a timed note"),
        pytest.param("## Kiosk crash\n- It froze.\n- Rebooted.", [(1, 3)], id="one fault"),
        pytest.param("## Bugs\n- It froze.\n- It leaks.", [(2, 2), (3, 3)], id="several faults"),
        pytest.param("## 09:00 Plan\n- [ ] a\n- [x] b", [(2, 2), (3, 3)], id="checkboxes"),
        pytest.param("## Kiosk\n- **Problem:** a\n- **Fix**: b", [(1, 3)], id="labelled bullets"),
        pytest.param("## 自助机\n- 问题：死机\n- 解决方案：重启", [(1, 3)], id="Chinese labels"),
        pytest.param(
            "## 端末\n### 症状\n停止\n### 原因\n容量\n### 復旧手順\n削除", [(1, 7)], id="subsections as fields"
        ),
        pytest.param("## Work\n### Fares\nRaised.\n### Maps\nDrawn.", [(2, 3), (4, 5)], id="subsections as entries"),
        pytest.param("## Kiosk bug\n### Problem\na\n### Patch notes\nb", [(1, 5)], id="a problem and its sequel"),
        pytest.param("## Problem\na\n## Fix\nb\n## Lunch\nc", [(1, 4), (5, 6)], id="sibling sections"),
        pytest.param("# Monday\n## Context\na\n## Lessons\n- b\n- c", [(2, 3), (5, 5), (6, 6)], id="a day's outline"),
        pytest.param(
            "## Lessons\n- Lesson: a\n- Lesson: b\n- Lesson: c", [(2, 2), (3, 3), (4, 4)], id="a list of lessons"
        ),
        pytest.param("## Lesson: pin versions\n- a\n- b", [(1, 3)], id="one titled lesson"),
        pytest.param(
            "- Lunch.\n- It froze.\n- Cause: a\n- Fix: b\n- Home.", [(1, 1), (2, 4), (5, 5)], id="a story in a list"
        ),
        pytest.param("**Kiosk**\n- a\n- b", [(1, 3)], id="details under a bold line"),
        pytest.param("**Lessons:**\n- a\n- b", [(2, 2), (3, 3)], id="a collection under a bold line"),
        pytest.param("- Run:\n\n```\nmake\n```\n\nDone.", [(1, 5), (7, 7)], id="code goes with its text"),
        pytest.param("| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |", [(3, 3), (4, 4)], id="rows"),
        pytest.param("a\n§\nb\nc\n§\n", [(1, 1), (3, 4)], id="blocks"),
        pytest.param("## Summary\n## Decisions\n", [], id="headings alone"),
    ],
)
def test_cuts(text, expected):
    assert spans(text) == expected


def test_a_record_is_whole_and_the_footer_is_not_part_of_it():
    text = "## [LRN-20260302-001] pip\n**Status**: open\n\n### Summary\nUse uv.\n\n---\n\n*Kept by Tern*\n"
    assert spans(text, Layer.MISTAKES) == [(1, 5), (9, 9)]


def test_a_one_memory_file_is_one_entry():
    assert spans("\n# Locks\n- a\n- b\n\n", Layer.MISTAKES, Role.ONE_MEMORY) == [(2, 4)]


@pytest.mark.parametrize("layer", [Layer.LONGTERM, Layer.STATE])
def test_kept_points_stay_apart_so_that_each_can_be_retired(layer):
    assert spans("## 09:00 Kiosk crash\n- a\n- b", layer) == [(2, 2), (3, 3)]


def test_long_points_about_a_fault_stand_alone():
    point = "- " + "The kiosk froze at the harbour. " * 8
    assert spans(f"## Kiosk crash\n{point}\n{point}") == [(2, 2), (3, 3)]


def test_a_long_introduction_is_an_entry_too():
    assert spans("Never sail in fog " * 8 + ":\n" + "- a\n" * 6)[:2] == [(1, 1), (2, 2)]


def test_a_point_knows_its_surroundings():
    (cut,) = cuts("# Day\n## Harbour\nTasks:\n- [x] a")
    assert [heading.text for heading in cut.headings] == ["Day", "Harbour"]
    assert (cut.lead, cut.section, cut.checked) == (3, (2, 4), True)


@pytest.mark.parametrize(
    ("label", "role"),
    [
        ("Root cause", "cause"),
        ("🔴 Actual Root Cause 2", "cause"),
        ("The Fix (temporary)", "fix"),
        ("二、根本原因分析", "cause"),
        ("核心教训", "lesson"),
        ("再発防止策", "lesson"),
        ("Prefix", None),
        ("Lunch time", None),
        ("What we said about the problem", None),
    ],
)
def test_the_role_of_a_label(label, role):
    assert role_of(label) == role


def test_a_field_runs_to_the_next_label():
    fields = read_fields(["**Problem:** blank", "tickets", "- Fix: embed the font"], 1, 3, ())
    assert [(field.role, field.text) for field in fields] == [("problem", "blank\ntickets"), ("fix", "embed the font")]


LINES = [
    *("", "---", "```", "§", "text", "Steps:", "**Bold**", "> quote", "| a | b |", "|---|---|", "<!-- note -->"),
    *("- a", "  - b", "1. c", "- [ ] d", "- Fix: e", "- Problem: f", "-"),
    *("# Day", "## 09:00 Bug", "## Problem", "### Cause", "### Fix", "## [ERR-20260302-001] x", "#"),
]


@given(st.lists(st.sampled_from(LINES), max_size=25), st.sampled_from(list(Layer)))
def test_cuts_are_in_order_and_lose_no_point(lines, layer):
    found = spans("\n".join(lines), layer)
    assert all(1 <= start <= end <= len(lines) for start, end in found)
    assert all(above[1] < below[0] for above, below in pairwise(found))
    points = [number for number, line in enumerate(lines, 1) if line == "- a"]
    assert all(any(start <= number <= end for start, end in found) for number in points)
