"""Weekly digests for the team and each agent, and the monthly promotion reviews."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from typing import TypeVar

from recallboard.formats.digest_sections import DigestSections, change_note
from recallboard.model.metrics import Digest
from recallboard.site.pages import addresses, trends
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.listing import Facet, Listing, Order
from recallboard.site.pages.plan import Plan, given
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.wording import month_name

Item = TypeVar("Item")


def add_to(plan: Plan) -> None:
    view = plan.view
    for agent in (None, *view.agents):
        digests = list(view.digests(agent).values())
        whose = f" · {view.name(agent)}" if agent else ""
        listing = _week_list(agent, digests)
        listing.add_to(plan, f"Weekly digests{whose}", Section.DIGESTS, "weeks", given(agent=agent))
        for position, digest in enumerate(digests):
            values = partial(_values, view, digests, position)
            plan.add(digest.url, f"Week {digest.week}{whose}", Section.DIGESTS, "digest", values)

    months = view.report.months
    Listing(addresses.MONTHS, "month", months[::-1], "newest").add_to(
        plan, "Monthly reviews", Section.DIGESTS, "months"
    )
    for position, month in enumerate(months):
        title = f"{month_name(month.month)} review"
        plan.add(month.url, title, Section.DIGESTS, "month", given(month=month, **_neighbours(months, position)))


def _week_list(agent: str | None, digests: Sequence[Digest]) -> Listing[Digest]:
    def events(digest: Digest) -> list[str]:
        holds = {
            "lessons": digest.learned,
            "new patterns": digest.new_patterns,
            "promotions": digest.promoted or digest.new_skills,
            "a large deletion": digest.large_deletions,
        }
        return [event for event, held in holds.items() if held]

    orders = [
        Order[Digest]("oldest", lambda digest: digest.week),
        Order[Digest]("busiest", lambda digest: digest.entries, descending=True),
    ]
    return Listing(addresses.weeks_url(agent), "week", digests[::-1], "newest", [Facet("news", events)], orders)


def _values(view: ReportView, digests: Sequence[Digest], position: int) -> dict[str, object]:
    digest = digests[position]
    others: Iterable[str | None] = [None] if digest.agent else view.agents
    return {
        "digest": digest,
        "sections": DigestSections(digest, view.report),
        "change_note": change_note,
        "series": trends.series([point for point in (digest.before, digest.after) if point] if digest.after else []),
        "days": [digest.start + timedelta(days=offset) for offset in range((digest.end - digest.start).days + 1)],
        "related": [found for agent in others if (found := view.digests(agent).get(digest.week))],
        **_neighbours(digests, position),
    }


def _neighbours(items: Sequence[Item], position: int) -> dict[str, Item | None]:
    return {
        "previous": items[position - 1] if position else None,
        "following": items[position + 1] if position + 1 < len(items) else None,
    }
