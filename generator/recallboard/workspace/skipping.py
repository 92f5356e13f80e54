"""Accounts for everything that was not read, with a whole foreign folder as one row."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from recallboard.model.vocabulary import Role
from recallboard.model.workspace import Agent, Skipped, SourceFile
from recallboard.workspace import layers, names
from recallboard.workspace.agent_roots import is_usual_place
from recallboard.workspace.claims import is_in_skills_folder
from recallboard.workspace.scanning import Folder, Scan

_REMEDY = "To read it, map it under [layers] in recallboard.toml."
_NOTES_IN_OTHER_FORMATS = (".txt", ".org", ".rst", ".mdx", ".json", ".jsonl", ".yaml", ".yml", ".db", ".sqlite")


def list_skipped(
    scan: Scan, agents: Iterable[Agent], files: Iterable[SourceFile], tried: Mapping[str, str], faults: list[Skipped]
) -> tuple[Skipped, ...]:
    """`tried` maps every path that was opened to its real location, and `faults` has those that failed."""
    places = _Places(agents)
    scanned = [_judge_fault(row, places) for row in scan.skipped]
    rows = [*faults, *(row for row in scanned if places.could_be_memory(row.path))]
    shown_as: dict[str, str] = {}
    for file in files:
        shown_as[str(file.location)] = file.path
        if file.role is not Role.SKILL_REFERENCE:  # The row of its SKILL.md stands for the whole folder.
            rows += [_same_as(copy, file.path) for copy in file.copies]
    # A folder stays closed, and makes one row, unless something in it is listed or read.
    opened = {"", *(top.path for top in scan.tops)}
    for path in (*tried, *(row.path for row in rows), *(f"{root}/" for root in places.roots)):
        while (path := path.rpartition("/")[0]) not in opened:
            opened.add(path)
    foreign: Counter[str] = Counter()
    for folder, path, location in _unread(scan, tried, places):
        if location in shown_as and not folder.linked:
            rows.append(_same_as(path, shown_as[location]))
        elif closed := _outermost_closed(path, opened):
            foreign[closed] += 1
        else:
            rows.append(Skipped(path, _why_file(path, places)))
    rows += [row for row in scanned if _outermost_closed(row.path, opened) not in foreign]
    rows += [Skipped(folder, _why_folder(folder, count)) for folder, count in foreign.items()]
    by_path = {row.path: row for row in reversed(rows)}
    return tuple(replace(by_path[path], agent=places.agent_id(path)) for path in sorted(by_path))


def _same_as(path: str, shown: str) -> Skipped:
    return Skipped(path, f"The same as {shown}, and shown there.")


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
        return is_skills or layers.holds_memory(local)

    def _agent(self, path: str) -> Agent | None:
        while path and path not in self.roots:
            path = path.rpartition("/")[0]
        return self.roots.get(path)


def _judge_fault(row: Skipped, places: _Places) -> Skipped:
    """A fault is a finding only where it cost memory."""
    parent, _, name = row.path.rpartition("/")
    is_agent = row.path == "." or is_usual_place(posixpath.basename(parent), name)
    return replace(row, unreadable=row.unreadable and (is_agent or places.could_be_memory(row.path)))


def _unread(scan: Scan, tried: Mapping[str, str], places: _Places) -> Iterator[tuple[Folder, str, str]]:
    for top in scan.tops:
        for folder in top.walk():
            for name, location in folder.files.items():
                path = names.join(folder.path, name)
                if path in tried:
                    continue
                is_data = name.lower().endswith(_NOTES_IN_OTHER_FORMATS) and not name.startswith(".")
                if names.is_markdown(name) or (is_data and _in_memory_folder(places.local(path))):
                    yield folder, path, location


def _in_memory_folder(local_path: str) -> bool:
    return local_path.lower().partition("/")[0] in names.MEMORY_FOLDERS


def _outermost_closed(path: str, opened: set[str]) -> str:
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
