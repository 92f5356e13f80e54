"""Lists the folders below each PATH once, without entering what is sealed or following links that lead astray."""

import errno
import os
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from recallboard import limits
from recallboard.config import Settings
from recallboard.config.globs import Globs
from recallboard.model.workspace import Skipped
from recallboard.workspace import names
from recallboard.workspace.roots import Root
from recallboard.workspace.trees import EntryKind, Tree, describe

_LEAVES = "A link that leaves the given folders. To read it, add the folder that it leads to as another PATH."
_DETOURS = 100
_WORKSHOP = "workshop-skills"
_SITE_MARKER = ".recallboard-site"
_STATE_FILES = frozenset({"openclaw.json", "clawdbot.json", "auth.json", ".credentials.json", "history.jsonl"})


@dataclass(eq=False, slots=True)
class Folder:
    name: str
    path: str
    """As the report shows it; empty for the top of the only PATH."""
    location: str
    parent: "Folder | None" = None
    linked: bool = False
    """It was reached through a link."""
    files: dict[str, str] = field(default_factory=dict)
    """The real location of each, by name."""
    links: set[str] = field(default_factory=set)
    """The names of those that are links."""
    folders: dict[str, "Folder"] = field(default_factory=dict)
    seen: set[str] = field(default_factory=set)
    """The lower-case name of everything in it, entered or not."""

    def child(self, path: str) -> "Folder | None":
        """The folder at a lower-case path, in whatever case it is stored."""
        name, _, rest = path.partition("/")
        found = (each for key, each in self.folders.items() if key.lower() == name) if name in self.seen else iter(())
        folder = next(found, None)
        return folder.child(rest) if folder and rest else folder

    def has(self, path: str) -> bool:
        above, _, name = path.rpartition("/")
        folder = self.child(above) if above else self
        return folder is not None and name in folder.seen

    def locate(self, path: str) -> str | None:
        """The real location of the file at an exact path."""
        name, _, rest = path.partition("/")
        if not rest:
            return self.files.get(name)
        return self.folders[name].locate(rest) if name in self.folders else None

    def walk(self) -> Iterator["Folder"]:
        yield self
        for folder in self.folders.values():
            yield from folder.walk()

    def ancestry(self) -> Iterator["Folder"]:
        folder: Folder | None = self
        while folder:
            yield folder
            folder = folder.parent


@dataclass(frozen=True, slots=True)
class Scan:
    tops: list[Folder]
    """One for each root, in order."""
    skipped: list[Skipped]
    """`unreadable` marks a fault; whether it struck memory is decided later."""

    def locate(self, path: str) -> str | None:
        inside = (top.locate(names.within(path, top.path)) for top in self.tops)
        return next(filter(None, inside), None)

    def named_folder(self, root: str) -> Folder | None:
        """The folder that a setting names. Leaving out the PATH's name means the first PATH."""
        path = names.join(*root.replace("\\", "/").split("/"))
        wanted = (path, names.join(self.tops[0].path, path))
        folders = {folder.path: folder for top in self.tops for folder in top.walk() if folder.path in wanted}
        return folders.get(wanted[0]) or folders.get(wanted[1])


def scan(tree: Tree, roots: Sequence[Root], settings: Settings) -> Scan:
    scanner = _Scanner(tree, roots, settings)
    return Scan([scanner.scan(root) for root in roots], scanner.skipped)


