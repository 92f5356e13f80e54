"""A file of the findings that a team has accepted for now."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from recallboard.errors import RecallboardError, UsageError
from recallboard.formats.escaping import json_document
from recallboard.model.findings import Finding
from recallboard.model.vocabulary import DEFAULT_SEVERITY

VERSION = 1
_KIND = "recallboard-baseline"
_FIRST_RULES = (
    "secret hidden-text truncated skill-unloadable stale undistilled silent-agent expired over-budget conflict "
    "junk-promoted repeated-mistake gate-reusable gate-conclusion front-matter unreadable gate-boundaries "
    "gate-retrievable gate-timely duplicate done-in-state story-not-rule unfilled-template broken-link orphan "
    "skill-spec skill-shadowed"
)
"""The rules of a baseline that does not list its own."""


@dataclass(frozen=True)
class Baseline:
    as_of: date
    fingerprints: frozenset[str]
    """Of the findings, and of their parts."""
    rules: frozenset[str]
    """Those that existed when it was written."""
    is_from_first_release: bool


def read_baseline(file: Path) -> Baseline:
    remedy = "write one with --write-baseline"
    try:
        stored = json.loads(file.read_bytes())
        if stored["kind"] != _KIND:
            raise ValueError
        if stored["version"] != VERSION:
            raise UsageError(f"{file}: this release reads baselines of version {VERSION} only; {remedy}")
        fingerprints = frozenset(key for row in stored["findings"] for key in (row["fingerprint"], *row["parts"]))
        rules = frozenset(stored.get("rules", _FIRST_RULES).split())
        return Baseline(date.fromisoformat(stored["as_of"]), fingerprints, rules, "rules" not in stored)
    except OSError as error:
        raise UsageError(f"{file}: cannot read the baseline: {error.strerror}; {remedy}") from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise UsageError(f"{file}: not a Recallboard baseline; {remedy}") from error


def write_baseline(file: Path, findings: Iterable[Finding], as_of: date) -> None:
    """It holds no text and no line numbers, so it is safe to commit and changes only when the findings do."""
    target = file.resolve()
    if target.exists() and not (target.is_file() and _is_replaceable(target.read_bytes())):
        raise UsageError(f"{file} exists and is not a baseline; choose another name")
    rows = sorted((finding.path, finding.rule, finding.fingerprint, finding.parts) for finding in findings)
    stored = {
        "kind": _KIND,
        "version": VERSION,
        "as_of": as_of.isoformat(),
        "rules": " ".join(sorted(DEFAULT_SEVERITY)),
        "findings": [dict(zip(("path", "rule", "fingerprint", "parts"), row, strict=True)) for row in rows],
    }
    partial = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(json_document(stored).encode())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise RecallboardError(f"cannot write {file}: {error.strerror}") from error


def _is_replaceable(content: bytes) -> bool:
    """Judged by its start, so that a baseline with merge conflicts in it can be written afresh."""
    return not content.strip() or (content.lstrip().startswith(b"{") and f'"{_KIND}"'.encode() in content)
