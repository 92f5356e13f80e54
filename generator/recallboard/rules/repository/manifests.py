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
_MAKE_OPEN = re.compile(r"^ *+[-s]?include\s|^\.DEFAULT\s*+:|\$[({]eval", re.MULTILINE)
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


def read_manifest(kind: str, text: str | None) -> Manifest | None:
    """None if it cannot be read."""
    if text is None:
        return None
    if kind == "script":
        return _package(text)
    if kind == "recipe":
        return Manifest(dict(_JUST_RECIPE.findall(text)), bool(_JUST_OPEN.search(text)))
    rules = _MAKE_RULE.findall(text.replace("\\\n", " "))
    targets = {name: body for names, body in rules for name in names.split()}
    return Manifest(targets, bool(_MAKE_OPEN.search(text)) or any("$" in name for name in targets))


def _package(text: str) -> Manifest | None:
    try:
        data = json.loads(text)
        scripts = {name: str(body) for name, body in (data.get("scripts") or {}).items()}
        return Manifest(scripts, package=str(data.get("name", "")))
    except (ValueError, AttributeError, RecursionError):
        return None
