from datetime import date
from pathlib import Path

from recallboard.analyze.dating import with_dates
from recallboard.analyze.document import parse_document
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import FileDates, SourceFile

STORY = """\
## Fare import

- **Problem:** the [import](a.md) stalled. Nobody noticed.<!-- a
  comment -->
- **Fix:** ~~Restart it.~~ Always run `fares **load**` with the flag that makes it
  skip empty rows.

```sh
never run this
```
"""


def parse(text):
    source = SourceFile("MEMORY.md", "MEMORY.md", Path("MEMORY.md"), ("main",), Layer.LONGTERM, "", text)
    return parse_document(source, text, frozenset())


def test_sentences_know_their_line_their_field_and_what_they_do():
    document = parse(STORY)
    assert [(one.line, one.text, one.role, one.is_trouble, one.is_rule) for one in document.sentences(2, 10)] == [
        (3, "Problem: the import stalled.", "problem", True, False),
        (3, "Nobody noticed.", "problem", True, False),
        (5, "Fix: Always run `fares **load**` with the flag that makes it skip empty rows.", "fix", False, True),
    ]
    assert {"fault:timeout", "rule"} <= document.entries[0].cues
    assert document.entries[0].terms[:2] == ["fare", "import"]


def test_blocks_are_the_items_rows_and_paragraphs():
    blocks = parse(STORY + "\n| a | b |\n|---|---|\n| c | d |\n").blocks
    assert [(block.kind, block.start, block.end) for block in blocks] == [
        ("item", 3, 4), ("item", 5, 6), ("code", 8, 10), ("row", 14, 14)
    ]  # fmt: skip


def test_one_parse_serves_every_day():
    document = parse("Last updated: March 5\n\n## Fares\n\n- Raised the child fare (Feb 29)\n")
    for as_of, year in ((date(2024, 3, 4), 2023), (date(2024, 3, 6), 2024)):
        dated = with_dates(document, FileDates(), as_of)
        assert dated.stamps[0].day == date(year, 3, 5)
        assert dated.entries[0].written.day == date(2024, 2, 29)


def test_a_callout_marker_is_no_part_of_the_words():
    (entry,) = parse("> [!WARNING]\n> The ramp ices over. Type `[!TIP]` for a tip.\n").entries
    assert entry.title == entry.plain == "The ramp ices over. Type [!TIP] for a tip."
    assert entry.sentences[0].text == "The ramp ices over."
