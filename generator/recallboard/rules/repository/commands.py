"""Judges the npm, pnpm, yarn, bun, make and just commands that memory gives."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from recallboard.config import Settings
from recallboard.model.repository import DeadReference
from recallboard.model.vocabulary import Layer
from recallboard.rules.references import is_sample
from recallboard.rules.repository.manifests import FILE_NAMES, Manifest, read_manifest
from recallboard.rules.repository.mentions import mentions
from recallboard.rules.repository.naming import Mention
from recallboard.rules.repository.paths import Placed, commit_day, joined, tells_of_loss
from recallboard.workspace.git.log import Record
from recallboard.workspace.git.project import Project, folders_above

_KINDS = {"make": "target", "just": "recipe"}
_NAME = re.compile(r"[A-Za-z][\w:.-]*+(?<![:.])")
_FOLDER_FLAGS = ("-C", "--directory", "--prefix", "--dir", "--cwd")
_PACKAGE_FLAGS = ("--filter", "-F", "--workspace", "workspace")
_HARMLESS_FLAGS = re.compile(r"-s|--silent|--no-print-directory|--parallel|-w|-[Bkn]|-j\d*+")
_EVERY_PACKAGE = ("-r", "--recursive", "--workspaces", "-ws")
_BUILT_IN = ("install", "add", "remove", "update", "upgrade", "publish", "pack", "audit", "init", "link", "exec", "env")
_MOST_VERSIONS = 300


@dataclass(frozen=True, slots=True)
class _Command:
    kind: str
    name: str
    folder: str = ""
    package: str = ""
    must_be_defined: bool = True
    """Otherwise it may be built in, or a program of some dependency."""
    finds_programs: bool = False
    """Without a script of that name, it runs a dependency's program."""


def _commands(mention: Mention) -> Iterator[_Command]:
    program, *rest = mention.words
    options: dict[str, str] = {}
    plain: list[str] = []
    words = iter(rest)
    for word in words:
        flag, equals, value = word.partition("=")
        if word == "--":
            break
        if flag in _FOLDER_FLAGS or flag in _PACKAGE_FLAGS or (program, flag) == ("npm", "-w"):
            options["folder" if flag in _FOLDER_FLAGS else "package"] = value if equals else next(words, "")
        elif word in _EVERY_PACKAGE and program not in _KINDS:
            options.setdefault("package", "*")
        elif not word.startswith("-"):
            plain += [] if equals else [word]
        elif not _HARMLESS_FLAGS.fullmatch(word):
            if plain and plain != ["run"] and program != "make" and word != "--if-present":
                break
            return
    folder = posixpath.join(mention.folder, options.get("folder", ""))
    if program in _KINDS:
        # In a block without a language, "make sure that it runs" is prose.
        for name in plain[: None if program == "make" else 1]:
            yield _Command(_KINDS[program], name, folder, must_be_defined=len(plain) == 1)
    elif plain[1:] and plain[0] in ("run", "run-script"):
        is_script = program in ("npm", "pnpm") or ":" in plain[1]
        if plain[1] != "env":  # npm supplies this one.
            yield _Command("script", plain[1], folder, options.get("package", ""), is_script, not is_script)
    elif plain and _runs_script(program, plain[0]):
        yield _Command("script", plain[0], folder, options.get("package", ""), ":" in plain[0], program != "npm")


def _runs_script(program: str, word: str) -> bool:
    if program == "npm":
        return word in ("test", "start")
    return word not in _BUILT_IN and not (program == "bun" and word in ("test", "build"))


def _is_in(file: str, folders: Sequence[str]) -> bool:
    return posixpath.dirname(file) in folders


