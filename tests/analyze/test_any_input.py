"""Properties that hold whatever a file holds."""

import tempfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from recallboard.config import Settings
from recallboard.formats.report_json import report_json
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import SourceFile
from recallboard.pipeline import Run, read_document
from support import SOUL, TODAY, day, write

PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        "# ",
        "## ",
        "### ",
        "- ",
        "  - ",
        "1. ",
        "> ",
        "    ",
        "\t",
        "```",
        "---",
        "===",
        "§",
        "|",
        "|-|-|",
    ),
    *("- [x] ", "**", "`", "[[", "]]", "[a](b.md)", "<!--", "-->", "<div>", "<private>", "</private>", "[^1]: ", ": "),
    *(
        "Lesson",
        "Problem",
        "Fix",
        "Cause",
        "教训：",
        "必须",
        "never ",
        "user: ",
        "assistant: ",
        "#tag ",
        "é",
        "🚢",
        "\u2028",
    ),
    *("2026-03-05", "Mar 5", "5/3/2026", "3月5日", "Last updated", "until ", "name", "the ferry failed "),
]
markdown = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)
SOURCE = SourceFile("MEMORY.md", "MEMORY.md", Path("MEMORY.md"), ("main",), Layer.LONGTERM, "its name", "")


def report_of(data):
    with tempfile.TemporaryDirectory() as folder:
        root = write(Path(folder), {**SOUL, "MEMORY.md": data, day(3): data})
        return Run([root], Settings(as_of=TODAY)).published


@settings(max_examples=40)
@given(st.binary(max_size=300))
def test_any_bytes_are_read_or_skipped_with_a_reason(data):
    memory = report_of(data).memory
    assert "MEMORY.md" in memory.by_path or any(row.path == "MEMORY.md" and row.reason for row in memory.skipped)


@settings(max_examples=400)
@given(markdown | st.text(), st.sampled_from(Layer))
@example("[^1]:[^1]: two on a line", Layer.DAILY)
def test_entries_stay_within_their_file_and_apart(text, layer):
    entries = read_document(replace(SOURCE, text=text, layer=layer), TODAY).entries
    assert all(1 <= entry.start <= entry.end <= text.count("\n") + 1 for entry in entries)
    assert all(above.end < below.start for above, below in pairwise(entries))
    assert len({entry.id for entry in entries}) == len(entries)


@settings(max_examples=30)
@given(markdown)
def test_line_endings_and_a_bom_change_no_result(text):
    saved = [text, text.replace("\n", "\r\n"), "\ufeff" + text]
    assert len({report_json(report_of(version.encode())) for version in saved}) == 1


def test_an_id_survives_lines_moving():
    before, after = (read_document(replace(SOURCE, text=f"{top}- Two ferries.\n"), TODAY) for top in ("", "- New.\n\n"))
    assert (after.entries[1].id, after.entries[1].start) == (before.entries[0].id, 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (">" * 20_000 + " deep\n", "nested"),
        ("|a" * 1000 + "|\n" + "|-" * 1000 + "|\n" + "|x\n" * 300, "cells"),
        ("*" * 600_000, "marks"),
    ],
    ids=["quotes", "ragged-table", "marks"],
)
def test_past_a_limit_a_file_is_plain_text_with_the_reason(text, reason):
    document = read_document(replace(SOURCE, text=text), TODAY)
    assert reason in document.plain_only
    assert [problem.rule for problem in document.problems] == ["unreadable"]
    assert document.text == text
