"""Puts items into groups, keeping the order that they came in."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from recallboard.model.findings import Finding

Item = TypeVar("Item")
Key = TypeVar("Key")


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    return indexed(items, lambda item: (key(item),))


def indexed(items: Iterable[Item], keys: Callable[[Item], Iterable[Key]]) -> dict[Key, list[Item]]:
    """Each item under every one of its keys."""
    groups: dict[Key, list[Item]] = {}
    for item in items:
        for key in keys(item):
            groups.setdefault(key, []).append(item)
    return groups


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Each finding alone, but the gate findings of one entry together. Silenced ones come last."""

    def cause(finding: Finding) -> object:
        return (finding.entry, finding.silenced) if finding.entry and finding.rule.startswith("gate-") else object()

    return sorted(grouped(findings, cause).values(), key=lambda group: group[0].silenced)
