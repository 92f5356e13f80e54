"""Decides which files get no page."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from recallboard.config.globs import Globs
from recallboard.config.settings import Settings
from recallboard.model.document import Document, ReadProblem
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.privacy.injection import injections_in
from recallboard.privacy.marks import is_well_marked, mark_line
from recallboard.text.front_matter import lookup_text
from recallboard.text.lexicon import words

MARKED_PRIVATE = "It is marked `private: true`."
MEANT_PRIVATE = "It has what looks like a private mark."

_ABOUT_USER = "It describes the user."
_ODD_MARK = "This looks like a private mark but is not written as one, so the whole file is withheld."
_HOW_TO_MARK = (
    "Start the file with three lines: `---`, `private: true` and `---`. For a passage, write `<private>` before it and "
    "`</private>` after it. If nothing here is private, reword the line."
)
_LAYERS = frozenset(Layer)
_NAME_WORD = re.compile(r"[a-z]+|[^\W\da-z_]+")
_COPY_SUFFIX = re.compile(r" ?[(（][^()（）]*[)）]|\.sync-conflict-[\w-]+|(?<=^user)\..*")


def screened(document: Document, settings: Settings) -> Document:
    """A freshly parsed document with its planted orders found, and withheld if it must be."""
    if not document.plain_only:
        document = replace(document, injections=injections_in(document.text))
    if not (reason := withheld_reason(document, settings)):
        return document
    problems = document.problems
    if reason == MEANT_PRIVATE and (line := mark_line(document.text)):
        others = (problem for problem in problems if problem.rule != "front-matter")
        problems = (ReadProblem("front-matter", line, _ODD_MARK, _HOW_TO_MARK), *others)
    entries = tuple(entry.changed(private=True) for entry in document.entries)
    return replace(document, withheld=reason, entries=entries, problems=problems)


def withheld_reason(document: Document, settings: Settings) -> str:
    """Why a file is withheld, as a sentence; empty if it is published.

    `privacy.withhold` outranks `privacy.publish`, and no setting publishes a file that is marked private.
    """
    if is_well_marked(document.front_matter):
        return MARKED_PRIVATE
    if mark_line(document.text):
        return MEANT_PRIVATE
    return reason_in_settings(document, settings)


def reason_in_settings(document: Document, settings: Settings) -> str:
    """`withheld_reason` for a file with no mark."""
    privacy, layer = settings.privacy, document.layer
    if privacy.withhold and any(is_named(privacy.withhold, path, layer) for path in _every_path(document, settings)):
        return "The setting `privacy.withhold` names it."
    is_lifted = is_named(privacy.publish, document.path, layer)
    if privacy.only is not None and not is_lifted:
        paths = (document.path, *_from_settings_folders(document.location, settings.files[:1]))
        if not any(is_named(privacy.only, path, layer) for path in paths):
            return "The setting `privacy.only` does not name it."
    return "" if is_lifted else default_reason(document)


def is_marked_private(document: Document) -> bool:
    return document.withheld in (MARKED_PRIVATE, MEANT_PRIVATE)


def default_reason(document: Document) -> str:
    """Why a file is withheld unless the settings publish it."""
    if document.role is Role.USER or lookup_text(document.front_matter, "type").lower() == "user":
        return _ABOUT_USER
    if (
        document.headings
        and document.headings[0].text.lower().startswith("user.md")
        and document.headings[0].level == 1
    ):
        return _ABOUT_USER  # A copy under any name keeps the template's title.
    if document.origin is Origin.CONVERSATION:
        return "It is a saved conversation."
    return next(filter(None, map(_reason_in_path, (document.path, *document.copies))), "")


def is_named(patterns: tuple[str, ...], path: str, layer: Layer) -> bool:
    return bool(patterns) and (layer in patterns or _globs(patterns).match(path))


def _every_path(document: Document, settings: Settings) -> Iterator[str]:
    """From any folder of the path on, so that a further PATH, a wider or a narrower one publishes nothing more."""
    for path in (document.path, *document.copies):
        parts = path.split("/")
        yield from ("/".join(parts[start:]) for start in range(len(parts)))
    yield from _from_settings_folders(document.location, settings.files)


def _from_settings_folders(location: Path, files: tuple[Path, ...]) -> Iterator[str]:
    return (location.relative_to(file.parent).as_posix() for file in files if location.is_relative_to(file.parent))


def _reason_in_path(path: str) -> str:
    name = path.lower().rpartition("/")[2]
    if re.search(r"(?:^|/)system/human(?![a-z])", path.lower()):
        return _ABOUT_USER
    if "user" in name:
        added = (*words("private", "copy"), *words("names", "backup"))
        if [word for word in _NAME_WORD.findall(_COPY_SUFFIX.sub("", name)) if word not in added] == ["user"]:
            return _ABOUT_USER
    return "It is a personal `*.local.md` file." if name.endswith(".local.md") else ""


@lru_cache(maxsize=8)
def _globs(patterns: tuple[str, ...]) -> Globs:
    return Globs(pattern for pattern in patterns if pattern not in _LAYERS)
