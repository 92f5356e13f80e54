"""Turns a file's bytes into text, whatever editor saved it."""

import codecs
from dataclasses import dataclass

_ENCODINGS = (
    *("ascii", "utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "koi8-r"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "iso2022_jp_2", "cp949"),
)
_EXAMINED_BYTES = 200_000
_SOUND_PER_STRAY = 3
# A writer encodes single lines, so it needs the mark and the byte order apart. UTF-32's mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class NotTextError(ValueError):
    """The bytes are an image, an archive or the like."""


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    """Without a BOM, with `\\n` line ends."""
    encoding: str
    """A Python codec that reads the bytes after `bom`."""
    bom: bytes = b""


def decode(data: bytes) -> Decoded:
    """Bytes that the encoding cannot read become U+FFFD. Raises NotTextError for a binary file."""
    bom = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding = _MARKS[bom] if bom else _encoding_of(data)
    text = data[len(bom) :].decode(encoding, errors="replace").replace("\0", "\ufffd")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text.lstrip("\ufeff"), encoding, bom)


def _encoding_of(data: bytes) -> str:
    # UTF-8 needs no guess. chardet takes 0.2 s to start, takes a note that opens with "BM25" for a bitmap, and reads
    # a whole file in a code page for one stray byte, which garbles the labels of passwords too.
    if b"\0" not in data and b"\x1b$" not in data and (data.isascii() or _is_mostly_utf8(data)):
        return "utf-8"
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=_EXAMINED_BYTES, compat_names=False)
    if found["encoding"] is None:
        raise NotTextError("It is not text.")
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def _is_mostly_utf8(data: bytes) -> bool:
    """Of the bytes beyond ASCII. Text in a code page forms few of UTF-8's sequences by chance."""
    text = data.decode(errors="ignore")
    kept = len(text.encode())
    return kept == len(data) or kept - len(text.encode("ascii", "ignore")) >= _SOUND_PER_STRAY * (len(data) - kept)
