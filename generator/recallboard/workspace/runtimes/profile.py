"""What a runtime profile consists of."""

from collections.abc import Callable
from dataclasses import dataclass, field

from recallboard.text.dates import date_in_name
from recallboard.workspace import names
from recallboard.workspace.runtimes.loading import CHARACTERS, Files, Loader, Unit
from recallboard.workspace.runtimes.skill_rules import SkillRules
from recallboard.workspace.scanning import Folder


@dataclass(frozen=True, slots=True)
class Detection:
    reason: str
    assumed: bool = False


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    title: str
    version: str
    """The release, or the month of the documentation, that it was checked against."""
    variant_of: str = ""
    """The runtime that reports and settings know it by, if that is not its own name."""
    signs: tuple[str, ...] = ()
    """Any of these paths gives it away. A folder's ends in `/`."""
    recognise: Callable[[Folder], Detection | None] = lambda _: None
    """For signs that are more than a path."""
    is_project: bool = True
    """It is a coding tool that works in a repository, perhaps beside others, and not an agent with its own folder."""
    instructions: str = "AGENTS.md"
    """A file that it always loads, in which a new standing rule can go."""
    files: tuple[Files, ...] = ()
    """In load order."""
    load: Callable[[Loader], None] = lambda _: None
    """For what `files` cannot say; it runs after them."""
    unit: Unit = CHARACTERS
    total_limit: int | None = None
    skills: SkillRules = field(default_factory=SkillRules)

    @property
    def runtime(self) -> str:
        return self.variant_of or self.name

    @property
    def release(self) -> str:
        return f"{self.title}{' ' if self.version[0].isdigit() else ', '}{self.version}" if self.version else self.title

    def detect(self, folder: Folder) -> Detection | None:
        sign = first_present(folder, *self.signs)
        return Detection(f"it has {sign}") if sign else self.recognise(folder)


def first_present(folder: Folder, *paths: str) -> str:
    """The first of these that the folder has, in any letter case. A folder's path may end in `/`."""
    return next((path for path in paths if folder.has(path.lower().rstrip("/"))), "")


def has_dated_notes(folder: Folder) -> bool:
    paths = (names.join(each.path, name) for each in folder.walk() for name in each.files if names.is_markdown(name))
    return any(date_in_name(names.within(path, folder.path)) for path in paths)
