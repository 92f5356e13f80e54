"""What a runtime profile consists of."""

from collections.abc import Callable
from dataclasses import dataclass

from recallboard.text.dates import date_in_name
from recallboard.workspace import names
from recallboard.workspace.runtimes.loading import CHARACTERS, Loader, Unit
from recallboard.workspace.scanning import Folder


@dataclass(frozen=True, slots=True)
class Detection:
    reason: str
    assumed: bool = False


@dataclass(frozen=True, slots=True)
class SkillFacts:
    description: str
    depth: int
    """1 for `skills/name/SKILL.md`."""
    size: int
    """In bytes."""


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    release: str
    """The runtime, and the release that its limits were taken from."""
    detect: Callable[[Folder], Detection | None]
    load: Callable[[Loader], None]
    unit: Unit = CHARACTERS
    total_limit: int | None = None
    skill_folders: tuple[str, ...] = ()
    """Highest precedence first."""
    why_unloadable: Callable[[SkillFacts], str] = lambda _: ""
    shadows_skills: bool = False
    """Of two skills with one name, only the first loads."""
    nested_instructions: str = ""
    """The name of an instructions file that also counts in subfolders."""


def first_present(folder: Folder, *paths: str) -> str:
    """The first of these that the folder has, in any letter case. A folder's path may end in `/`."""
    return next((path for path in paths if folder.has(path.lower().rstrip("/"))), "")


def has_dated_notes(folder: Folder) -> bool:
    paths = (names.join(each.path, name) for each in folder.walk() for name in each.files if names.is_markdown(name))
    return any(date_in_name(names.within(path, folder.path)) for path in paths)
