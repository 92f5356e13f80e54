"""Rewrites every string in a tree of frozen records, sharing whatever does not change."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from operator import is_
from pathlib import PurePath
from typing import Any

from msgspec import Struct, structs


def rewritten(value: Any, on_text: Callable[[str], str], on_record: Callable[[Any], Any]) -> Any:
    """Apply the functions to the strings and records in a value. Text that is emptied drops out of its list."""
    kind: Any = type(value)
    if kind is str:
        text = on_text(value) if value else value
        return value if text == value else text
    if field_names(kind):
        return on_record(value)
    if isinstance(value, tuple | list | frozenset | set):
        items = [rewritten(item, on_text, on_record) for item in value]
        if all(map(is_, items, value)):
            return value
        if hasattr(kind, "_make"):
            return kind._make(items)
        return kind(filter(None, items) if all(type(item) is str for item in items) else items)
    if isinstance(value, Mapping):
        pairs = [(rewritten(k, on_text, on_record), rewritten(v, on_text, on_record)) for k, v in value.items()]
        is_same = all(new[0] is old[0] and new[1] is old[1] for new, old in zip(pairs, value.items(), strict=True))
        return value if is_same else {key: item for key, item in pairs if key != ""}
    if isinstance(value, PurePath):
        text = on_text(value.as_posix())
        return value if text == value.as_posix() else kind(text)
    return value


def updated(record: Any, values: Mapping[str, object]) -> Any:
    """The record with these values, or the record itself if it has them all."""
    changes = {name: value for name, value in values.items() if value is not getattr(record, name)}
    if not changes:
        return record
    return structs.replace(record, **changes) if isinstance(record, Struct) else replace(record, **changes)


@cache
def field_names(kind: Any) -> tuple[str, ...]:
    if issubclass(kind, Struct):
        return tuple(kind.__struct_fields__)
    return tuple(field.name for field in fields(kind) if field.init) if is_dataclass(kind) else ()
