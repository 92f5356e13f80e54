"""Words that depend on a language. They live in `data/<language>/<topic>.toml`; a new folder adds a language."""

from recallboard.text.lexicon.detection import CJK, default_language, detect, language_of
from recallboard.text.lexicon.lists import any_of, languages, pattern, table, words

__all__ = ["CJK", "any_of", "default_language", "detect", "language_of", "languages", "pattern", "table", "words"]
