"""The monthly promotion review."""

from datetime import date

from recallboard.analyze.authorship import skill_added
from recallboard.model.metrics import Digest, MonthReview
from recallboard.model.report import Report
from recallboard.model.urls import month_url


def month_reviews(report: Report) -> tuple[MonthReview, ...]:
    weeks: dict[str, list[Digest]] = {}
    for digest in report.digests:
        if digest.agent is None:
            for month in dict.fromkeys((_month(digest.start), _month(digest.end))):
                weeks.setdefault(month, []).append(digest)
    return tuple(_review(report, month, digests) for month, digests in sorted(weeks.items()))


def _month(day: date | None) -> str:
    return f"{day.year}-{day.month:02}" if day else ""


def _review(report: Report, month: str, digests: list[Digest]) -> MonthReview:
    memory, promotion = report.memory, report.promotion
    skills = (memory.by_path[path] for digest in digests for path in digest.new_skills)
    ready = (memory.entry_by_id[entry] for entry in promotion.ready)
    return MonthReview(
        month=month,
        url=month_url(month),
        weeks=tuple(digest.week for digest in digests),
        due=tuple(
            candidate.id
            for candidate in promotion.candidates
            if candidate.next_step != "none" and month in map(_month, candidate.timeline[1:] or candidate.timeline)
        ),
        promoted=tuple(
            candidate.id
            for candidate in promotion.candidates
            if any(_month(step.day) == month for step in candidate.lineage)
        ),
        new_skills=tuple(skill.path for skill in skills if _month(skill_added(skill)) == month),
        ready=tuple(entry.id for entry in ready if entry.written and _month(entry.written.day) == month),
    )
