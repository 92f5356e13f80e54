"""Cuts text to a length."""

_LOOSE_ENDS = " ,;:，；：、(（"


def shorten(text: str, length: int) -> str:
    """At most that many characters, cut between words where a gap is near."""
    if len(text) <= length:
        return text
    gap = text.rfind(" ", length * 2 // 3, length)
    return text[: gap if gap > 0 else length - 1].rstrip(_LOOSE_ENDS) + "…"
