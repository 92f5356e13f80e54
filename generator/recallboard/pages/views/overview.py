"""The first page: is memory healthy, is it getting better, and what should be done next."""

from dataclasses import dataclass
from itertools import islice

from recallboard.audit import next_actions
from recallboard.model.findings import Finding
from recallboard.model.promotion import Candidate
from recallboard.model.vocabulary import Layer, Severity
from recallboard.pages import addresses, trends
from recallboard.pages.addresses import Section
from recallboard.pages.board import Board
from recallboard.pages.plan import Plan

_ACTIONS = 5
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
    """Errors and warnings, then open patterns, then notes. The best pattern gives way only to errors."""
    findings = next_actions(board.report, agent, _ACTIONS)
    pressing = [finding for finding in findings if finding.severity is not Severity.NOTE]
    due = (one for one in board.candidates.values() if one.next_step != "none" and agent in (None, *one.agents))
    patterns = list(islice(due, _ACTIONS))
    if patterns and len(pressing) == _ACTIONS and pressing[-1].severity is not Severity.ERROR:
        pressing.pop()
    actions: list[Finding | Candidate] = [*pressing, *patterns]
    actions += [finding for finding in findings if finding.severity is Severity.NOTE]
    return actions[:_ACTIONS]


def _values(board: Board) -> dict[str, object]:
    scores = {score.agent: score.value for score in board.report.scores}
    # The lowest score first, and personas without one last.
    agents = sorted(board.agents, key=lambda agent: (scores[agent] is None, scores[agent] or 0))[:_MOST_AGENTS]
    entries = [metrics.entries for agent in agents for layer in Layer if (metrics := board.layer(agent, layer))]
    return {
        "health": health(board, None),
        "agents": agents,
        "most_entries": max(entries, default=1),
        "digest": next((digest for digest in reversed(list(board.digests(None).values())) if digest.entries), None),
    }
