"""Turns a file's bytes into text, whatever editor saved it."""

from dataclasses import dataclass

from recallboard import cache

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "koi8-r"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "iso2022_jp_2", "cp949"),
)
_EXAMINED_BYTES = 200_000


class NotTextError(ValueError):
    """The bytes are an image, an archive or the like."""


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    """Without a BOM, with `\\n` line ends."""
    encoding: str


def decode(data: bytes) -> Decoded:
    """Bytes that the encoding cannot read become U+FFFD. Raises NotTextError for a binary file."""
    found = cache.cached("encoding", lambda: data, str, lambda: _detect(data), scoped=False)
    # chardet also calls a note binary that holds a terminal's colour codes.
    if not found and b"\0" in data:
        raise NotTextError("It is not text.")
    encoding = "utf-8" if found in ("", "ascii", "utf-8-sig") else found
    text = data.decode(encoding, errors="replace").replace("\0", "\ufffd")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff"), encoding)


def _detect(data: bytes) -> str:
    # Imported late: a run that finds every file in the cache does without it.
    from chardet import detect

    return detect(data, include_encodings=_ENCODINGS, max_bytes=_EXAMINED_BYTES, compat_names=False)["encoding"] or ""
