"""Where the theme, the written pages and the MkDocs settings are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """A wheel carries these files inside the package; a checkout has them at its top."""
    packaged = _PACKAGE / "_bundled" / name
    return packaged if packaged.exists() else _PACKAGE.parent.parent / name
