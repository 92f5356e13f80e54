import re
from pathlib import Path

import pytest

from recallboard.model.document import Document, Entry, Heading, LinkKind, Shape
from recallboard.model.vocabulary import Layer, Role
from recallboard.site.pages.markdown import Mark, margin, render_document

NOTE = """---
title: <b>Piers</b>
---

## Piers
North is open,
south is shut.

- ropes
  - spare
- flags

| Pier | Depth |
|---|---|
| north | 9 |

```sh
moor north
moor south
```
"""


def document(text, *spans, **more):
    entries = tuple(Entry(f"n{start}", "a.md", start, end, Shape.BULLET, "", "", "") for start, end in spans)
    place = ("a.md", "a.md", Path("a.md"), ("main",), Layer.DAILY, "", Role.NOTE, "a.html")
    return Document(*place, "A", text, 0, entries=entries, **more)


def bare(html):
    return re.sub(r'<span id="[^"]*"></span>| id="[^"]*"|\n', "", html)


@pytest.mark.parametrize("more", [{"body_start": 4}, {"plain_only": "too deep"}])
def test_every_line_with_text_and_entry_has_one_anchor(more):
    ids = re.findall(r' id="([Le][^"]*)"', render_document(document(NOTE, (5, 7), (9, 10), (15, 15), **more)))
    assert sorted(ids) == sorted(
        [*(f"L{line}" for line in range(1, 21) if line not in (4, 8, 12, 16)), "e-n5", "e-n9", "e-n15"]
    )


def test_anchors_stand_at_their_lines():
    html = render_document(document(NOTE, (15, 15), body_start=4))
    for expected in (
        '<h2 id="L5">Piers',
        '<span id="L7"></span>south',
        '<li id="L10">spare',
        '<tr id="L15"><td id="e-n15">north',
        '<span id="L19"></span>moor south',
    ):
        assert expected in html


def test_front_matter_is_text_or_left_out():
    assert "title: &lt;b&gt;Piers" in render_document(document(NOTE, body_start=4))
    without = render_document(document(NOTE, body_start=4), front_matter=False)
    assert "title" not in without
    assert 'id="L2"' in without


def test_headings_follow_the_outline_below_the_page_title():
    assert re.findall(r"<h(\d)", render_document(document("# a\n#### b\n## c\n# d\n"))) == ["2", "3", "3", "2"]


@pytest.mark.parametrize(
    ("span", "expected"),
    [
        ((5, 7), "south is shut.</p><aside>"),
        ((9, 10), "spare</li></ul><aside></aside></li><li>flags"),
        ((10, 10), "spare<aside></aside></li>"),
        ((5, 11), "flags</li></ul><aside>"),
        ((15, 15), '</tr><tr class="rb-note-row"><td colspan="2"><aside></aside></td></tr>'),
    ],
)
def test_the_pages_html_follows_its_entry(span, expected):
    note = document(NOTE, span, body_start=4)
    assert expected in bare(render_document(note, after_entry={f"n{span[0]}": "<aside></aside>"}))


@pytest.mark.parametrize("more", [{"body_start": 4}, {"plain_only": "too deep"}])
def test_html_for_any_line_appears_once(more):
    html = render_document(document(NOTE, **more), after_line={line: f"<i>{line}</i>" for line in range(30)})
    assert sorted(map(int, re.findall(r"<i>(\d+)</i>", html))) == list(range(30))


def test_marks_cover_exactly_their_lines():
    html = bare(render_document(document(NOTE, body_start=4), marks=[Mark(7, 10, "cut"), Mark(19, 99, "cut")]))
    assert '<p>North is open,<span class="rb-line cut">south is shut.</span></p>' in html
    assert '<li class="cut">ropes<ul><li>spare</li></ul></li><li>flags' in html
    assert 'moor north<span class="rb-line cut">moor south</span>' in html


def test_local_links_and_images_go_through_the_resolver():
    asked = []

    def resolve(link):
        asked.append((link.kind, link.target, link.line))
        return None if link.target == "gone.md" else f"../{len(asked)}.html"

    text = "[a](b.md#x) [[Pier|the pier]]\n![map](m.png) [c](gone.md) [d](https://ferry.example)\n"
    html = render_document(document(text), resolve=resolve)
    assert asked == [
        (LinkKind.MARKDOWN, "b.md#x", 1),
        (LinkKind.WIKI, "Pier", 1),
        (LinkKind.IMAGE, "m.png", 2),
        (LinkKind.MARKDOWN, "gone.md", 2),
    ]
    assert '<a href="../2.html">the pier</a>' in html
    assert '<img src="../3.html" alt="map"' in html
    assert '<span class="rb-unlinked" title="gone.md">c</span>' in html


@pytest.mark.parametrize("text", [">" * 20_000 + " deep", "*a **b " * 5000 + "deep" + " b** a*" * 5000])
def test_deep_nesting_is_shown_as_plain_text(text):
    html = render_document(document(text))
    assert html.startswith('<pre class="rb-plain"')
    assert "deep" in html


def test_far_down_a_huge_file_only_entries_have_anchors(monkeypatch):
    monkeypatch.setattr(margin, "_ANCHORED_LINES", 2)
    html = render_document(document("a\n\nb\n\n- c\n", (5, 5)))
    assert re.findall(r' id="([^"]*)"', html) == ["L1", "L5", "e-n5"]


def test_a_link_to_a_blank_line_leads_to_the_next_with_text():
    assert '<a href="#L3">on</a>' in render_document(document("[on](#L2)\n\nHere\n"))


def test_html_for_a_line_of_code_splits_the_block_there():
    html = bare(render_document(document(NOTE, body_start=4), after_line={18: "<hr>"}, marks=[Mark(19, 20, "cut")]))
    assert re.search(r'<code>moor north</code></pre></div><hr>.*<code><span class="rb-line cut">moor south', html)


def test_a_link_to_a_heading_leads_to_its_line():
    headings = (Heading(2, "Piers", 1, 1), Heading(2, "Piers", 2, 3))
    html = render_document(document("## Piers\n## Piers\n[a](#piers) [b](#piers-1) [c](#gone)\n", headings=headings))
    assert re.findall(r'href="([^"]*)"', html) == ["#L1", "#L2"]
