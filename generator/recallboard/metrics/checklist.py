"""The weekly review, as steps that follow from what the week held."""

from recallboard.model.metrics import Digest

_MANY_SILENT_DAYS = 4


def checklist(digest: Digest) -> tuple[str, ...]:
    patterns = len({*digest.new_patterns, *digest.returned_patterns} - {*digest.promoted})
    added = sum(change.kind == "added" for change in digest.changes or ())
    steps = [f"Confirm that {count} entries were meant to leave {path}." for path, count, _ in digest.large_deletions]
    if digest.learned:
        steps.append("Keep the lessons that will matter again in long-term memory.")
    if patterns:
        steps.append(f"Promote or dismiss the {_counted(patterns, 'pattern')} that came up.")
    if digest.went_stale:
        steps.append(f"Verify the {_counted(len(digest.went_stale), 'file')} that went stale.")
    if added:
        steps.append(f"Read the {_counted(added, 'addition')} to curated memory.")
    if len(digest.silent_days) >= _MANY_SILENT_DAYS:
        steps.append(f"Find out why {len(digest.silent_days)} days have no real notes.")
    return (*steps, "Merge duplicates and archive what has expired: `recallboard tidy` shows the plan.")


def _counted(count: int, noun: str) -> str:
    return noun if count == 1 else f"{count} {noun}s"
