"""Words that depend on a language. They live in `data/<language>/<topic>.toml`; a new folder adds a language."""

from recallboard.language.detection import CJK, detect
from recallboard.language.lists import languages, pattern, table, words

__all__ = ["CJK", "detect", "languages", "pattern", "table", "words"]
