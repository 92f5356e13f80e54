"""Keeps the results of pure work between runs, in the user's cache folder.

A command enables the cache, and the pipeline then selects the workspace's file and the scope: the settings and what
the masker knows. Until both have happened, `cached` only calls its function.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, TypeVar, cast, get_type_hints

import msgspec
from platformdirs import user_cache_path

from recallboard.cache.encoding import UNENCODABLE, decode, digest, encode, release
from recallboard.cache.store import Store
from recallboard.memo import per_object

__all__ = ["digest"]

VERSION = 1

Argument = TypeVar("Argument")
Result = TypeVar("Result")


@dataclass
class _State:
    is_enabled: bool = False
    store: Store | None = None
    scope: bytes = b""


_state = _State()


@contextmanager
def enabled() -> Iterator[None]:
    _state.is_enabled = True
    try:
        yield
    finally:
        if _state.store:
            _state.store.close()
        _state.is_enabled, _state.store, _state.scope = False, None, b""


def is_enabled() -> bool:
    return _state.is_enabled


def select(*workspace: object) -> None:
    """Each workspace has a file of its own, so that no run waits for, or evicts from, another's."""
    if not _state.is_enabled:
        return
    location = user_cache_path("recallboard") / f"analysis-v{VERSION}" / f"{digest(workspace).hex()}.sqlite"
    if _state.store is None or _state.store.location != location:
        flush()
        _state.store, _state.scope = Store(location), b""


def set_scope(*conditions: object, evict: bool = True) -> None:
    """What was kept under other conditions is evicted at once: it may show a value that is now known to be secret."""
    if _state.store:
        _state.scope = digest(release(), conditions)
        if evict:
            _state.store.evict((release(), _state.scope))


def flush() -> None:
    if _state.store:
        _state.store.flush()


def cached(
    name: str, key: Callable[[], object], kind: Any, compute: Callable[[], Result], *, scoped: bool = True
) -> Result:
    """The result of `compute`, whose type is `kind`. `key` gives all that it depends on, besides the scope.

    Only a result that holds no text of a note may be kept without the scope.
    """
    if _state.store is None or (scoped and not _state.scope):
        return compute()
    given = digest(key())
    found = load(name, given, kind, scoped=scoped)
    if found is None:
        found = compute()
        save(name, given, found, scoped=scoped)
    return cast(Result, found)


def load(name: str, key: bytes, kind: Any, *, scoped: bool = True) -> Any:
    """None where nothing is kept."""
    scope = _scope(scoped)
    data = _state.store.get(digest(scope, name, key), scope) if _state.store and scope else None
    try:
        return None if data is None else decode(data, kind)
    except msgspec.DecodeError:
        return None


def save(name: str, key: bytes, value: object, *, scoped: bool = True) -> None:
    if _state.store and (scope := _scope(scoped)):
        try:
            _state.store.put(digest(scope, name, key), scope, encode(value))
        except UNENCODABLE:
            return


def _scope(scoped: bool) -> bytes:
    return _state.scope if scoped else release()


digest_of: Callable[[Any], bytes] = per_object(digest)
"""For a record that is compared by identity, such as a Document: it is encoded once."""


def per_content(compute: Callable[[Argument], Result]) -> Callable[[Argument], Result]:
    """`memo.per_object`, and also between runs. The result must be plain, annotated records."""
    name = f"{compute.__module__}.{compute.__qualname__}"
    kind = cache(lambda: get_type_hints(compute)["return"])

    @wraps(compute)
    def kept(argument: Argument) -> Result:
        return cached(name, lambda: digest_of(argument), kind(), lambda: compute(argument))

    return per_object(kept)
