"""The figures that are followed from week to week."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from recallboard.model.metrics import TrendPoint
from recallboard.site.pages import wording
from recallboard.text.counting import percent

_WEEKS_COMPARED = 4


@dataclass(frozen=True)
class Series:
    label: str
    points: list[tuple[date, float | None]]
    unit: str
    better: int
    """1 where more is better, -1 where less is, 0 where neither is."""

    @property
    def known(self) -> list[float]:
        return [value for _, value in self.points if value is not None]

    @property
    def moves(self) -> bool:
        """Whether there is a line to draw that is not flat on zero."""
        return len(self.known) > 1 and (any(self.known) or self.better > 0)

    @property
    def now(self) -> float | None:
        return self.points[-1][1] if self.points else None

    @property
    def bounds(self) -> tuple[float, float]:
        """Counts start at zero. Scores and shares get a window of at least 20 points, so small moves look small."""
        if self.better > 0:
            return max(min(self.known) - 15, 0), min(max(self.known) + 5, 100)
        return 0, 1.15 * max(self.known)

    @property
    def change(self) -> tuple[int, date] | None:
        """How far it has moved in the last few weeks, and since when."""
        earlier = [(day, value) for day, value in self.points[-1 - _WEEKS_COMPARED : -1] if value is not None]
        if self.now is None or not earlier:
            return None
        day, value = earlier[0]
        return round(self.now) - round(value), day

    @property
    def tone(self) -> str:
        gain = self.change[0] * self.better if self.change else 0
        return "good" if gain > 0 else "error" if gain < 0 else "none"

    def show(self, value: float | None) -> str:
        if value is None:
            return "unknown"
        return percent(value / 100) if self.unit == "%" else wording.compact(value)


def series(points: Sequence[TrendPoint]) -> list[Series]:
    """The health score, then the others."""

    def of(label: str, value: Callable[[TrendPoint], float | None], better: int, unit: str = "") -> Series:
        return Series(label, [(point.day, value(point)) for point in points], unit, better)

    return [
        of("Health score", lambda point: point.score, 1),
        of("Gate pass rate", lambda point: point.gate_pass_rate and 100 * point.gate_pass_rate, 1, "%"),
        of("Stale files", lambda point: point.stale, -1),
        of("Long-term tokens", lambda point: point.longterm_tokens, 0),
        of("Start-up tokens", lambda point: point.startup_tokens, 0),
    ]
