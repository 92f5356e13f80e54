"""The promotion queue with a page for each candidate, and the pages on whether learning works."""

from functools import partial

from recallboard.model.document import Entry
from recallboard.model.promotion import Candidate, RuleRecord, Transfer
from recallboard.model.urls import candidate_url
from recallboard.patterns.drafts import draft
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.listing import Facet, Listing, Order
from recallboard.site.pages.plan import Plan
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.wording import clip

_OPEN, _OVER, _LESSONS = "Still happening", "Over: repaired, or not seen for a week", "Lessons"
_POSSIBLE = "Possible: check that the notes mean the same"


def add_to(plan: Plan) -> None:
    view = plan.view
    _queue(view).add_to(plan, "Promotion queue", Section.PROMOTION, "queue")
    _ready(view).add_to(plan, "Ready to keep", Section.PROMOTION, "ready")
    _days_clear(view).add_to(plan, "Days clear", Section.PROMOTION, "days_clear")
    _transfers(view).add_to(plan, "Across the team", Section.PROMOTION, "transfers")
    plan.add(addresses.FUNNEL, "Learning funnel", Section.PROMOTION, "funnel")
    for rank, candidate in enumerate(_in_queue_order(view), 1):
        values = partial(_values, view, candidate, rank)
        plan.add(candidate_url(candidate.id), clip(candidate.title), Section.PROMOTION, "candidate", values)


def _values(view: ReportView, candidate: Candidate, rank: int) -> dict[str, object]:
    """Nothing is drafted where there is no rule to save, or no step to take."""
    to = candidate.next_step
    drafted = draft(candidate, to, view.memory) if to != "none" and candidate.takeaway else None
    return {"candidate": candidate, "rank": rank, "draft": drafted}


def _state(candidate: Candidate) -> str:
    if not candidate.is_sure:
        return _POSSIBLE
    return _OPEN if candidate.is_open else _OVER if candidate.failed else _LESSONS


def _queue(view: ReportView) -> Listing[Candidate]:
    return Listing(
        addresses.QUEUE,
        "candidate",
        _in_queue_order(view),
        "rank",
        [
            Facet("state", lambda candidate: [_state(candidate).partition(":")[0].lower()]),
            Facet("kind", lambda candidate: [candidate.kind]),
            Facet("agent", lambda candidate: candidate.agents, view.name),
            Facet("step", lambda candidate: ["covered" if candidate.covered_by else candidate.next_step]),
            Facet("verdict", lambda candidate: ["reviewed" if candidate.reviewer else "guessed"]),
        ],
        [
            Order("most-days", lambda candidate: candidate.days, descending=True),
            Order("last-seen", lambda candidate: max(candidate.timeline, default=None), descending=True),
        ],
        page_size=25,
        group=_state,
    )


def _in_queue_order(view: ReportView) -> list[Candidate]:
    order = (_OPEN, _OVER, _LESSONS, _POSSIBLE)
    return sorted(view.report.promotion.candidates, key=lambda candidate: order.index(_state(candidate)))


def _ready(view: ReportView) -> Listing[Entry]:
    return Listing(
        addresses.READY,
        "ready",
        view.ready,
        "best",
        [Facet("agent", lambda entry: view.memory.by_path[entry.path].agents, view.name)],
        [Order("newest", lambda entry: entry.dated.day if entry.dated else None, descending=True)],
        page_size=25,
    )


def _days_clear(view: ReportView) -> Listing[RuleRecord]:
    def worst_first(record: RuleRecord) -> tuple[bool, bool, int]:
        days = record.days_clear or 0
        return not record.recurrences, record.days_clear is None, days if record.recurrences else -days

    return Listing(
        addresses.DAYS_CLEAR,
        "record",
        sorted(view.report.promotion.tied_rules, key=worst_first),
        "broken first",
        [
            Facet("outcome", lambda record: ["came back" if record.recurrences else "not seen again"]),
            Facet("kind", lambda record: ["rule" if record.entry else "skill"]),
            Facet("agent", lambda record: view.memory.by_path[record.path].agents, view.name),
        ],
        [Order("newest", lambda record: record.written, descending=True)],
    )


def _transfers(view: ReportView) -> Listing[Transfer]:
    return Listing(
        addresses.TRANSFERS,
        "transfer",
        view.report.promotion.transfers,
        "rank",
        [
            Facet("teacher", lambda transfer: [transfer.teacher], view.name),
            Facet("learner", lambda transfer: [transfer.learner], view.name),
        ],
        [Order("most-failures", lambda transfer: len(transfer.failures), descending=True)],
        page_size=25,
    )
