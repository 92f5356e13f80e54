"""Accounts for everything that was not read, with a whole foreign folder as one row."""

import posixpath
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from recallboard.config import Settings
from recallboard.config.globs import Globs
from recallboard.model.vocabulary import Role
from recallboard.model.workspace import Agent, Skipped, SourceFile
from recallboard.text.counting import count
from recallboard.workspace import layers, names
from recallboard.workspace.agent_roots import is_usual_place
from recallboard.workspace.claims import Claim, is_in_skills_folder
from recallboard.workspace.scanning import Folder, Scan

_REMEDY = "To read it, map it under [layers] in recallboard.toml."
_MOST_NAMES = 2000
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
    foreign: dict[str, list[str]] = {}
    unmappable: set[str] = set()
    for folder, path, location in _unread(scan, tried, places):
        if not names.is_markdown(path) or any(names.SHARE_MANIFEST in each.files for each in folder.ancestry()):
            unmappable.add(path)
        if location in shown_as and not folder.linked:
            rows.append(_same_as(path, shown_as[location]))
        elif closed := _outermost_closed(path, opened):
            foreign.setdefault(closed, []).append(path)
        else:
            rows.append(_file_row(path, places, path not in unmappable))
    rows += [row for row in scanned if _outermost_closed(row.path, opened) not in foreign]
    rows += [_folder_row(folder, paths, not unmappable.issuperset(paths)) for folder, paths in foreign.items()]
    by_path = {row.path: row for row in reversed(rows)}
    return tuple(replace(by_path[path], agent=places.agent_id(path)) for path in sorted(by_path))


def _same_as(path: str, shown: str) -> Skipped:
    return Skipped(path, f"The same as {shown}, and shown there.", is_copy=True)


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


def _file_row(path: str, places: _Places, can_be_mapped: bool) -> Skipped:
    name = posixpath.basename(path)
    if not names.is_markdown(name):
        reason = "Not Markdown."
    elif not can_be_mapped:
        reason = "It lies among shared memory, and the manifest does not list it."
    elif names.is_marked(name, "backup"):
        reason = "A backup."
    elif names.is_marked(name, "sample") and _in_memory_folder(places.local(path)):
        reason = "A template."
    else:
        reason = f"Not a memory file by its name or place. {_REMEDY}"
    return Skipped(path, reason, can_be_mapped=can_be_mapped)


def _folder_row(folder: str, paths: list[str], can_be_mapped: bool) -> Skipped:
    kind = names.why_retired(posixpath.basename(folder))
    reason = f"{kind or 'Not a memory folder'}; {count(len(paths), 'file')} not read."
    reason += f" {_REMEDY}" * (can_be_mapped and not kind)
    hashes = sorted({name_hash(path) for path in paths[:_MOST_NAMES]})
    return Skipped(folder, reason, is_folder=True, can_be_mapped=can_be_mapped, name_hashes=tuple(hashes))


def name_hash(path: str) -> int:
    """20 bits of FNV-1a, of the name without its suffix. `dashboard.js` has the same."""
    stem = unicodedata.normalize("NFC", posixpath.basename(path)).lower().removesuffix(".md")
    value = 0x811C9DC5
    for character in stem:
        value = (value ^ ord(character)) * 0x01000193 & 0xFFFFFFFF
    return value >> 12


def idle_mappings(scan: Scan, claims: list[Claim], settings: Settings) -> Iterator[Skipped]:
    """The patterns under `[layers]` that place no file, each with the likeliest cause."""
    used = {claim.placement.reason for claim in claims}
    for glob in settings.layers:
        if layers.mapped_reason(glob) not in used:
            yield Skipped(
                glob, f"This pattern under [layers] has no effect: {_why_idle(glob, scan, claims)}", is_setting=True
            )


def _why_idle(glob: str, scan: Scan, claims: list[Claim]) -> str:
    matcher, fixed = Globs((glob,)), glob.strip("/").lower()

    def spellings(path: str) -> list[str]:
        return [path.split("/", depth)[-1] for depth in range(path.count("/") + 1)]

    if any(
        matcher.match(names.within(claim.path, claim.root.folder.path)) or matcher.match(claim.path) for claim in claims
    ):
        return "a later pattern wins for every file that it matches."
    for row in scan.skipped:
        if any(
            matcher.match(f"{each}/a.md" if row.is_folder else each) or fixed.startswith(f"{each.lower()}/")
            for each in spellings(row.path)
        ):
            return f"it points into {row.path}, which is not read: {row.reason[0].lower()}{row.reason[1:]}"
    files = (names.join(folder.path, name) for top in scan.tops for folder in top.walk() for name in folder.files)
    if any(matcher.match(path) and not names.is_markdown(path) for path in files):
        return "it matches only files that are not Markdown."
    return (
        "it matches no file that can be read. Patterns are as in .gitignore, from the top of the PATH or of an agent."
    )
