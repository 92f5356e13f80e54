"""Shows unsaved edits as a unified diff, with credentials masked."""

from collections.abc import Iterable
from difflib import unified_diff

from recallboard.lifecycle.storage import TextFile
from recallboard.privacy import Masker


def diff(files: Iterable[TextFile], masker: Masker) -> str:
    """Whole files are masked, since a value's label may lie outside the lines that are shown."""
    lines: list[str] = []
    for file in files:
        before, after = (_lines(masker.mask(text).text) for text in (file.original_text, file.text))
        old_name = "/dev/null" if file.original is None else f"a/{file.path}"
        lines += unified_diff(before, after, old_name, f"b/{file.path}", lineterm="")
    return "\n".join(lines)


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []
