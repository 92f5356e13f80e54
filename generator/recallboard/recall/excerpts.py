"""Narrows a long passage to the lines around its best match."""

from collections.abc import Set
from dataclasses import replace

from recallboard.recall.hits import Hit
from recallboard.text.terms import terms
from recallboard.text.tokens import estimate_tokens

_LINE_OVERHEAD = 1
"""Tokens for a line's indent and its end."""


def excerpt(hit: Hit, sought: Set[str], tokens: int) -> Hit:
    """The hit with its text, which costs at most `tokens`."""
    lines = hit.document.lines[hit.start - 1 : hit.end]
    costs = [estimate_tokens(line) + _LINE_OVERHEAD if line.strip() else 0 for line in lines]
    if sum(costs) <= tokens:
        return replace(hit, text="\n".join(lines))
    first = last = max(range(len(lines)), key=lambda at: (len(sought & set(terms(lines[at]))), costs[at] > 0))
    spent = costs[first]
    if spent > tokens:
        text = _part_of_line(lines[first], sought, tokens - _LINE_OVERHEAD)
    else:
        while last + 1 < len(lines) and spent + costs[last + 1] <= tokens:
            last += 1
            spent += costs[last]
        while first and spent + costs[first - 1] <= tokens:
            first -= 1
            spent += costs[first]
        text = "\n".join(lines[first : last + 1])
    return replace(hit, start=hit.start + first, end=hit.start + last, text=text, shortened=True)


def _part_of_line(line: str, sought: Set[str], tokens: int) -> str:
    lowered = line.lower()
    # A stem may end otherwise than its word, as "deploi" does.
    found = [at for term in sought if (at := lowered.find(term[: max(len(term) - 1, 3)])) >= 0]
    start = max(min(found, default=0) - tokens // 2, 0)
    length = 4 * tokens
    while length > 1 and estimate_tokens(f"…{line[start : start + length]}…") > tokens:
        length = length * 9 // 10
    return ("…" if start else "") + line[start : start + length] + ("…" if start + length < len(line) else "")
