"""Finds the settings file and turns it into Settings, reporting every error at once."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Union, cast, get_args, get_origin, get_type_hints

from recallboard.config.checks import suggestion
from recallboard.config.settings import Settings
from recallboard.errors import UsageError

FILE_NAME = "recallboard.toml"

_INVALID = object()
_WANTED = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    date: "a date such as 2026-03-20",
}


def load_settings(paths: Sequence[Path] = (), file: Path | None = None) -> Settings:
    """Read `file`, else the first that there is of `settings_places`."""
    file = file or next((place for place in settings_places(paths[:1]) if place.is_file()), None)
    if file is None:
        return Settings()
    errors: list[str] = []
    settings = _convert(Settings, _read_toml(file), "", errors)
    if errors:
        raise UsageError("\n".join(f"{file}: {error}" for error in errors))
    return replace(cast(Settings, settings), files=(_real(file),))


def settings_for(
    paths: Sequence[Path], config: Path | None, as_of: date | None, *, public: bool = False, near: Path | None = None
) -> Settings:
    """The settings file with the command line laid over it. `near` is one more folder to look in and above.

    One file rules, but what any other one around a PATH keeps private stays so.
    """
    ruling = config or next((place for place in settings_places(paths[:1], near) if place.is_file()), None)
    settings = load_settings((), ruling) if ruling else Settings()
    around = (folder / FILE_NAME for path in (*paths, *filter(None, [near])) for folder in _up_to_top(path))
    others = {
        _real(file): file for file in around if not config and file.is_file() and _real(file) not in settings.files
    }
    privacy = replace(settings.privacy, public=public or settings.privacy.public)
    for other in (load_settings((), file).privacy for file in others.values()):
        only = other.only if privacy.only is None else privacy.only
        privacy = replace(
            privacy, public=privacy.public or other.public, withhold=privacy.withhold + other.withhold, only=only
        )
    return replace(settings, as_of=as_of or settings.as_of, privacy=privacy, files=(*settings.files, *others))


def settings_places(paths: Sequence[Path], near: Path | None = None) -> list[Path]:
    """Where settings are looked for, in order: the PATHs and the current folder, then above each in its repository."""
    starts = [*paths, Path(), *filter(None, [near])]
    above = (folder for start in starts for folder in _up_to_top(start)[1:])
    return list(dict.fromkeys(folder / FILE_NAME for folder in (*starts, *above)))


def settings_notice(settings: Settings) -> str:
    """Says which files were read. Empty if none was."""
    ruling, *others = [_shown(file) for file in settings.files] or [""]
    also = f", and [privacy] from {', '.join(others)}" if others else ""
    return ruling and f"Read the settings from {ruling}{also}."


def _up_to_top(folder: Path) -> list[Path]:
    """The folder, and those above it in its repository."""
    real = Path(os.path.realpath(folder))
    line = [real, *real.parents]
    top = next((number for number, one in enumerate(line) if os.path.lexists(one / ".git")), 0)
    return [folder, *line[1 : top + 1]]


def _real(file: Path) -> Path:
    """Patterns count from the folder that holds the file, even if the file is a link."""
    return Path(os.path.realpath(file.parent), file.name)


def _shown(file: Path) -> str:
    with suppress(ValueError, OSError):  # Another drive, or no current folder.
        return min(os.path.relpath(file), str(file), key=len)
    return str(file)


def _read_toml(file: Path) -> dict[str, Any]:
    try:
        data = file.read_bytes()
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except OSError as error:
        raise UsageError(f"{file}: cannot read the settings: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"{file}: save the settings as UTF-8") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{file}: not valid TOML: {error}") from error


def _convert(kind: Any, value: Any, where: str, errors: list[str]) -> Any:
    def invalid(problem: str) -> object:
        errors.append(f"{where}: {problem}")
        return _INVALID

    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):  # TOML has no null, so only the first member can be meant.
        return _convert(arguments[0], value, where, errors)
    if origin is Annotated:
        converted = _convert(arguments[0], value, where, errors)
        problem = None if converted is _INVALID else arguments[1](converted)
        return invalid(problem) if problem else converted
    if origin is tuple:
        if not isinstance(value, list):
            return invalid("must be a list in [brackets]")
        return tuple(_convert(arguments[0], item, f"{where}[{n}]", errors) for n, item in enumerate(value, 1))
    if origin is Mapping or is_dataclass(kind):
        if not isinstance(value, dict):
            return invalid("must be a table")
        if origin is not Mapping:
            return _convert_table(kind, value, where, errors)
        return {
            _convert(arguments[0], key, where, errors): _convert(arguments[1], item, f"{where}.{key!r}", errors)
            for key, item in value.items()
        }
    if issubclass(kind, StrEnum):
        names = [member.value for member in kind]
        return kind(value) if value in names else invalid(f"{value!r} is unknown{suggestion(str(value), names)}")
    converted = _convert_scalar(kind, value)
    return invalid(f"must be {_WANTED[kind]}") if converted is _INVALID else converted


def _convert_scalar(kind: type, value: object) -> object:
    if kind is date and isinstance(value, datetime):
        return value.date()
    if kind is date and isinstance(value, str):
        with suppress(ValueError):
            return date.fromisoformat(value)
    if kind is float and type(value) is int:
        return float(value)
    return value if type(value) is kind else _INVALID


def _convert_table(kind: Any, table: dict[str, Any], where: str, errors: list[str]) -> Any:
    hints = get_type_hints(kind, include_extras=True)
    known = {field.name: hints[field.name] for field in fields(kind) if field.metadata.get("settable", True)}
    prefix = f"{where}." if where else ""
    errors.extend(f"unknown setting {prefix + key!r}{_key_hint(key, known)}" for key in table if key not in known)
    values = {key: _convert(known[key], table[key], prefix + key, errors) for key in table if key in known}
    required = (field.name for field in fields(kind) if field.default is MISSING and field.default_factory is MISSING)
    missing = [name for name in required if name not in values]
    errors.extend(f"{where}: needs {name!r}" for name in missing)
    return _INVALID if missing else kind(**values)


def _key_hint(key: str, known: Mapping[str, Any]) -> str:
    for section, kind in get_type_hints(Settings).items():
        if key == section and key != "files":
            return "; it belongs at the top, before any [table]"
        if is_dataclass(kind) and any(field.name == key for field in fields(kind)):
            return f"; it belongs under [{section}]"
    return suggestion(key, known)
