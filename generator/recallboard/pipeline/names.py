"""Masks file and folder names, which can hold a credential or an address just as text can."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from typing import Any, cast

from recallboard.model.urls import short_hash, slug
from recallboard.model.workspace import SourceFile, Workspace
from recallboard.privacy import Masker


def with_masked_names(workspace: Workspace, masker: Masker, harmless: set[str]) -> Workspace:
    """`harmless` gathers the names that this masker is known to leave alone."""
    names = {
        *(name for agent in workspace.agents for name in (agent.id, agent.name, agent.root, agent.folder.name)),
        *(name for file in workspace.files for name in (file.path, *file.copies)),
        *(name for skipped in workspace.skipped for name in (skipped.path, skipped.reason)),
        *(name for skill in workspace.skills for name in skill.files),
    }
    # Names seldom need masking, and one look at all of them is much cheaper than rebuilding every record.
    listing = "\n".join(sorted(names - harmless))
    if masker.clean(listing) == listing:
        harmless |= names
        return workspace
    # An id is its folder's name in lower case, which the masker would no longer know.
    ids = {
        agent.id: f"agent-{short_hash(agent.id, length=6)}"
        for agent in workspace.agents
        if any(masker.clean(name) != name and slug(name)[:20] in agent.id for name in agent.folder.parts)
    }
    return cast(Workspace, _cleaned(workspace, cache(lambda name: ids.get(name) or masker.clean(name))))


def _cleaned(value: Any, clean: Callable[[str], str]) -> Any:
    """Every string in a record but a file's text, which is masked with its line numbers kept."""
    if isinstance(value, str) and not isinstance(value, Enum):
        return clean(value)
    if isinstance(value, tuple | frozenset):
        return type(value)(_cleaned(item, clean) for item in value)
    if isinstance(value, Mapping):
        return {_cleaned(key, clean): item for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        names = (field.name for field in fields(value) if not (isinstance(value, SourceFile) and field.name == "text"))
        return replace(value, **{name: _cleaned(getattr(value, name), clean) for name in names})
    return value
