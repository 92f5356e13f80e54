"""Tells fenced code from code that is only indented."""

from recallboard.model.document import Document
from recallboard.text.marks import without_marker

_FENCES = ("```", "~~~")


def fenced_blocks(document: Document) -> list[tuple[str, range]]:
    """The language and the lines of each, its fences included, also inside lists."""
    blocks: list[tuple[str, range]] = []
    fence = ""
    for number in sorted(document.code_lines):
        line = without_marker(document.lines[number - 1]).rstrip()
        if fence and number == blocks[-1][1].stop:
            blocks[-1] = blocks[-1][0], range(blocks[-1][1].start, number + 1)
            fence = "" if line.startswith(fence) and not line.strip("`~") else fence
        elif line.startswith(_FENCES):
            language = line.lstrip("`~")
            fence = line.removesuffix(language)
            blocks.append((language.strip().lower(), range(number, number + 1)))
    return blocks
