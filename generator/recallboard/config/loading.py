"""Finds the settings file and turns it into Settings, reporting every error at once."""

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
    """Read `file`, else the settings in the first path, else those in the current folder."""
    if file is None:
        places = (folder / FILE_NAME for folder in (*paths[:1], Path()))
        file = next((place for place in places if place.is_file()), None)
    if file is None:
        return Settings()
    errors: list[str] = []
    settings = _convert(Settings, _read_toml(file), "", errors)
    if errors:
        raise UsageError("\n".join(f"{file}: {error}" for error in errors))
    return cast(Settings, settings)


def settings_for(paths: Sequence[Path], config: Path | None, as_of: date | None, *, public: bool = False) -> Settings:
    """The settings file with the command line laid over it."""
    settings = load_settings(paths, config)
    # One file rules, but what a further PATH withholds for itself stays withheld.
    others = (file for path in paths[1:] if config is None and (file := path / FILE_NAME).is_file())
    withhold = (
        *settings.privacy.withhold,
        *(one for file in others for one in load_settings((), file).privacy.withhold),
    )
    privacy = replace(settings.privacy, public=public or settings.privacy.public, withhold=withhold)
    return replace(settings, as_of=as_of or settings.as_of, privacy=privacy)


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
    known = get_type_hints(kind, include_extras=True)
    prefix = f"{where}." if where else ""
    errors.extend(f"unknown setting {prefix + key!r}{_key_hint(key, known)}" for key in table if key not in known)
    values = {key: _convert(known[key], table[key], prefix + key, errors) for key in table if key in known}
    required = (field.name for field in fields(kind) if field.default is MISSING and field.default_factory is MISSING)
    missing = [name for name in required if name not in values]
    errors.extend(f"{where}: needs {name!r}" for name in missing)
    return _INVALID if missing else kind(**values)


def _key_hint(key: str, known: Mapping[str, Any]) -> str:
    for section, kind in get_type_hints(Settings).items():
        if key == section:
            return "; it belongs at the top, before any [table]"
        if is_dataclass(kind) and any(field.name == key for field in fields(kind)):
            return f"; it belongs under [{section}]"
    return suggestion(key, known)
