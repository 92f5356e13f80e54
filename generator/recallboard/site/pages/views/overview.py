"""The first page: is memory healthy, is it getting better, and what should be done next."""

from dataclasses import dataclass

from recallboard.formats.digest_sections import DigestSections, Line
from recallboard.model.findings import Finding
from recallboard.model.metrics import Digest
from recallboard.model.promotion import Candidate
from recallboard.model.vocabulary import Layer, Severity
from recallboard.rules import next_actions
from recallboard.rules.comparing.tools import tools_of
from recallboard.site.pages import addresses, trends
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.knowledge import Catalogue
from recallboard.site.pages.plan import Plan
from recallboard.site.pages.report_view import ReportView

_ACTIONS = 5
_PATTERNS_FIRST = 2
_MOST_AGENTS = 60
_WEEK_SECTIONS, _WEEK_LINES = 2, 4


@dataclass(frozen=True)
class Health:
    """What the top of the overview and of each agent's page shows."""

    agent: str | None
    series: list[trends.Series]
    actions: list[Finding | Candidate]


def add_to(plan: Plan) -> None:
    plan.add(addresses.OVERVIEW, "Overview", Section.OVERVIEW, "overview", lambda: _values(plan))


def health(view: ReportView, agent: str | None) -> Health:
    return Health(agent, view.series(agent), _actions(view, agent))


def _actions(view: ReportView, agent: str | None) -> list[Finding | Candidate]:
    """Errors and warnings, then due patterns, then notes."""
    findings = next_actions(view.report, agent, _ACTIONS)
    pressing = [finding for finding in findings if finding.severity is not Severity.NOTE]
    notes = findings[len(pressing) :]
    due = [one for one in view.candidates.values() if _is_due(one) and agent in (None, *one.agents)]
    if due and len(pressing) == _ACTIONS and pressing[-1].severity is not Severity.ERROR:
        pressing.pop()
    ranked: list[Finding | Candidate] = [*pressing, *due[:_PATTERNS_FIRST], *notes, *due[_PATTERNS_FIRST:]]
    return ranked[:_ACTIONS]


def _is_due(candidate: Candidate) -> bool:
    """What still fails without a rule, or in spite of one, is left to the findings. A possible pattern can wait."""
    is_failing = candidate.is_open and (not candidate.takeaway or bool(candidate.returned))
    return candidate.is_sure and not is_failing and candidate.next_step != "none"


def _values(plan: Plan) -> dict[str, object]:
    view = plan.view
    scores = {score.agent: score.value for score in view.report.scores}
    # The lowest score first, and personas without one last.
    agents = sorted(view.agents, key=lambda agent: (scores[agent] is None, scores[agent] or 0))[:_MOST_AGENTS]
    # Installed skills can hold a hundred times the entries of the rest, so they do not set the scale.
    layers = [layer for layer in Layer if layer is not Layer.SKILLS]
    entries = [metrics.entries for agent in agents for layer in layers if (metrics := view.layer(agent, layer))]
    week = DigestSections(digest, view.report) if (digest := _last_full_week(view)) else None
    return {
        "health": health(view, None),
        "agents": agents,
        "most_entries": max([1, *entries]),
        "layers": [layer for layer in Layer if view.layer(None, layer)],
        "mixed": [(one, tools) for one in agents if (tools := tools_of(view.memory, view.startups[one]))[1:]],
        "known": plan.shared(Catalogue),
        "week": week,
        "readings": _readings(week) if week else [],
    }


def _readings(week: DigestSections) -> list[tuple[str, list[Line]]]:
    """The first that the digest draws from the notes. Today's findings are under "Do next" already."""
    sections = ((one.heading, [line for line in one.lines if line.is_judged]) for one in (*week.opening, *week.details))
    return [(heading, lines[:_WEEK_LINES]) for heading, lines in sections if lines][:_WEEK_SECTIONS]


def _last_full_week(view: ReportView) -> Digest | None:
    """The latest week with entries that has reached its Sunday. The running one stands in until there is one."""
    written = [digest for digest in view.digests(None).values() if digest.entries or digest.learned]
    return max(written, key=lambda digest: (digest.end.isoweekday() == 7, digest.start), default=None)
