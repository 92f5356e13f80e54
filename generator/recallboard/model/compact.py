"""The base of the records that exist once or more for every entry."""

from typing import Self

import msgspec


class Compact(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Frozen like a dataclass, but several times as quick to make, to cache and to load."""

    def changed(self, **values: object) -> Self:
        return msgspec.structs.replace(self, **values)
