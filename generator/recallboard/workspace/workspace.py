"""Reads a workspace: scan the folders, find the agents, collect their files, then describe them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from recallboard.config import Settings
from recallboard.errors import UsageError
from recallboard.model.workspace import NO_MEMORY, Skipped, Workspace
from recallboard.workspace.copies import merge_copies
from recallboard.workspace.dates import add_dates
from recallboard.workspace.decoding import Decoded
from recallboard.workspace.git.commit_tree import CommitTree
from recallboard.workspace.recalls import read_recalls, recall_logs
from recallboard.workspace.roots import Root, find_roots
from recallboard.workspace.scanning import scan
from recallboard.workspace.shared_memory import Shares, find_shares, with_shared_dates
from recallboard.workspace.skills import read_skills
from recallboard.workspace.skipping import idle_mappings, list_skipped
from recallboard.workspace.startups import read_startups
from recallboard.workspace.team import find_team
from recallboard.workspace.tracking import by_repositories
from recallboard.workspace.trees import Disk, FileReader, Tree

_LOOKED_FOR = (
    "SOUL.md, MEMORY.md, AGENTS.md or CLAUDE.md, for a coding tool's rules, and for memory/, memories/, memory-bank/, "
    ".claude/, .learnings/, docs/solutions/ or skills/, there and in the folders below"
)


class NoMemoryError(UsageError):
    """No PATH holds memory, which is no fault for a command that is about to write the first."""


def read_workspace(paths: Sequence[Path], settings: Settings, *, history: bool = True) -> Workspace:
    """The memory below `paths` as it is on disk. Without `history`, git is not run and nothing in it is dated."""
    roots, disk = find_roots(paths, settings), Disk()
    workspace, shares = _read(disk, roots, settings)
    empty = [root for root in roots if not _holds_memory(root, workspace)]
    if len(empty) == len(roots):
        raise NoMemoryError(_nothing_found(empty[0], workspace, settings))
    rows = (Skipped(root.name, NO_MEMORY, unreadable=True) for root in empty)
    workspace = replace(workspace, skipped=(*rows, *workspace.skipped))
    return with_shared_dates(add_dates(workspace, settings, disk.times, history=history), shares, settings.today)


def read_workspace_at(paths: Sequence[Path], settings: Settings, ref: str) -> Workspace:
    """The same as committed at `ref`, where there may have been no memory yet."""
    roots = find_roots(paths, settings)
    nested = (tops[0] for tops in by_repositories(_read(Disk(), roots, settings)[0].files))
    with CommitTree(roots, ref, nested) as tree:
        workspace, shares = _read(tree, roots, settings)
    return with_shared_dates(add_dates(workspace, settings, {}, heads=tree.heads), shares, settings.today)


def _read(tree: Tree, roots: list[Root], settings: Settings) -> tuple[Workspace, Shares]:
    reader = FileReader(tree)
    listing = scan(tree, roots, settings)
    shares = find_shares(listing, reader)
    team = find_team(listing, settings, reader, shares)
    results = {claim.location: reader.read(claim.location) for claim in team.claims}
    texts = {location: result for location, result in results.items() if isinstance(result, Decoded)}
    shared = merge_copies([claim for claim in team.claims if claim.location in texts], texts, team.owners)
    files = tuple(each.file for each in shared)
    agents = tuple(team.agents.values())

    by_path = {path: file for file in files for path in (file.path, *file.copies)}
    logged = {agent.id: read_recalls(place, agent, by_path, reader, settings) for place, agent in team.agents.items()}

    tried = {claim.path: claim.location for claim in team.claims}
    tried |= {path: location for place in team.agents for path, location in recall_logs(place).items()}
    faults = [
        Skipped(path, problem, unreadable=True)
        for path, location in tried.items()
        if isinstance(problem := reader.read(location), str)
    ]
    faults += shares.faults
    faults += [
        Skipped(
            root, "The settings name it as an agent, but there is no such folder or no memory in it.", is_setting=True
        )
        for root in settings.agents
        if listing.named_folder(root) not in {place.folder for place in team.agents}
    ]
    workspace = Workspace(
        agents=agents,
        files=files,
        skipped=(*list_skipped(listing, agents, files, tried, faults), *idle_mappings(listing, team.claims, settings)),
        startups=read_startups(agents, files, settings, settings.today),
        skills=read_skills(shared, {agent.id: agent for agent in agents}, reader, settings),
        recalls=tuple(recall for recalls in logged.values() for recall in recalls or ()),
        recall_logged=frozenset(agent for agent, recalls in logged.items() if recalls is not None),
        roots=tuple((root.name, root.folder) for root in roots),
    )
    return workspace, shares


def _holds_memory(root: Root, workspace: Workspace) -> bool:
    """A PATH also counts when it only holds what another PATH links to, or lies inside another."""
    places = (*(agent.folder for agent in workspace.agents), *(file.location for file in workspace.files))
    return any(place.is_relative_to(root.folder) for place in places)


def _nothing_found(root: Root, workspace: Workspace, settings: Settings) -> str:
    message = f"{root.given}: no agent memory found. Looked for {_LOOKED_FOR}."
    if fault := next((row for row in workspace.skipped if row.unreadable and row.path.startswith(root.name)), None):
        return f"{message} {fault.path}: {fault.reason}"
    return f"{message} The settings exclude some paths." if settings.exclude else message
