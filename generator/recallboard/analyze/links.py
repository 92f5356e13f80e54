"""Resolves relative links, wiki links, imports and mentioned paths."""

import os
import posixpath
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from recallboard.memo import per_object
from recallboard.model.document import Document, Link, LinkKind
from recallboard.model.memory import ResolvedLink
from recallboard.model.urls import slug
from recallboard.model.vocabulary import Role
from recallboard.model.workspace import Agent
from recallboard.text.front_matter import lookup_text

_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//|~|\$|\\\\")


def resolve_links(
    documents: Sequence[Document], agents: Sequence[Agent], folders: Sequence[Path]
) -> dict[str, tuple[ResolvedLink, ...]]:
    resolver = _Resolver(documents, agents, folders)
    resolved = {
        document.path: tuple(filter(None, (resolver.resolve(document, link) for link in _inward(document))))
        for document in documents
        if _inward(document)
    }
    return {path: links for path, links in resolved.items() if links}


@per_object
def _inward(document: Document) -> list[Link]:
    """Those that could lead into the workspace. A mentioned path matters only if it may be memory."""
    return [
        link
        for link in document.links
        if link.kind is LinkKind.WIKI
        or not (_ELSEWHERE.match(link.target) or (link.kind is LinkKind.MENTION and link.target[-3:].lower() != ".md"))
    ]


@per_object
def _wiki_names(document: Document) -> list[str]:
    stem = posixpath.basename(document.path).rpartition(".")[0]
    names = (document.title if document.role is Role.SKILL else stem, lookup_text(document.front_matter, "name"))
    return [slug(name) for name in names if name]


class _Resolver:
    def __init__(self, documents: Sequence[Document], agents: Sequence[Agent], folders: Sequence[Path]) -> None:
        self.roots = {agent.id: agent.root for agent in agents}
        self.agent_folders = {agent.id: agent.folder for agent in agents}
        self.folders = [folder.resolve() for folder in folders]
        self.by_path = {path.lower(): document.path for document in documents for path in document.copies}
        self.by_path |= {document.path.lower(): document.path for document in documents}
        self.exact = {document.path for document in documents}
        self.documents = documents

    @cached_property
    def by_name(self) -> dict[tuple[str | None, str], str]:
        """By (owner, name), and by (None, name) for the whole team."""
        found: dict[tuple[str | None, str], str] = {}
        for document in self.documents:
            for name in _wiki_names(document):
                for owner in (*document.agents, None):
                    found.setdefault((owner, name), document.path)
        return found

    def resolve(self, document: Document, link: Link) -> ResolvedLink | None:
        target, _, fragment = link.target.partition("#")
        if link.kind is LinkKind.WIKI:
            found = self.by_wiki_name(document, target.strip()) if target else document.path
            return ResolvedLink(document.path, link, found, fragment, broken=found is None)
        target = unquote(target.partition("?")[0]).replace("\\", "/").removeprefix("{baseDir}/")
        if found := self.by_place(document, target) if target else document.path:
            return ResolvedLink(document.path, link, found, unquote(fragment))
        return None if link.kind is LinkKind.MENTION else self.on_disk(document, link, target)

    def by_place(self, document: Document, target: str) -> str | None:
        """Agents write paths from their own folder as often as from the note's."""
        for base in (posixpath.dirname(document.path), self.roots[document.agents[0]], ""):
            path = posixpath.normpath(posixpath.join(base, target.lstrip("/")))
            if path in self.exact:
                return path
            for option in (path.lower(), f"{path.lower()}.md", f"{path.lower()}/skill.md"):
                if option in self.by_path:
                    return self.by_path[option]
        return None

    def by_wiki_name(self, document: Document, target: str) -> str | None:
        if found := self.by_place(document, target):
            return found
        name = slug(posixpath.basename(target).removesuffix(".md"))
        owners = (self.by_name.get((owner, name)) for owner in (*document.agents, None))
        return next(filter(None, owners), None)

    def on_disk(self, document: Document, link: Link, target: str) -> ResolvedLink | None:
        """A target outside the given folders is never looked at, so it is neither found nor broken."""
        if "\0" in target:
            return ResolvedLink(document.path, link, broken=True)
        bases = (document.location.parent, self.agent_folders[document.agents[0]])
        places = [Path(os.path.realpath(base / target.lstrip("/"))) for base in bases]
        inside = [place for place in places if any(place.is_relative_to(folder) for folder in self.folders)]
        if found := next(filter(os.path.exists, inside), None):
            return ResolvedLink(document.path, link, file=found)
        if places[0] in inside and not target.startswith("/"):
            return ResolvedLink(document.path, link, broken=True)
        return None