class CommandCheck:
    def __init__(self, project: Project, documents: Sequence[Placed], settings: Settings) -> None:
        self._project, self._settings = project, settings
        self._read: dict[tuple[str, str], Manifest | None] = {}
        self._missing: list[tuple[Placed, Mention, _Command, list[str]]] = []
        self._tallies: Counter[tuple[str, str, bool]] = Counter()
        """By document and kind, how many of its commands this project does and does not define."""
        for placed in documents:
            for mention in (one for one in mentions(placed.document) if one.is_command):
                for command in _commands(mention):
                    if _NAME.fullmatch(command.name) and not is_sample(command.name):
                        files = self._files_for(placed, command)
                        is_defined = any(self._may_define(file, command) for file in files)
                        self._tallies[placed.document.path, command.kind, is_defined] += 1
                        if not is_defined:
                            self._missing.append((placed, mention, command, files))
        self.wanted = {file for placed, _, command, files in self._missing for file in self._asked(command, files)}
        """The paths whose history is needed."""

    def _asked(self, command: _Command, files: list[str]) -> list[str]:
        return files if command.folder or command.package else [*files, *self._all[command.kind]]

    @cached_property
    def _all(self) -> Mapping[str, list[str]]:
        return {
            kind: sorted(
                {file for name in names for file in self._project.ending_in(name) if "node_modules" not in file}
            )
            for kind, names in FILE_NAMES.items()
        }

    def _files_for(self, placed: Placed, command: _Command) -> list[str]:
        """The manifests that it would be looked up in, the nearest first, whether or not they exist."""
        if command.package:
            wanted = command.package.strip(".{}/")
            return [
                file
                for file in self._all["script"]
                if f"/{posixpath.dirname(file)}".endswith(f"/{wanted}")
                or fnmatchcase(name := (self._manifest("script", file) or Manifest()).package, wanted)
                or name.endswith(f"/{wanted}")
            ]
        folders = [folder for base in placed.bases if (folder := joined(base or ".", command.folder)) is not None]
        if command.folder and command.kind != "target":  # These programs look upwards.
            existing = next((folder for folder in folders if self._project.has_folder(folder)), None)
            folders = [] if existing is None else folders_above(posixpath.join(existing, "."))
        return [posixpath.join(folder, name) for folder in folders for name in FILE_NAMES[command.kind]]

    def _manifest(self, kind: str, file: str) -> Manifest | None:
        if (kind, file) not in self._read:
            self._read[kind, file] = read_manifest(kind, self._project.read(file))
        return self._read[kind, file]

    def _may_define(self, file: str, command: _Command) -> bool:
        manifest = self._manifest(command.kind, file) if file in self._project else Manifest()
        if manifest is None or command.name in manifest.commands:
            return True
        if command.kind == "script":  # `npm start` falls back to this file.
            return command.name == "start" and posixpath.join(posixpath.dirname(file), "server.js") in self._project
        patterns = (name.replace("%", "*") for name in manifest.commands if command.kind == "target" and "%" in name)
        return any(fnmatchcase(command.name, pattern) for pattern in patterns)

    def dead(self, changes: Mapping[str, list[Record]]) -> Iterator[DeadReference]:
        for placed, mention, command, files in self._missing:
            others = [file for file in self._asked(command, files) if file not in files]
            defining = [file for file in others if self._may_define(file, command)]
            if self._is_meant(placed, mention, defining) or self._is_included(command, files):
                continue
            pasts = (
                self._removal(file, command, changes.get(file, [])) for file in files + ([] if defining else others)
            )
            file, record, successor = next(filter(None, pasts), ("", None, ""))
            about = placed.document.path, mention.line, command.kind, command.name
            if file:
                day = commit_day(record.commit, self._settings) if record else self._settings.today
                commit = record.commit.id if record else ""
                if not tells_of_loss(self._project, placed, mention, record.commit if record else None, successor):
                    yield DeadReference(*about, commit, day, record is None, successor, manifest=file)
            elif not defining and (file := self._lacking(placed, mention, command, files)):
                yield DeadReference(*about, manifest=file)

    def _is_meant(self, placed: Placed, mention: Mention, defining: list[str]) -> bool:
        """Whether the entry names a package that defines it."""
        entry = next(entry for entry in placed.document.entries if entry.id == mention.entry) if defining else None
        text = " ".join((*entry.headings, entry.lead, entry.text)).lower() if entry else ""
        return any(posixpath.basename(posixpath.dirname(file)).lower() in text for file in defining)

    def _is_included(self, command: _Command, files: list[str]) -> bool:
        if not (endings := {"target": (".mk", ".make"), "recipe": (".just",)}.get(command.kind, ())):
            return False
        manifests = filter(None, (self._manifest(command.kind, file) for file in files))
        endings += tuple(name for manifest in manifests for name in manifest.includes)
        return any(self._may_define(file, command) for file in self._project if file.endswith(endings))

    def _removal(self, file: str, command: _Command, records: list[Record]) -> tuple[str, Record | None, str] | None:
        """The change that took it out, and the name that its body has had since."""
        later, after = None, self._manifest(command.kind, file) or Manifest()
        for record in records[:_MOST_VERSIONS]:
            if (command.kind, record.blob) not in self._read:
                self._read[command.kind, record.blob] = read_manifest(
                    command.kind, self._project.read_blob(record.blob)
                )
            before = self._read[command.kind, record.blob] or Manifest()
            if command.name in before.commands:
                body, today = before.commands[command.name], self._manifest(command.kind, file) or Manifest()
                if command.finds_programs and body.split()[:1] == [command.name]:
                    return None
                heirs = [name for name, same in after.commands.items() if same == body and name not in before.commands]
                return file, later, heirs[0] if len(heirs) == 1 and heirs[0] in today.commands else ""
            later, after = record, before
        return None

    def _lacking(self, placed: Placed, mention: Mention, command: _Command, files: list[str]) -> str:
        """Without history it takes a manifest that is plainly the one meant, and that hides nothing."""
        document = placed.document
        defined, missing = (self._tallies[document.path, command.kind, key] for key in (True, False))
        if not defined:
            files = [file for file in files if command.folder or command.package or _is_in(file, placed.own_bases)]
        # Where few of a document's commands exist, it speaks of some other project.
        speaks_of_project = missing <= 2 * (defined + (document.layer is Layer.IDENTITY))
        if mention.is_tentative or not command.must_be_defined or not speaks_of_project:
            return ""
        existing = [file for file in files if file in self._project]
        is_open = any((self._manifest(command.kind, file) or Manifest()).is_open for file in existing)
        is_file = any(posixpath.join(posixpath.dirname(file), command.name) in self._project for file in existing)
        return "" if is_open or (is_file and command.kind == "target") or not existing else existing[0]
