"""Accounts for everything that was not read, with a whole foreign folder as one row."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import replace

from recallboard.model.workspace import Agent, Skipped
from recallboard.sources import layers, names
from recallboard.sources.claims import is_in_skills_folder
from recallboard.sources.scanning import Scan

_REMEDY = "To read it, map it under [layers] in recallboard.toml."
_NOTES_IN_OTHER_FORMATS = (".txt", ".org", ".rst", ".mdx", ".json", ".jsonl", ".yaml", ".yml", ".db", ".sqlite")


def list_skipped(
    scan: Scan, agents: Iterable[Agent], read: dict[str, str], known: Iterable[Skipped]
) -> tuple[Skipped, ...]:
    """`read` maps every path that was tried to its real location, and `known` holds the rows already made."""
    places = _Places(agents)
    rows = [_judge_fault(row, places) for row in scan.skipped]
    on_their_own = [*known, *(row for row in rows if places.could_be_memory(row.path))]
    opened = {"", *(top.path for top in scan.tops)}
    for path in (*read, *(row.path for row in on_their_own), *(f"{root}/" for root in places.roots)):
        while (path := path.rpartition("/")[0]) not in opened:
            opened.add(path)
    shown_as = {location: path for path, location in reversed(read.items())}
    foreign: dict[str, int] = {}
    for path, location in _unread(scan, read, places):
        folder = _outermost_unopened(path, opened)
        if folder:
            foreign[folder] = foreign.get(folder, 0) + 1
        elif location in shown_as:
            on_their_own.append(Skipped(path, f"Read through the link {shown_as[location]}."))
        else:
            on_their_own.append(Skipped(path, _why_file(path, places)))
    on_their_own += [row for row in rows if _outermost_unopened(row.path, opened) not in foreign]
    on_their_own += [Skipped(folder, _why_folder(folder, count)) for folder, count in foreign.items()]
    by_path = {row.path: row for row in reversed(on_their_own)}
    return tuple(replace(by_path[path], agent=places.agent_id(path)) for path in sorted(by_path))


class _Places:
    """Tells which agent a path lies in, and what it would be to that agent."""

    def __init__(self, agents: Iterable[Agent]) -> None:
        self.roots = {names.join(agent.root): agent for agent in agents}

    def agent_id(self, path: str) -> str | None:
        agent = self._agent(path)
        return agent.id if agent else None

    def local(self, path: str) -> str:
        agent = self._agent(path)
        return names.join(agent.stands_for, names.within(path, agent.root)) if agent else path

    def could_be_memory(self, path: str) -> bool:
        local = self.local(path)
        if names.is_markdown(local):
            is_skill = local.lower().endswith("/skill.md") and is_in_skills_folder(posixpath.dirname(local))
            return is_skill or layers.place(local) is not None
        is_skills = local.lower() in names.SKILL_FOLDERS or posixpath.dirname(local.lower()) in names.SKILL_FOLDERS
        return is_skills or layers.place(f"{local}/2000-01-01.md") is not None

    def _agent(self, path: str) -> Agent | None:
        while path and path not in self.roots:
            path = path.rpartition("/")[0]
        return self.roots.get(path)


def _judge_fault(row: Skipped, places: _Places) -> Skipped:
    """A fault is a finding only where it cost memory."""
    parent, _, name = row.path.rpartition("/")
    is_agent = (
        row.path == "." or names.is_named(posixpath.basename(parent), "team_folders") or name.startswith("workspace")
    )
    return replace(row, unreadable=row.unreadable and (is_agent or places.could_be_memory(row.path)))


def _unread(scan: Scan, read: dict[str, str], places: _Places) -> Iterator[tuple[str, str]]:
    for top in scan.tops:
        for folder in top.walk():
            for name, location in folder.files.items():
                path = names.join(folder.path, name)
                if path in read:
                    continue
                is_data = name.lower().endswith(_NOTES_IN_OTHER_FORMATS) and not name.startswith(".")
                if names.is_markdown(name) or (is_data and _in_memory_folder(places.local(path))):
                    yield path, location


def _in_memory_folder(local_path: str) -> bool:
    return local_path.lower().partition("/")[0] in names.MEMORY_FOLDERS


def _outermost_unopened(path: str, opened: set[str]) -> str:
    """The highest folder above `path` from which nothing was read, if there is one."""
    outermost = ""
    while (path := path.rpartition("/")[0]) not in opened:
        outermost = path
    return outermost


def _why_file(path: str, places: _Places) -> str:
    name = posixpath.basename(path)
    if not names.is_markdown(name):
        return "Not Markdown."
    if names.is_marked(name, "backup"):
        return "A backup."
    if names.is_marked(name, "sample") and _in_memory_folder(places.local(path)):
        return "A template."
    return f"Not a memory file by its name or place. {_REMEDY}"


def _why_folder(folder: str, count: int) -> str:
    files = f"{count:,} file{'s' * (count > 1)} not read"
    if kind := names.why_retired(posixpath.basename(folder)):
        return f"{kind}; {files}."
    return f"Not a memory folder; {files}. {_REMEDY}"
