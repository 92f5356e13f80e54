"""The one result that every output is drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from recallboard.model.findings import Finding, Score
from recallboard.model.memory import Memory
from recallboard.model.metrics import Activity, Digest, LayerMetrics, MonthReview, TrendPoint
from recallboard.model.promotion import Promotion


@dataclass(frozen=True, eq=False)
class Report:
    memory: Memory
    findings: tuple[Finding, ...]
    """Most severe first, then by place."""
    scores: tuple[Score, ...]
    promotion: Promotion
    layers: tuple[LayerMetrics, ...] = ()
    activity: tuple[Activity, ...] = ()
    trend: tuple[TrendPoint, ...] = ()
    """Oldest first, as are the digests and months."""
    digests: tuple[Digest, ...] = ()
    months: tuple[MonthReview, ...] = ()
    safeguards_off: tuple[str, ...] = ()
    """Each default protection that the settings lift, as a sentence."""

    @cached_property
    def findings_by_path(self) -> Mapping[str, list[Finding]]:
        found: dict[str, list[Finding]] = {}
        for finding in self.findings:
            found.setdefault(finding.path, []).append(finding)
        return found

    def score(self, agent: str | None = None) -> Score:
        return next(score for score in self.scores if score.agent == agent)
