"""Decides which files get no page."""

from functools import lru_cache

from recallboard.config.globs import Globs
from recallboard.config.settings import PrivacySettings, Settings
from recallboard.model.document import Document
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.text.front_matter import lookup_text

MARKED_PRIVATE = "It is marked `private: true`."

_YES = frozenset({"true", "yes", "on", "1"})
_LAYERS = frozenset(Layer)


def withheld_reason(document: Document, settings: Settings) -> str:
    """Why a file is withheld, as a sentence; empty if it is published.

    `privacy.withhold` outranks `privacy.publish`, and no setting publishes a file that is marked private.
    """
    if is_marked_private(document):
        return MARKED_PRIVATE
    paths = (document.path, *document.copies)
    if any(_is_listed(settings.privacy, path, document.layer) for path in paths):
        return "The setting `privacy.withhold` names it."
    reason = default_reason(document)
    return "" if reason and is_named(settings.privacy.publish, document.path, document.layer) else reason


def is_marked_private(document: Document) -> bool:
    values = (lookup_text(document.front_matter, key) for key in ("private", "Private", "PRIVATE"))
    return any(value.partition("#")[0].strip().lower() in _YES for value in values)


def default_reason(document: Document) -> str:
    """Why a file is withheld unless the settings publish it."""
    if document.role is Role.USER or lookup_text(document.front_matter, "type").lower() == "user":
        return "It describes the user."
    if document.origin is Origin.CONVERSATION:
        return "It is a saved conversation."
    return next(filter(None, map(_reason_in_name, (document.path, *document.copies))), "")


def is_named(patterns: tuple[str, ...], path: str, layer: Layer) -> bool:
    return bool(patterns) and (layer in patterns or _globs(patterns).match(path))


def _is_listed(privacy: PrivacySettings, path: str, layer: Layer) -> bool:
    """From any folder of the path on, so that a further PATH or a wider one cannot publish what was withheld."""
    parts = path.split("/") if privacy.withhold else []
    return any(is_named(privacy.withhold, "/".join(parts[start:]), layer) for start in range(len(parts)))


def _reason_in_name(path: str) -> str:
    name = path.rpartition("/")[2].lower()
    if name == "user.md":
        return "It describes the user."
    return "It is a personal `*.local.md` file." if name.endswith(".local.md") else ""


@lru_cache(maxsize=8)
def _globs(patterns: tuple[str, ...]) -> Globs:
    return Globs(pattern for pattern in patterns if pattern not in _LAYERS)
