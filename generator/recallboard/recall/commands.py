"""`recall` and `brief` on an open workspace, for the command line and the MCP server alike."""

from dataclasses import replace
from datetime import date

from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.errors import UsageError
from recallboard.recall.brief import brief, may_be_in_brief
from recallboard.recall.hits import Hit
from recallboard.recall.searching import recall
from recallboard.text.dates import find_dates

NOTHING_MISSING = "The runtime loads all that matters: nothing is missing."


def hits_for(
    opened: OpenWorkspace, query: str, *, budget: int | None, limit: int, semantic: bool, model: str | None = None
) -> list[Hit]:
    if not query.strip():
        raise UsageError("the query is empty")
    settings = replace(opened.settings.recall, budget=budget or opened.settings.recall.budget)
    similarities = None
    if semantic or model:
        from recallboard.recall.search.semantic import embedder

        similarities = embedder(model or settings.model).similarities
    agent = opened.meant.id if opened.meant else None
    hits = recall(opened.run, agent, query, settings, limit, similarities)
    if miss_notice(hits) and (dated := _with_iso_days(query, opened.today)) != query:
        by_day = recall(opened.run, agent, dated, settings, limit, similarities)
        return hits if miss_notice(by_day) else by_day
    return hits


def _with_iso_days(query: str, today: date) -> str:
    """A note goes by its ISO date. A day without a year is the last such day."""
    for found in reversed(list(find_dates(query))):
        year = found.year or today.year - ((found.month, found.day) > (today.month, today.day))
        query = f"{query[: found.start]} {year}-{found.month:02}-{found.day:02} {query[found.end :]}"
    return query.strip()


def miss_notice(hits: list[Hit]) -> str:
    """Empty unless the recall was a miss."""
    if not all(hit.weak for hit in hits):
        return ""
    return f"{'Only weak matches' if hits else 'Nothing'} found, even by other word forms and synonyms."


def brief_for(opened: OpenWorkspace, *, missing: bool, budget: int | None) -> str:
    """With `missing`, the workspace must have been opened as `assessed`."""
    agent = opened.id_of(opened.agent)
    if missing:
        # Imported late: it brings in the rules, and start-up time counts for the plain brief.
        from recallboard.recall.missing import BUDGET, missing_brief

        return missing_brief(opened.run.report, agent, budget or min(BUDGET, opened.settings.recall.brief_budget))
    memory = opened.run.memory_of(file for file in opened.files_of(opened.agent) if may_be_in_brief(file, opened.today))
    return brief(memory, agent, budget or opened.settings.recall.brief_budget)
