"""What a passage's words say about it: trouble, a kind of fault, a cause, a fix, a lesson."""

from recallboard.language import pattern

_PARTS = {"lesson": "takeaway", "cause": "cause", "remedy": "remedy", "trouble": "symptom"}


def has(cue: str, lowered: str) -> bool:
    return pattern("patterns", cue).search(lowered) is not None


def part_told(sentence: str) -> str:
    """A sentence's part in a story of trouble; empty for none."""
    lowered = sentence.lower()
    return next((part for cue, part in _PARTS.items() if has(cue, lowered)), "")


def part_named(label: str) -> str:
    """The part that a label such as `Root cause` introduces; empty for any other label."""
    lowered = label.lower()
    return next((part for cue, part in _PARTS.items() if pattern("patterns", cue).fullmatch(lowered)), "")
