"""Shows unsaved edits as a unified diff, with credentials masked."""

from collections.abc import Iterable, Iterator
from difflib import Match, SequenceMatcher

from recallboard.edit.storage import TextFile
from recallboard.privacy import Masker


def diff(files: Iterable[TextFile], masker: Masker) -> str:
    return "\n".join(line for file in files if file.changed for line in _diff_of(file, masker))


def _diff_of(file: TextFile, masker: Masker) -> Iterator[str]:
    """Whole files are masked, since a value's label may lie outside the lines that are shown."""
    before, after = (_lines(masker.mask(text).text) for text in (file.original_text, file.text))
    yield "--- /dev/null" if file.original is None else f"--- a/{file.path}"
    yield f"+++ b/{file.path}"
    for hunk in _KnownEdits(file, before, after).get_grouped_opcodes():
        yield f"@@ -{_span(hunk[0][1], hunk[-1][2])} +{_span(hunk[0][3], hunk[-1][4])} @@"
        for change, old_start, old_end, new_start, new_end in hunk:
            if change != "equal":
                yield from (f"-{line}" for line in before[old_start:old_end])
            yield from (f"{' ' if change == 'equal' else '+'}{line}" for line in after[new_start:new_end])


class _KnownEdits(SequenceMatcher[str]):
    """The file knows where each of its lines came from. Searching for that would take quadratic time."""

    def __init__(self, file: TextFile, before: list[str], after: list[str]) -> None:
        super().__init__()
        self._blocks: list[Match] = []
        old_end = new_end = 0
        for new, line in enumerate(after):
            old = file.first_number(new + 1) - 1
            if old >= old_end and before[old] == line:
                is_adjacent = self._blocks and (old, new) == (old_end, new_end)
                run = self._blocks.pop() if is_adjacent else Match(old, new, 0)
                self._blocks.append(run._replace(size=run.size + 1))
                old_end, new_end = old + 1, new + 1
        self._blocks.append(Match(len(before), len(after), 0))

    def get_matching_blocks(self) -> list[Match]:
        return self._blocks


def _span(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []
