"""Fuzzes the entry cutter, with the parsing and verdicts around it: python fuzz/entries.py [SECONDS] [FIRST_SEED]"""

import random
import time
from itertools import pairwise
from pathlib import Path

from dates import AS_OF
from seeds import run

from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import SourceFile
from recallboard.pipeline import read_document

PIECES = [
    *("\n", "\n", "\n", "\n\n", "\n# ", "\n## ", "\n### ", "\n- ", "\n  - ", "\n1. ", "\n> ", "\n    ", "\t", " "),
    *("\n```\n", "~~~", "\n---\n", "\n===\n", "\n§\n", "|", "\n|-|-|\n", "\n- [x] ", "\n- [ ] ", "[^1]: ", "[a]: b"),
    *("**", "*", "_", "`", "[", "]", "[[", "]]", "(", ")", "![", "<!--", "-->", "<div>", "<private>", "</private>"),
    *(":", ": ", "：", ".", "。", "#", "@", "a.md", "\\", "&amp;", "name: x", "&a ", "*a", "{", "}", '"', "'"),
    *("Lesson", "Problem", "Fix", "Cause", "Tags", "教训", "原因", "必须", "never ", "when ", "because ", "failed "),
    *("user: ", "assistant: ", "Heartbeat", "[LRN-20260302-001] ", "<!-- openclaw:dreaming:rem:start -->", "09:30 "),
    *("2026-03-05", "Mar 5", "5/3/2026", "Last updated", "é", "İ", "🚢", "\u2028", "\x85", "\x0b", "\x0c", "\xa0"),
]
SLOWEST_PER_CHARACTER = 200e-6


def generated(rng: random.Random) -> str:
    parts = rng.choices(PIECES, k=rng.randrange(1, 80))
    if rng.random() < 0.02:
        parts.insert(rng.randrange(len(parts)), "".join(rng.choices(PIECES, k=rng.randrange(1, 5))) * 4000)
    return rng.choice(("", "", "---\nkey: ")) + "".join(parts)


def check(seed: int) -> None:
    rng = random.Random(seed)
    text, layer, role = generated(rng), rng.choice(list(Layer)), rng.choice([Role.NOTE] * 8 + list(Role))
    started = time.process_time()
    document = read_document(SourceFile("a.md", "a.md", Path("a.md"), ("main",), layer, "", text, role), AS_OF)
    assert time.process_time() - started < 1 + len(text) * SLOWEST_PER_CHARACTER, "too slow"
    entries, lines = document.entries, text.count("\n") + 1
    assert all(document.body_start <= entry.start <= entry.end <= lines for entry in entries), "outside the body"
    assert all(above.end < below.start for above, below in pairwise(entries)), "entries overlap"
    assert all(entry.text == document.excerpt(entry.start, entry.end) for entry in entries), "not its lines"
    assert len({entry.id for entry in entries}) == len(entries), "an id is used twice"
    assert all(1 <= link.line <= lines for link in document.links), "a link is outside the file"


if __name__ == "__main__":
    run(check)
