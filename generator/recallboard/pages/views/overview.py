"""The first page: is memory healthy, is it getting better, and what should be done next."""

from dataclasses import dataclass

from recallboard.audit import next_actions
from recallboard.model.findings import Finding
from recallboard.model.promotion import Candidate
from recallboard.model.vocabulary import Layer, Severity
from recallboard.pages import addresses, trends
from recallboard.pages.addresses import Section
from recallboard.pages.board import Board
from recallboard.pages.grouping import grouped
from recallboard.pages.plan import Plan

_ACTIONS = 5
_PATTERNS_FIRST = 2
_MOST_AGENTS = 60


@dataclass(frozen=True)
class Health:
    """What the top of the overview and of each agent's page shows."""

    agent: str | None
    series: list[trends.Series]
    actions: list[Finding | Candidate]


def add_to(plan: Plan) -> None:
    plan.add(addresses.OVERVIEW, "Overview", Section.OVERVIEW, "overview", lambda: _values(plan.board))


def health(board: Board, agent: str | None) -> Health:
    return Health(agent, board.series(agent), _actions(board, agent))


def _actions(board: Board, agent: str | None) -> list[Finding | Candidate]:
    """Errors and warnings, then due patterns, then notes. A rule comes up twice only if nothing else is left."""
    by_rule = grouped(next_actions(board.report, agent, 2 * _ACTIONS), lambda finding: finding.rule).values()
    pressing = [first for first, *_ in by_rule if first.severity is not Severity.NOTE][:_ACTIONS]
    notes = [first for first, *_ in by_rule if first.severity is Severity.NOTE]
    repeats = [finding for _, *others in by_rule for finding in others]
    due = [one for one in board.candidates.values() if one.next_step != "none" and agent in (None, *one.agents)]
    if due and len(pressing) == _ACTIONS and pressing[-1].severity is not Severity.ERROR:
        pressing.pop()
    ranked: list[Finding | Candidate] = [*pressing, *due[:_PATTERNS_FIRST], *notes, *due[_PATTERNS_FIRST:], *repeats]
    return ranked[:_ACTIONS]


def _values(board: Board) -> dict[str, object]:
    scores = {score.agent: score.value for score in board.report.scores}
    # The lowest score first, and personas without one last.
    agents = sorted(board.agents, key=lambda agent: (scores[agent] is None, scores[agent] or 0))[:_MOST_AGENTS]
    # Installed skills can hold a hundred times the entries of the rest, so they do not set the scale.
    layers = [layer for layer in Layer if layer is not Layer.SKILLS]
    entries = [metrics.entries for agent in agents for layer in layers if (metrics := board.layer(agent, layer))]
    return {
        "health": health(board, None),
        "agents": agents,
        "most_entries": max([1, *entries]),
        "digest": next((digest for digest in reversed(list(board.digests(None).values())) if digest.entries), None),
    }
