"""A file that is edited by whole lines, while every other line keeps its bytes."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

from recallboard import limits
from recallboard.errors import RefusedError
from recallboard.workspace.decoding import Decoded, NotTextError, decode

ASIDE = ".{}.recallboard-tmp"
"""The name of a file's next version. It is always the same, so that a write clears what a killed one left."""

_LINE = re.compile(r"[^\r\n]*+(?:\r\n|\r|\n)|[^\r\n]++")
_LINE_ENDS = ("\r\n", "\n", "\r")
_BYTE_ORDERS = {"utf-8": ("utf-8",), "utf-16": ("utf-16-le", "utf-16-be"), "utf-32": ("utf-32-le", "utf-32-be")}


def bytes_at(location: Path) -> bytes | None:
    try:
        return location.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _bom_and_codec(data: bytes, encoding: str) -> tuple[bytes, str]:
    """Single lines are encoded, and must get the file's byte order but no mark of their own."""
    marks = (("\ufeff".encode(codec), codec) for codec in _BYTE_ORDERS.get(encoding, ()))
    return next(((bom, codec) for bom, codec in marks if data.startswith(bom)), (b"", encoding))


class TextFile:
    """Edits stay in memory until `save`. Lines count from 1; new text is given with `\\n` line ends."""

    def __init__(self, location: Path, path: str) -> None:
        self.location, self.path = location, path
        self.denied = 0
        """The permissions to read that saving it takes away, with all others of those users."""
        self.ignored = False
        """Whether saving it keeps it out of git."""
        self.removed = False
        if location.exists() and not (location.is_file() and location.stat().st_size <= limits.FILE_BYTES):
            raise RefusedError(f"{path}: not a regular file of a size that can be read, so it is left alone")
        self.original = bytes_at(location)
        try:
            self._read: Decoded = decode(self.original or b"")
            self._bom, self._encoding = _bom_and_codec(self.original or b"", self._read.encoding)
            self._lines = self._split((self.original or b"")[len(self._bom) :])
        except (NotTextError, UnicodeError):
            raise RefusedError(f"{path}: not readable as text, so it is left alone") from None
        self._numbers = list(range(1, len(self._lines) + 1))
        self._ends = [end.encode(self._encoding) for end in _LINE_ENDS]
        usual = Counter(filter(None, map(self._end_of, self._lines))).most_common(1)
        self._line_end = usual[0][0] if usual else self._ends[1]

    @classmethod
    def unsaved(cls, text: str) -> "TextFile":
        """Text to edit that belongs to no file."""
        file = cls(Path(os.devnull, "none"), "")
        file.append(text)
        return file

    def __len__(self) -> int:
        return len(self._lines)

    @property
    def data(self) -> bytes:
        return self._bom + b"".join(self._lines)

    @property
    def changed(self) -> bool:
        return self.data != (self.original or b"")

    @property
    def is_read_only(self) -> bool:
        """By its permissions too, which the superuser and a rename would both get past."""
        exists = self.original is not None
        return exists and not (self.location.stat().st_mode & 0o222 and os.access(self.location, os.W_OK))

    @property
    def original_text(self) -> str:
        return self._read.text

    @property
    def text(self) -> str:
        """As the pipeline would read it."""
        text = b"".join(self._lines).decode(self._encoding, errors="replace")
        return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd").lstrip("\ufeff")

    def line(self, number: int) -> str:
        """Without its end. Empty outside the file."""
        data = self._lines[number - 1] if 1 <= number <= len(self) else b""
        return data.decode(self._encoding, errors="replace").rstrip("\r\n")

    def excerpt(self, start: int, end: int) -> str:
        return "\n".join(self.line(number) for number in range(start, end + 1))

    def first_number(self, number: int) -> int:
        """The number that a line had when the file was read; a new line has that of the one it replaced."""
        return self._numbers[number - 1]

    def is_intact(self, start: int, end: int) -> bool:
        """Whether these lines decode without loss, so that their text can stand for their bytes."""
        try:
            return "\0" not in b"".join(self._lines[start - 1 : end]).decode(self._sure_encoding)
        except UnicodeError:
            return False

    def replace(self, start: int, end: int, lines: Sequence[str]) -> None:
        """Put `lines` in the place of `start` to `end`; with an `end` below `start`, in front of `start`."""
        new = [self._encoded(line) + self._line_end for line in lines]
        if new and start > len(self) > 0 and not self._end_of(self._lines[-1]):
            self._lines[-1] += self._line_end
        self._lines[start - 1 : end] = new
        self._numbers[start - 1 : end] = [self._numbers[start - 1] if start <= end else 0] * len(new)

    def insert(self, after: int, text: str) -> range:
        """Returns the numbers of the new lines."""
        lines = text.removesuffix("\n").split("\n")
        self.replace(after + 1, after, lines)
        return range(after + 1, after + 1 + len(lines))

    def append(self, text: str) -> range:
        return self.insert(len(self), text)

    def rewrite(self, text: str) -> None:
        """Gives a small file this text. The lines that stay keep their bytes."""
        old, new = [self.line(number) for number in range(1, len(self) + 1)], text.removesuffix("\n").split("\n")
        for change, start, end, new_start, new_end in reversed(SequenceMatcher(None, old, new).get_opcodes()):
            if change != "equal":
                self.replace(start + 1, end, new[new_start:new_end])

    def remove(self) -> None:
        """Saving it deletes the file."""
        self.replace(1, len(self), [])
        self.removed = True

    @cached_property
    def _sure_encoding(self) -> str:
        """A code page is a doubtful guess for a file with a line of UTF-8, so only its ASCII is moved or written."""
        lines = () if self._encoding.startswith("utf") else (line for line in self._lines if not line.isascii())
        return "ascii" if any(line.decode(errors="ignore").encode() == line for line in lines) else self._encoding

    def _split(self, body: bytes) -> list[bytes]:
        encoding = self._encoding
        if len("\n".encode(encoding)) == 1:
            return body.splitlines(keepends=True)
        # In UTF-16 and UTF-32, the byte of a line end also occurs inside other characters.
        return [
            line.encode(encoding, "surrogatepass") for line in _LINE.findall(body.decode(encoding, "surrogatepass"))
        ]

    def _end_of(self, line: bytes) -> bytes:
        return next((end for end in self._ends if line.endswith(end)), b"")

    def _encoded(self, line: str) -> bytes:
        try:
            return line.encode(self._sure_encoding)
        except UnicodeEncodeError as error:
            if self._sure_encoding != self._encoding:
                raise RefusedError(f"{self.path}: it mixes UTF-8 with other bytes. Save it as UTF-8 first.") from None
            raise RefusedError(
                f"{self.path}: its encoding, {self._encoding}, has no character "
                f"U+{ord(line[error.start]):04X}. Reword the text, or convert the file to UTF-8."
            ) from None
