"""Turns a file's bytes into text, whatever editor saved it."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass

from recallboard.workspace.legacy_encodings import guess_encoding

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 8192
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_REPLACEMENT = "\ufffd"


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
    bom, encoding = next(((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", ""))
    body = data[len(bom) :]
    text, encoding = (body.decode(encoding, errors="replace"), encoding) if encoding else _decode_unmarked(body)
    if "\0" in text:
        _refuse_binary(text[:_SAMPLE])
        text = text.replace("\0", _REPLACEMENT)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text.lstrip("\ufeff"), encoding, bom)


def _decode_unmarked(data: bytes) -> tuple[str, str]:
    if encoding := _seven_bit_or_wide(data):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding), encoding
    with suppress(UnicodeDecodeError):
        return data.decode(), "utf-8"
    _refuse_binary(data[:_SAMPLE].decode("latin-1"))
    repaired = data.decode(errors="replace")
    damaged = repaired.count(_REPLACEMENT)
    intact = len(repaired) - len(repaired.encode("ascii", errors="ignore")) - damaged
    # Legacy text seldom forms valid UTF-8 by chance, so this is UTF-8 that was cut or pasted into.
    encoding = "utf-8" if intact >= 2 * damaged else guess_encoding(data)
    return data.decode(encoding, errors="replace"), encoding


def _seven_bit_or_wide(data: bytes) -> str:
    """The encodings that would pass for UTF-8."""
    sample = data[:_SAMPLE]
    if b"\0" in sample:
        even, odd = sample[::2].count(0), sample[1::2].count(0)
        if max(even, odd) > 3 * min(even, odd):
            encoding = "utf-16-le" if odd > even else "utf-16-be"
            wide = sample.decode(encoding, errors="replace")
            if ("\n" in wide or wide.isascii()) and not _CONTROL.search(wide):
                return encoding
    return "iso2022_jp" if b"\x1b$B" in sample else ""


def _refuse_binary(sample: str) -> None:
    if len(_CONTROL.findall(sample)) > max(2, len(sample) // 20):
        raise NotTextError("It is not text.")
