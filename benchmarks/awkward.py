"""Inputs that make naive code blow up. Each is built as both a daily note and long-term memory."""

from collections.abc import Callable
from pathlib import Path

from fleet import AS_OF
from timing import RECALLBOARD, Cost, cost_of

INPUTS: dict[str, Callable[[], str]] = {
    "one 10 MB line of words": lambda: "the ferry left the north pier at nine and " * 240_000,
    "one 10 MB word": lambda: "x" * 10_000_000,
    "20,000 nested quotes": lambda: ">" * 20_000 + " deep\n",
    "a ragged table, 2,000 by 2,000": lambda: "|a" * 2000 + "|\n" + "|-" * 2000 + "|\n" + "|x\n" * 2000,
    "5,000 near-identical lessons": lambda: "".join(
        f"- Lesson: never restart worker {n} during the import, because the queue failed.\n" for n in range(5000)
    ),
    "unclosed brackets, stars and labels": lambda: "\n\n".join(
        mark * 20_000 for mark in ("[", "*a ", "`a", "<!--", "(", "password: ", "http://", "2026-", " ", "#a ")
    ),
    "a YAML alias bomb": lambda: (
        "---\na0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 45)) + "---\nText\n"
    ),
}
_CAPS = ("prlimit", "--cpu=120", f"--as={4 * 2**30}")


def build_awkward(name: str, folder: Path) -> Cost:
    (folder / "agent/memory").mkdir(parents=True)
    for path in ("MEMORY.md", f"memory/{AS_OF}.md"):
        (folder / "agent" / path).write_text(INPUTS[name]())
    return cost_of(*_CAPS, *RECALLBOARD, "build", folder / "agent", "-o", folder / "site", "--as-of", AS_OF)
