"""What kind of entry something is, and how it fares at the five gates."""

from recallboard.model.compact import Compact
from recallboard.model.review import JudgedBy, Reviewer
from recallboard.model.vocabulary import Element, Gate, Kind, Outcome, TierField


class Verdict(Compact, frozen=True):
    gate: Gate
    outcome: Outcome
    reason: str
    """In our words only."""
    words: tuple[str, ...] = ()
    """The entry's words that decided it."""
    mend: str = ""
    reviewer: Reviewer | None = None
    """None where code decided it."""


class Assessment(Compact, frozen=True):
    kind: Kind = Kind.EVENT
    words: tuple[str, ...] = ()
    """The entry's words that decided its kind."""
    verdicts: tuple[Verdict, ...] = ()
    """All five for a lesson or an entry of a curated layer, else none."""
    elements: frozenset[Element] = frozenset()
    tier_fields: frozenset[TierField] = frozenset()
    takeaway: str = ""
    """A lesson's rule or fix, after its problem where it would not stand alone."""
    is_rule: bool = False
    """It tells the agent to do or not to do something."""
    is_decision: bool = False
    decision: str = ""
    """The sentence that records the decision."""
    reviewer: Reviewer | None = None
    why: str = ""
    """The reviewer's reason, in their words."""
    subject: str = ""
    """What the reviewer says it is about, in a word or two."""

    @property
    def judged_by(self) -> JudgedBy:
        return "review" if self.reviewer else "words"

    def outcome(self, gate: Gate) -> Outcome | None:
        return next((verdict.outcome for verdict in self.verdicts if verdict.gate is gate), None)

    @property
    def passes(self) -> bool | None:
        """Whether it clears every gate that applies; None when it is not gated or a gate is unknown."""
        outcomes = {verdict.outcome for verdict in self.verdicts}
        if Outcome.FAIL in outcomes:
            return False
        return True if outcomes and Outcome.UNKNOWN not in outcomes else None
