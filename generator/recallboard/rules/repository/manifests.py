"""Reads which scripts, targets and recipes a package.json, Makefile or justfile defines."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

FILE_NAMES = {
    "script": ("package.json",),
    "target": ("GNUmakefile", "makefile", "Makefile"),
    "recipe": ("justfile", "Justfile", ".justfile"),
}

_MAKE_RULE = re.compile(r"^([^\s:=#][^:=#\n]*+)::?(?!:?=)(.*(?:\n\t.*)*+)", re.MULTILINE)
_MAKE_VARIABLE = re.compile(r"^(\w++) *+[:?+]?=(.*)", re.MULTILINE)
_MAKE_INCLUDE = re.compile(r"^ *+[-s]?include\s(.*)", re.MULTILINE)
_MAKE_OPEN = re.compile(r"^\.DEFAULT\s*+:|\$[({]eval", re.MULTILINE)
_JUST_RECIPE = re.compile(
    r"^(?:alias ++(?=[\w-]++ *+:=)|@?(?=[^\n]*?:(?!=)))([A-Za-z_][\w-]*+)(.*(?:\n[ \t].*)*+)", re.MULTILINE
)
_JUST_OPEN = re.compile(r"^(?:import|mod|set fallback)\b", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Manifest:
    commands: Mapping[str, str] = field(default_factory=dict)
    """What each does, by name."""
    is_open: bool = False
    """It may define more than can be seen, through includes or patterns."""
    package: str = ""
    includes: tuple[str, ...] = ()
    """The names of the files that it includes."""


def read_manifest(kind: str, text: str | None) -> Manifest | None:
    """None if it cannot be read."""
    if text is None:
        return None
    if kind == "script":
        return _package(text)
    if kind == "recipe":
        return Manifest(dict(_JUST_RECIPE.findall(text)), bool(_JUST_OPEN.search(text)))
    text = text.replace("\\\n", " ")
    targets = {name: body for names, body in _MAKE_RULE.findall(text) for name in names.split()}
    computed = " ".join(name for name in targets if "$" in name)
    for variable, value in _MAKE_VARIABLE.findall(text) if computed else ():
        targets |= dict.fromkeys(value.split() if variable in computed else (), "")
    includes = tuple(path.rpartition("/")[2] for line in _MAKE_INCLUDE.findall(text) for path in line.split())
    return Manifest(targets, bool(computed or includes or _MAKE_OPEN.search(text)), includes=includes)


def _package(text: str) -> Manifest | None:
    try:
        data = json.loads(text)
        scripts = {name: str(body) for name, body in (data.get("scripts") or {}).items()}
        return Manifest(scripts, package=str(data.get("name", "")))
    except (ValueError, AttributeError, RecursionError):
        return None
