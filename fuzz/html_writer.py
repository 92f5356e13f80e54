"""Fuzzes the HTML writer: python fuzz/html_writer.py [SECONDS] [FIRST_SEED]

The writer must be safe by itself, so half of the inputs are rendered with the second guard switched off.
"""

import random
import re
import time
from html.parser import HTMLParser
from pathlib import Path
from unittest.mock import patch

from seeds import run

from recallboard.model.document import Document, Entry, Shape
from recallboard.model.vocabulary import Layer, Role
from recallboard.site.pages.markdown import Mark, guard, render, render_document, render_excerpt, render_inline
from recallboard.site.pages.markdown.events import writable

PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        " ",
        "  ",
        "    ",
        "\t",
        "\n# ",
        "\n### ",
        "\n- ",
        "\n  - ",
        "\n1. ",
        "\n> ",
        "\n---\n",
        "\n==\n",
    ),
    *(
        "\n- [x] ",
        "\n> [!NOTE]\n> ",
        "\n> [!tip]- ",
        "\n```",
        "\n```py\n",
        "\n```html\n",
        "\n~~~\n",
        "\n| a | b |\n|:-|-:|\n",
        "|",
        "\\",
    ),
    *(
        "*",
        "**",
        "_",
        "~~",
        "`",
        "[",
        "]",
        "](",
        ")",
        "![",
        "[[",
        "]]",
        "![[",
        "[^a]",
        "\n[^a]: ",
        "\n[a]: ",
        "#",
        "#L2",
    ),
    *("<", ">", '"', "'", "&", "&#x6A;", "&#0;", "&#10;", "&quot;", "<script>", "</script>", "<!--", "-->", "\n<div>"),
    *("<img src=x onerror=y>", '<div data-slot="0"></div>', " onclick=", "javascript:", "data:", "//", "\\\\", "{{"),
    *("https://a.example/", "www.a.example", "a@b.example", "p.png", "注意：", "「", "。", "a", "word", "•", "é"),
    *("\0", "\r", "\x0b", "\x0c", "\ud800", "\ufdd0", "\u2028", "\xa0", "🙂"),
]
SAFE_ADDRESS = re.compile(r"https?://|mailto:|#|\.\./", re.IGNORECASE)
SLOWEST_PER_CHARACTER = 50e-6


class Inspector(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.ids: list[str] = []
        self.fragments: list[str] = []
        self.open: list[str] = []
        self.feed(html)
        assert not self.open, "an element is left open"

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        assert tag in guard.ALLOWED, f"tag {tag}"
        assert tag != "a" or "a" not in self.open, "a link inside a link"
        for name, value in ((name, value or "") for name, value in attrs):
            assert name in guard.ALLOWED[tag] or (tag, name, value) == ("input", "type", "checkbox"), f"{tag} {name}"
            assert name != "href" or SAFE_ADDRESS.match(value), "an unsafe link"
            assert name != "src" or value.startswith("../"), "a remote image"
            self.ids += [value] if name == "id" else []
            self.fragments += [value[1:]] if name == "href" and value.startswith("#") else []
        self.open += [] if tag in ("br", "hr", "img", "input") else [tag]

    def handle_endtag(self, tag: str) -> None:
        assert self.open[-1:] == [tag], f"</{tag}> closes another element"
        self.open.pop()


def check(seed: int) -> None:
    rng = random.Random(seed)
    parts = rng.choices(PIECES, k=rng.randrange(1, 80))
    if rng.random() < 0.01:
        parts.insert(rng.randrange(len(parts)), "".join(rng.choices(PIECES, k=rng.randrange(1, 4))) * 3000)
    text = "".join(parts)
    lines = text.removesuffix("\n").count("\n") + 1
    spans = [sorted((rng.randint(1, lines), rng.randint(1, lines))) for _ in range(3)]
    entries = tuple(Entry(str(n), "a.md", *span, Shape.BULLET, "", "", "") for n, span in enumerate(spans))
    place = ("a.md", "a.md", Path("a.md"), ("main",), Layer.DAILY, "", Role.NOTE, "a.html")
    document = Document(*place, "A", text, 0, entries=entries)
    inserts = {entry.id: f'<span id="after-{entry.id}"></span>' for entry in entries}
    started = time.process_time()
    with patch.object(render, "sanitised", guard.sanitised if seed % 2 else str):
        html = render_document(document, resolve=lambda _: "../a", marks=[Mark(*spans[0], "cut")], after_entry=inserts)
        excerpt, inline = render_excerpt(text), render_inline(text)
    assert time.process_time() - started < 0.5 + 3 * SLOWEST_PER_CHARACTER * len(text), "too slow"
    page = Inspector(html)
    assert len(page.ids) == len(set(page.ids)), "an id is used twice"
    written = [at for at, line in enumerate(writable(text).split("\n"), 1) if line.strip()]
    expected = {f"L{line}" for line in written} | {f"{a}-{e.id}" for e in entries for a in ("e", "after")}
    assert expected <= set(page.ids), "an anchor or an insert is missing"
    assert set(page.fragments) <= set(page.ids), "a link leads nowhere"
    assert not Inspector(excerpt).ids + Inspector(inline).ids, "an excerpt has an id"


if __name__ == "__main__":
    run(check)
