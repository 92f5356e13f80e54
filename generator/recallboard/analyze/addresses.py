"""Gives each file a page address of its own."""

from collections.abc import Sequence

from recallboard.model.urls import short_hash, slug
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import SourceFile

# Folders that only repeat what the layer already says.
_IMPLIED = frozenset({"memory", "memories", "memory-bank", "daily", "skills", ".claude", ".agents"})


def document_urls(files: Sequence[SourceFile]) -> dict[str, str]:
    """By path. Where names would collide, the plainest path keeps the name and the others gain a hash."""
    urls: dict[str, str] = {}
    taken: set[str] = set()
    for file in sorted(files, key=lambda file: (len(file.local_path), file.local_path)):
        name = _name(file)
        stem = f"{file.agents[0]}/{file.layer}/{name}"
        # The layer's own list pages are index.html, index-2.html and so on.
        if stem in taken or name.partition("-")[0] in ("index", "page"):
            stem = f"{stem}--{short_hash(file.local_path, length=8)}"
        taken.add(stem)
        urls[file.path] = f"{stem}.html"
    return urls


def _name(file: SourceFile) -> str:
    *folders, name = file.local_path.split("/")
    parts = [folder for folder in folders if folder.lower() not in _IMPLIED]
    if not (file.layer is Layer.SKILLS and file.role is Role.SKILL and parts):
        parts.append(name.rpartition(".")[0] or name)
    return slug("-".join(parts[-4:]))
