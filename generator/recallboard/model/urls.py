"""The site addresses that the report names. Each is a file, relative to the site's top."""

import hashlib
import re
import unicodedata

from recallboard.model.vocabulary import Layer

TEAM_FOLDER = "_team"
"""Holds the pages that belong to no agent. A slug cannot start with `_`, so no agent's id collides with it."""

_SLUG_BYTES = 100
_UNSAFE = re.compile(r"[\W_]+")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def short_hash(*parts: object, length: int = 12) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:length]


def slug(text: str) -> str:
    """One lower-case path segment of letters, digits and hyphens, in any script."""
    words = _UNSAFE.sub("-", unicodedata.normalize("NFKC", text).lower())
    words = words.encode()[:_SLUG_BYTES].decode(errors="ignore").strip("-")
    return f"{words}-x" if _WINDOWS_DEVICE.fullmatch(words) else words or "x"


def unique_slug(text: str) -> str:
    """A slug that no other text shares: whatever loses characters gains a hash."""
    plain = slug(text)
    return plain if plain == text and plain != "index" else f"{plain}--{short_hash(text, length=6)}"


def agent_url(agent: str) -> str:
    return f"{agent}/index.html"


def layer_url(agent: str, layer: Layer) -> str:
    return f"{agent}/{layer}/index.html"


def week_url(week: str, agent: str | None = None) -> str:
    return f"{agent or TEAM_FOLDER}/weeks/{week}.html"


def month_url(month: str) -> str:
    return f"{TEAM_FOLDER}/months/{month}.html"


def candidate_url(candidate: str) -> str:
    return f"{TEAM_FOLDER}/queue/{candidate}.html"


def rule_url(rule: str) -> str:
    return f"{TEAM_FOLDER}/rules/{rule}.html"


def entry_anchor(entry: str) -> str:
    return f"e-{entry}"
