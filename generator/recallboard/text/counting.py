"""Numbers as they are written: before a noun, or as a share."""


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float | None) -> str:
    """Never rounded up to 100 or down to 0."""
    if share is None:
        return "unknown"
    return f"{min(max(round(share * 100), 1), 99) if 0 < share < 1 else int(share * 100)}%"
