"""What the audit found, and the score that follows from it."""

from dataclasses import dataclass

from recallboard.model.document import Quote
from recallboard.model.vocabulary import Severity

BY_REVIEW, BY_WORDS = "review", "words"


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    path: str
    line: int
    end_line: int
    agent: str
    message: str
    """Our words, numbers, dates and paths. A note's own words go in `quotes`, where they can be withheld."""
    fix: str
    fingerprint: str
    silenced: bool = False
    silenced_by: str = ""
    """`comment` or `settings`."""
    quotes: tuple[Quote, ...] = ()
    """The words that decided it; the other side of a duplicate or conflict comes second."""
    entry: str | None = None
    command: str = ""
    """A shell command that deals with it."""
    by_time: bool = False
    """Time passing can cause it with no change to any file."""
    parts: tuple[str, ...] = ()
    """Where it covers several things, such as the rules that are cut off, a fingerprint for each.

    Its own fingerprint changes with them, but it is no new problem while every part was known before.
    """
    entries: tuple[str, ...] = ()
    """The ids of its entries, where it covers several."""
    points: float = 0.0
    """What mending this finding alone adds to the team's score."""
    extent: float = 1.0
    """How much of its rule's harm it does, from 0 to 1. What comes with age grows, and an old loss fades."""
    judged_by: str = ""
    """`review` or `words` where it rests on what a text means; empty where it is proved."""
    renamed: tuple[str, ...] = ()
    """A path as it is written and as it should now be, where git is sure of the rename."""
    other_entry: str = ""
    """The id of the other side of a duplicate or conflict."""
    lost_entries: int = 0
    """How many entries a commit took out of the file."""


@dataclass(frozen=True, slots=True)
class ScorePart:
    name: str
    meaning: str
    weight: int
    value: float | None
    """From 0 to 1; None where it does not apply."""
    points_lost: float
    detail: str
    findings: tuple[str, ...] = ()
    """Fingerprints of the findings that cost points, dearest first."""


@dataclass(frozen=True, slots=True)
class Score:
    agent: str | None
    """None for the team."""
    value: int | None
    parts: tuple[ScorePart, ...] = ()
    reason: str = ""
    """Why there is no score."""
