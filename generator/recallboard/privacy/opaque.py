"""Gives each file that is marked private a name that says nothing."""

import re
from collections import Counter
from collections.abc import Set
from pathlib import PurePosixPath
from urllib.parse import quote

from recallboard.model.document import LinkKind
from recallboard.model.memory import Memory
from recallboard.model.urls import short_hash

_LETTER = r"[A-Za-z\d_-]"
_WORD = re.compile(f"{_LETTER}+")
_PIECE = re.compile(r"[^\W\d_]{2,}")
_FEW = 20


class OpaqueNames:
    """Files are numbered within their agent, since a hash of a name like `health.md` is easily guessed."""

    def __init__(self, memory: Memory, paths: Set[str], skipped: Set[str]) -> None:
        self.by_path: dict[str, str] = {}
        self._spellings: dict[str, str] = {}
        shown = [document for document in memory.documents if document.path not in paths] if paths or skipped else []
        taken = {name.lower() for one in shown for name in (one.path, one.local_path, PurePosixPath(one.path).name)}
        counts = Counter[str]()
        for document in sorted((memory.by_path[path] for path in paths), key=lambda one: short_hash(one.key)):
            agent = document.agents[0]
            counts[agent] += 1
            opaque = self.by_path[document.path] = f"private-{agent}-{counts[agent]}.md"
            names = (document.repository_path, document.local_path, PurePosixPath(document.path).name)
            for name in (*names, document.path, *document.copies):
                if name and name.lower() not in taken:
                    self._add(name, opaque)
        for number, path in enumerate(sorted(skipped - self.by_path.keys(), key=short_hash), 1):
            for name in {path, PurePosixPath(path).name}:
                if name.lower() not in taken and name.lower() not in self._spellings:
                    self._add(name, f"private-skipped-{number}.md")
        for skill in memory.skills:
            if skill.path in paths and (folder := skill.path.rpartition("/")[0]):
                self._add(folder, self.by_path[skill.path].removesuffix(".md"))
        for path, opaque in self.by_path.items():
            for resolved in memory.backlinks.get(path, ()):
                if resolved.link.kind is LinkKind.WIKI:
                    self._add("[[" + resolved.link.target.partition("#")[0], "[[" + opaque)
        self._by_word: dict[str, list[str]] = {}
        for spelling in self._spellings:
            words = _WORD.findall(spelling.removesuffix(".md"))
            self._by_word.setdefault(words[-1] if words else "", []).append(spelling)

    def occur_in(self, text: str) -> bool:
        return bool(self._present(text))

    def pieces_in(self, text: str) -> re.Pattern[str] | None:
        """Finds the words of such names that the text holds only as part of them."""
        stems = (PurePosixPath(name).stem for name in self._present(text))
        pieces = {piece for stem in stems for piece in _PIECE.findall(stem)}
        if pieces := pieces and pieces - set(_PIECE.findall(self.applied(text).lower())):
            return re.compile(rf"(?<![a-z])(?:{'|'.join(sorted(pieces))})(?![a-z])", re.IGNORECASE)
        return None

    def applied(self, text: str) -> str:
        """The text with every mention of such a file renamed."""
        if text in self.by_path:
            return self.by_path[text]
        if not (present := self._present(text)):
            return text
        choices = "|".join(map(re.escape, sorted(present, key=lambda name: (-len(name), name))))
        pattern = re.compile(rf"(?:(?<!{_LETTER})|(?=[^A-Za-z\d]))(?:{choices})(?!{_LETTER})", re.IGNORECASE)
        return pattern.sub(lambda found: self._spellings.get(found.group().lower(), "private.md"), text)

    def _present(self, text: str) -> list[str]:
        if not self._spellings:
            return []
        lower = text.lower()
        if len(self._spellings) <= _FEW:
            return [name for name in self._spellings if name in lower]
        words = {"", *_WORD.findall(lower)}
        return [name for word in words for name in self._by_word.get(word, ()) if name in lower]

    def _add(self, name: str, opaque: str) -> None:
        for spelling in (name, quote(name, safe="/[", errors="replace"), name.replace(" ", "%20")):
            self._spellings[spelling.lower()] = opaque
