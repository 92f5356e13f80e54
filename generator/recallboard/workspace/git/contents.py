"""The text of a file's earlier versions, and the commit that wrote each of their lines."""

from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

from recallboard.workspace.decoding import NotTextError, decode
from recallboard.workspace.git.history import History, Version, is_stored_as
from recallboard.workspace.git.line_matching import carry_marks, lines_gone
from recallboard.workspace.git.log import Commit
from recallboard.workspace.git.process import Blobs

_Attributed = tuple[str, Sequence[Commit | None]]


class Contents:
    """What is asked for is remembered in the History, and what is only passed on the way is not."""

    def __init__(self, history: History, blobs: Blobs) -> None:
        self._history = history
        self._blobs = blobs

    def text(self, blob: str, likely: str = "") -> str | None:
        """None if the blob is missing or is not text, as under git-crypt."""
        texts = self._history.texts
        if blob not in texts:
            texts[blob] = likely if is_stored_as(likely, blob) else self.read(blob)
        return texts[blob]

    def authors(self, versions: Sequence[Version], wanted: Collection[Version]) -> None:
        """Fill in `History.authors` for the wanted versions, in one pass over the file's history."""
        pending = {version for version in wanted if version not in self._history.authors}
        uses = Counter(source for version in versions for source in version.sources)
        known: dict[str, _Attributed] = {}
        for version in versions:
            if not pending:
                return
            text = self._history.texts.get(version.blob) or self.read(version.blob)
            authors = [] if text is None else _attribute(text, version, [known.get(blob) for blob in version.sources])
            if version.is_edit and version.sources and (before := known.get(version.sources[0])):
                self._history.removed[version] = lines_gone(*before, text or "")
            for source in version.sources:
                uses[source] -= 1
                if not uses[source]:
                    known.pop(source, None)
            if text is not None and uses[version.blob]:
                known[version.blob] = text, authors
            if version in pending:
                pending.remove(version)
                self._history.authors[version] = tuple(authors)

    def read(self, blob: str) -> str | None:
        """The same as `text`, and not remembered."""
        data = self._blobs.read(blob) if blob else None
        with suppress(NotTextError):
            return None if data is None else decode(data).text
        return None


def _attribute(text: str, version: Version, sources: list[_Attributed | None]) -> list[Commit | None]:
    # Where an earlier version is missing, a line that looks new may be old.
    fresh = version.commit if all(sources) else None
    carried = [carry_marks(*source, text, fresh) for source in sources if source]
    if len(carried) <= 1:
        return carried[0] if carried else [fresh] * (text.count("\n") + 1)
    return [next((each for each in line if each is not fresh), fresh) for line in zip(*carried, strict=True)]
