"""Records as bytes, and the digests that key them. MessagePack, read by type: a cache file can run no code."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path, PurePath
from typing import Any

import msgspec

from recallboard.bundled import bundled

UNENCODABLE = (UnicodeEncodeError, OverflowError, RecursionError)
"""Half a surrogate pair in a file name, say. Such a record is worked out each time."""


def _plain(value: object) -> str:
    if isinstance(value, PurePath | str):
        return "".join((str(value),))
    raise NotImplementedError(f"{type(value).__name__} cannot be cached")


encode = msgspec.msgpack.Encoder(enc_hook=_plain).encode
_encode_sorted = msgspec.msgpack.Encoder(enc_hook=_plain, order="deterministic").encode


def decode(data: bytes, kind: Any) -> Any:
    return _decoder(kind).decode(data)


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind, dec_hook=lambda wanted, value: value if wanted is object else wanted(value))


def digest(*parts: object) -> bytes:
    """The same for equal records in every run. A record that cannot be encoded gets one that nothing else has."""
    try:
        return hashlib.sha256(_encode_sorted(parts)).digest()[:16]
    except UNENCODABLE:
        return os.urandom(16)


@cache
def release() -> bytes:
    """Changes with any file of ours and any installed package, since a version number need not."""
    folders = [str(Path(__file__).parent.parent), *(str(bundled(name)) for name in ("theme_overrides", "site_src"))]
    files = [entry for folder in folders for entry in _files(folder)]
    stamps = [(file.path, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    packages = Path(msgspec.__file__).parent.parent
    return digest(sys.version, sorted(stamps), sorted(place.name for place in packages.glob("*.dist-info")))


def _files(folder: str) -> list[os.DirEntry[str]]:
    entries = [entry for entry in os.scandir(folder) if entry.name != "__pycache__"]
    return [file for entry in entries for file in (_files(entry.path) if entry.is_dir() else [entry])]
