"""Masks file and folder names, which can hold a credential or an address just as text can."""

from typing import Any, cast

from recallboard.model.urls import short_hash, slug
from recallboard.model.workspace import Workspace
from recallboard.privacy import Masker
from recallboard.privacy.records import field_names, rewritten, updated

# Text is masked later, with its line numbers kept; places on disk are never shown.
_NOT_NAMES = frozenset({"text", "location", "folder", "roots"})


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

    def clean(name: str) -> str:
        return ids.get(name) or masker.clean(name)

    def clean_record(record: Any) -> Any:
        names = (name for name in field_names(record.__class__) if name not in _NOT_NAMES)
        return updated(record, {name: rewritten(getattr(record, name), clean, clean_record) for name in names})

    return cast(Workspace, clean_record(workspace))