class _Scanner:
    def __init__(self, tree: Tree, roots: Sequence[Root], settings: Settings) -> None:
        self._tree = tree
        self._roots = roots
        self._exclude = Globs(settings.exclude) if settings.exclude else None
        self._left = limits.FILES
        self._detours: Counter[str] = Counter()
        self.skipped: list[Skipped] = []

    def scan(self, root: Root) -> Folder:
        """Breadth first, so that a limit costs what lies deepest, which is seldom memory."""
        top = Folder(names.shown(root.folder.name), root.name, str(root.folder))
        pending = deque([(top, [top.name.lower()])])
        while pending:
            folder, parts = pending.popleft()
            self._fill(folder, parts, root)
            pending.extend((child, [*parts, name.lower()]) for name, child in folder.folders.items())
        return top

    def _fill(self, folder: Folder, parts: list[str], root: Root) -> None:
        if folder.seen:
            return  # Sealed, but for what is in it already.
        entries = self._entries(folder, depth=len(parts) - 1)
        if folder.parent and (_SITE_MARKER, EntryKind.FILE) in entries:
            return  # A site built into the workspace must not change the next build.
        folder.seen.update(name.lower() for name, _ in entries)
        is_state = parts[-1] in names.STATE_FOLDERS or not _STATE_FILES.isdisjoint(folder.seen)
        prefix = folder.location.rstrip(os.sep) + os.sep
        for stored_name, kind in entries:
            name = names.shown(stored_name)
            path = f"{folder.path}/{name}" if folder.path else name
            if names.is_tooling(name):
                continue
            if self._is_excluded(path, root, kind):
                if kind is not EntryKind.FILE or names.is_markdown(name):
                    self._skip(path, "Excluded in the settings.", kind)
            elif kind is not EntryKind.FILE and (sealed := names.why_sealed([*parts, name.lower()], is_state)):
                if kind is EntryKind.FOLDER and names.is_agent_state([*parts, name.lower()]):
                    sealed = self._add_workshop(folder, name, path, prefix + stored_name, root) or sealed
                self._skip(path, sealed, kind)
            elif not self._add(folder, name, path, prefix + stored_name, kind):
                self._fault(folder.path, f"The rest is past the limit of {limits.FILES:,} Markdown files and folders.")
                return

    def _add_workshop(self, parent: Folder, name: str, path: str, location: str, root: Root) -> str:
        """Lets the scan into the one subfolder that holds skills. Returns what to say of the rest."""
        inner = names.join(path, _WORKSHOP)
        try:
            has_skills = (_WORKSHOP, EntryKind.FOLDER) in self._tree.entries(location)
        except OSError:
            return ""
        if not has_skills or self._is_excluded(inner, root, EntryKind.FOLDER):
            return ""
        state = parent.folders[name] = Folder(name, path, location, parent, parent.linked, seen={_WORKSHOP})
        state.folders[_WORKSHOP] = Folder(_WORKSHOP, inner, location + os.sep + _WORKSHOP, state, parent.linked)
        return f"The runtime's own state, which may hold credentials; only {_WORKSHOP}/ is read."

    def _entries(self, folder: Folder, depth: int) -> list[tuple[str, EntryKind]]:
        if depth > limits.FOLDER_DEPTH:
            self._fault(folder.path, f"It lies deeper than the limit of {limits.FOLDER_DEPTH} folders.")
            return []
        try:
            return sorted(self._tree.entries(folder.location), key=lambda entry: entry[0])
        except OSError as error:
            self._fault(folder.path, f"The folder cannot be read: {describe(error)}.")
            return []

    def _add(self, folder: Folder, name: str, path: str, location: str, kind: EntryKind) -> bool:
        """False once there is no room for more."""
        if is_link := kind is EntryKind.LINK:
            target = self._follow(folder, path, location)
            if target is None:
                return True
            location, kind = target
            folder.links.add(name)
        if kind is EntryKind.FOLDER or names.is_markdown(name):
            self._left -= 1
            if self._left < 0:
                return False
        if kind is EntryKind.FOLDER:
            folder.folders[name] = Folder(name, path, location, folder, folder.linked or is_link)
        else:
            folder.files[name] = location
        return True

    def _is_excluded(self, path: str, root: Root, kind: EntryKind) -> bool:
        return self._exclude is not None and is_excluded(self._exclude, path, root.name, kind is not EntryKind.FILE)

    def _follow(self, folder: Folder, path: str, link: str) -> tuple[str, EntryKind] | None:
        try:
            real, kind = self._tree.follow(link)
        except OSError as error:
            if error.errno == errno.ELOOP:
                self._skip(path, "A link that loops.")
            elif self._root_of(error.filename or link) is None:
                self._skip(path, _LEAVES)
            else:
                self._fault(path, "A link to something that does not exist or cannot be reached.")
            return None
        refusal = self._why_out_of_bounds(real, kind)
        if kind is EntryKind.FOLDER and any(_is_below(above.location, real) for above in folder.ancestry()):
            refusal = "A link that loops back to a folder above it."
        elif kind is EntryKind.FILE and names.is_prose(path) and not names.is_prose(real):
            refusal = refusal or "A link to a file that is not Markdown."
        elif kind is EntryKind.FOLDER and folder.linked:
            # Links within linked folders can double the number of paths at every level.
            self._detours[real] += 1
            if self._detours[real] > _DETOURS:
                refusal = refusal or f"A link to a folder that over {_DETOURS} other links already lead to."
        if refusal:
            self._skip(path, refusal)
        return None if refusal else (real, kind)

    def _root_of(self, location: str) -> Root | None:
        return next((root for root in self._roots if _is_below(location, str(root.folder))), None)

    def _why_out_of_bounds(self, real: str, kind: EntryKind) -> str:
        """A link may not reach what the scan itself would stay out of."""
        root = self._root_of(real)
        if root is None:
            return _LEAVES
        inside = os.path.relpath(real, root.folder).replace(os.sep, "/")
        if is_sealed(root.folder.name, inside if kind is EntryKind.FOLDER else inside.rpartition("/")[0]):
            return "A link into a folder that is never entered."
        if self._is_excluded(names.join(root.name, inside), root, kind):
            return "A link to something that is excluded in the settings."
        return ""

    def _skip(self, path: str, reason: str, kind: EntryKind = EntryKind.LINK) -> None:
        self.skipped.append(Skipped(path, reason, is_folder=kind is EntryKind.FOLDER))

    def _fault(self, path: str, reason: str) -> None:
        self.skipped.append(Skipped(path or ".", reason, unreadable=True))


def is_excluded(exclude: Globs, path: str, root_name: str, is_folder: bool = False) -> bool:
    """A pattern may start with the PATH's name or leave it out."""
    ending = "/" if is_folder else ""
    return exclude.match(path + ending) or exclude.match(names.within(path, root_name) + ending)


def is_sealed(top_name: str, folder: str) -> bool:
    """Whether a folder within a PATH is, or lies in, one that is never entered."""
    parts = [top_name.lower(), *filter(None, folder.lower().split("/"))]
    return any(
        names.is_tooling(parts[end]) or names.why_sealed(parts[: end + 1], parts[end - 1] in names.STATE_FOLDERS)
        for end in range(1, len(parts))
    )


def _is_below(location: str, folder: str) -> bool:
    return location == folder or location.startswith(folder.rstrip(os.sep) + os.sep)
