"""Tells passages whose parts make one story from lists of separate points."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from recallboard.analyze.fields import label_role
from recallboard.text.lexicon import pattern, words

Roles = Sequence[str | None]
"""Those of a passage's labels, in order; None for a part without one."""

_RECORD_ID = re.compile(r"\[[A-Z]{2,5}-[0-9]{8}-\w+\]")
_CLOCK = re.compile(r"\W{0,4}(?:\d{4}-\d\d-\d\d[ T])?\d\d?:\d\d\b")
_BOLD_LINE = re.compile(r"[^\w*]{0,4}\*\*[^*]{1,100}\*\*")
_ASIDE_OR_EDGE = re.compile(r"[(（][^()（）]*[)）]|^[\W\d_]+|[\W\d_]+$")
_OPENINGS = frozenset({"problem", "cause"})
_PLOT = frozenset({"problem", "cause", "fix", "lesson"})
_FEW_POINTS = 8
_MOST_OF_ONE_ROLE = 2


def is_record(heading: str) -> bool:
    """Whether it opens a numbered record, such as `[LRN-20260302-001]`."""
    return bool(_RECORD_ID.match(heading))


@lru_cache(maxsize=20_000)
def is_collection(heading: str) -> bool:
    """Whether a heading gathers separate points, as "Lessons learned" does and "Lesson: pin versions" does not."""
    core = _ASIDE_OR_EDGE.sub("", heading[:120].lower()).strip()
    if label_role(core) in _PLOT:
        return False
    listed = words("sections", "collections")
    return any(word in listed for word in core.split()) or (not core.isascii() and core.endswith(listed))


def introduces(line: str) -> bool:
    """Whether a line announces what follows it, by a colon or by standing alone in bold."""
    line = line.strip()
    return line.rstrip("*").endswith((":", "：")) or bool(_BOLD_LINE.fullmatch(line))


def tells_story(roles: Roles) -> bool:
    """Whether the parts go from a problem or its cause to what came of it, and not over and over."""
    if _PLOT.isdisjoint(roles):
        return False
    counts = Counter(role for role in roles if role in _PLOT)
    if max(counts.values()) > _MOST_OF_ONE_ROLE:
        return False
    return len(counts) > 1 or "context" in roles


def story_length(roles: Roles, start: int) -> int:
    """How many sibling sections from `start` on are one story, as Problem, Cause and Fix are; else 0."""
    if roles[start] not in _OPENINGS:
        return 0
    end = start + 1
    while end < len(roles) and continues(roles[start:end], roles[end]):
        end += 1
    return end - start if end > start + 1 else 0


def continues(told: Roles, role: str | None) -> bool:
    """Whether a part with this role goes on from those told so far."""
    if role in told:
        return False
    return role in ("cause", "fix") or (role in ("lesson", "conclusion") and not _OPENINGS.isdisjoint(told))


def is_one_trouble(heading: str, roles: Roles) -> bool:
    """Whether a section about a fault opens with its Problem, so that the subsections after it are the sequel."""
    opens = roles[0] == "problem" and roles.count("problem") == 1 and 1 < len(roles) <= _FEW_POINTS
    return opens and not is_collection(heading) and bool(pattern("topics", "trouble").search(heading.lower()))


def is_one_topic(heading: str, roles: Roles, points: int, *, terse_diary: bool) -> bool:
    """Whether the points under a heading belong together. In a diary, terse ones under a time or a fault do."""
    if tells_story(roles):
        return True
    if points > _FEW_POINTS or is_collection(heading):
        return False
    plot = [role for role in roles if role in _PLOT]
    if plot and len(plot) == len(set(plot)):
        return True
    if points > 1 and 2 * sum(role is not None for role in roles) > points:
        return True
    if label_role(heading) in _PLOT:
        return True
    return terse_diary and bool(_CLOCK.match(heading) or pattern("topics", "trouble").search(heading.lower()))
