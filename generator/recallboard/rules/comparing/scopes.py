"""Works out what an entry is about from the headings above it."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import PurePosixPath

from recallboard.model.document import Document, Entry, Shape
from recallboard.model.vocabulary import Layer
from recallboard.rules.comparing.claim_terms import claim_terms, is_number, listed, normal
from recallboard.text.dates import find_dates
from recallboard.text.lexicon import pattern
from recallboard.text.marks import without_marker
from recallboard.workspace.layers import NESTED_REASON

_TIME = re.compile(r"\d\d?:\d\d")
_LONGEST_HEADING = 200
_GLOB_KEYS = ("paths", "globs", "applyTo", "fileMatchPattern")
_EVERY_FILE = frozenset({"*", "**", "**/*"})


@dataclass(frozen=True, slots=True)
class Scope:
    terms: frozenset[str]
    """The words of its headings that are not general, such as a project's name."""
    explicit: bool
    """A heading says that it is about one repository, server, customer or the like."""
    reach: str = ""
    """The folder or the globs that its file is loaded for; empty if it holds everywhere."""


def scope_of(document: Document | None, entry: Entry) -> Scope:
    headings = entry.headings
    if entry.shape is Shape.SECTION and entry.plain.startswith(headings[-1:]):
        headings = headings[:-1]
    if document is not None and document.layer is Layer.KNOWLEDGE:
        headings = (PurePosixPath(document.path).stem, *headings)
    elif document is not None and document.local_path.lower() == "identity.md":
        return Scope(frozenset({"itself"}), explicit=True)
    elif document is not None and headings[:1] == (_title(document),):
        headings = headings[1:]
    scope = _scope((*headings, entry.lead))
    return replace(scope, reach=reach) if document is not None and (reach := _reach(document)) else scope


def _reach(document: Document) -> str:
    """Instructions for one folder, or for some files, may differ from those for the rest."""
    if document.layer is not Layer.IDENTITY:
        return ""
    if document.layer_reason == NESTED_REASON:
        return str(PurePosixPath(document.local_path).parent)
    globs = next(filter(None, map(document.front_matter.get, _GLOB_KEYS)), "")
    listed_globs = globs if isinstance(globs, list | tuple) else str(globs).split(",")
    patterns = sorted(str(glob).strip() for glob in listed_globs)
    is_everywhere = document.front_matter.get("alwaysApply") in (True, "true") or not _EVERY_FILE.isdisjoint(patterns)
    return "" if is_everywhere else ",".join(patterns)


def _title(document: Document) -> str | None:
    """A file's opening top-level heading names the file, not a subject."""
    first = document.headings[0] if document.headings else None
    return first.text if first and first.level == 1 and first.end >= document.headings[-1].line else None


@lru_cache(maxsize=20_000)
def _scope(headings: tuple[str, ...]) -> Scope:
    texts = [_subject(normal(heading[:_LONGEST_HEADING])) for heading in headings]
    terms = frozenset(term for text in texts for term in claim_terms(text)) - listed("headings", "general")
    latin = {term for term in terms if term.isascii()}
    explicit = bool(latin & listed("headings", "scopes")) or any(
        pattern("headings", "scopes").search(text) for text in texts
    )
    return Scope(frozenset() if all(map(is_number, terms)) else terms, explicit)


def _subject(heading: str) -> str:
    """Without its dates, times and numbering."""
    for mention in reversed(list(find_dates(heading))):
        heading = f"{heading[: mention.start]} {heading[mention.end :]}"
    return without_marker(_TIME.sub(" ", heading))


def same_scope(one: Scope, other: Scope, said: frozenset[str], *, self_contained: bool) -> bool:
    """Whether two statements that share the terms `said` are about the same thing.

    A statement that names its own subject is bound by a heading only if that heading is explicit.
    """
    if one.reach != other.reach:
        return False
    own, others = one.terms - other.terms - said, other.terms - one.terms - said
    if not own and not others:
        return True
    if not self_contained or (own and one.explicit) or (others and other.explicit):
        return False
    return not (own and others and one.terms & other.terms)  # Parallel headings, such as "Route A" and "Route B".
