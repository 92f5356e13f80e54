"""Lays down a method's starter files, and never overwrites."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache
from pathlib import Path
from string import Template

from recallboard.edit.layout import Layout
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import TextFile, locked, real_location, save
from recallboard.errors import UsageError
from recallboard.model.vocabulary import Layer
from recallboard.workspace.runtimes import profile_of

_STARTERS = Path(__file__).with_name("starters")
_PERSONA = {"soul": "SOUL.md", "identity": "IDENTITY.md", "user": "USER.md"}
_WITH_PERSONA = ("plain", "openclaw")
"""Persona files would make any other runtime look like OpenClaw."""


@cache
def methods() -> Mapping[str, list[str]]:
    return tomllib.loads(_read("methods.toml"))


def start(opened: OpenWorkspace, method: str) -> Iterator[str]:
    """Yields a line on each file."""
    if opened.agent.stands_for:
        raise UsageError(f"this is only the {opened.agent.stands_for}/ part of a workspace; run init on the whole")
    layout = Layout(opened, opened.agent)
    places = _places(layout, method)
    texts = {place: _filled(_read(f"files/{name}.md"), opened.today, {}) for name, place in places.items()}
    for place in filter(layout.writes_blocks, list(texts)):
        del texts[place]  # A heading would count as an entry there.
    ritual = _ritual(opened, layout, method, places)
    home = instructions = _instructions(layout)
    if _taken(instructions) and not any(
        ritual.partition("\n")[0] in file.text for file in opened.files_of(opened.agent)
    ):
        home = places["skill"].parent / "references" / f"{method}.md"
    yield from create(opened.root, {home: ritual, **texts})
    if home != instructions:
        written, wanted = opened.shown(home), opened.shown(instructions)
        yield f"The method's ritual is in {written}: copy what you want of it into {wanted}"


def create(root: Path, texts: Mapping[Path, str]) -> list[str]:
    """Writes those of the files that do not exist. Returns a line on each."""
    paths = {place: place.relative_to(root).as_posix() for place in texts}
    with locked([root]):
        new = {place: TextFile(real_location(place, root), paths[place]) for place in texts if not _taken(place)}
        for place, file in new.items():
            file.append(texts[place])
        save(new.values())
    return [f"{'Created' if place in new else 'Kept'} {path}" for place, path in paths.items()]


def _places(layout: Layout, method: str) -> dict[str, Path]:
    """A layer that the agent already has keeps its file, whatever that is called."""
    state = layout.file(Layer.STATE)
    places = {
        **{layer.value: layout.file(layer) for layer in (Layer.LONGTERM, Layer.MISTAKES, Layer.OBSERVATIONS)},
        "context": state,
        "session-log": state if state.exists() else layout.topic("session-log"),
        "knowledge": layout.topic("architecture"),
        "skill": layout.skills() / "recallboard" / "SKILL.md",
    }
    if layout.agent.runtime in _WITH_PERSONA:
        places |= {name: layout.folder / file for name, file in _PERSONA.items()}
    return {name: places[name] for name in (*methods()[method], "skill") if name in places}


def _instructions(layout: Layout) -> Path:
    rules = layout.folder / profile_of(layout.agent).instructions
    return rules.parent if rules.parent.is_file() else rules


def _ritual(opened: OpenWorkspace, layout: Layout, method: str, places: Mapping[str, Path]) -> str:
    local = {name: os.path.relpath(place, layout.folder) for name, place in places.items()}
    local["state"] = local.get("context") or local.get("session-log", "")
    local["daily"] = os.path.relpath(layout.daily(opened.today).with_name("YYYY-MM-DD.md"), layout.folder)
    paths = {name: Path(path).as_posix() for name, path in local.items()}
    return _filled(_read(f"rituals/{method}.md"), opened.today, paths)


def _filled(template: str, today: date, values: Mapping[str, str]) -> str:
    """A line that names a file which this runtime does not have is left out."""
    known = {**values, "today": str(today)}
    lines = map(Template, template.splitlines(keepends=True))
    return "".join(line.substitute(known) for line in lines if set(line.get_identifiers()) <= set(known))


def _taken(place: Path) -> bool:
    """In any letter case, and even by a dangling link."""
    return place.parent.is_dir() and place.name.lower() in (other.name.lower() for other in place.parent.iterdir())


def _read(name: str) -> str:
    return (_STARTERS / name).read_text(encoding="utf-8")
