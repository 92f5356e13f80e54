"""The figures at the end of each past week, from the same audit as today's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from weakref import WeakKeyDictionary

from recallboard import cache
from recallboard.config import Settings
from recallboard.metrics.layers import owners, pass_rate
from recallboard.model.findings import Score
from recallboard.model.memory import Memory
from recallboard.model.metrics import TrendPoint
from recallboard.model.promotion import Promotion
from recallboard.model.report import Report
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.rules import audit, score
from recallboard.text.weeks import week_of

# `serve` hands over the same Memory for a past week for as long as nothing in it, and no setting, has changed.
_audited: WeakKeyDictionary[Memory, tuple[Promotion, dict[str | None, TrendPoint]]] = WeakKeyDictionary()


def trend(report: Report, past: Iterable[tuple[date, Memory | None]], settings: Settings) -> tuple[TrendPoint, ...]:
    agents = owners(report.memory)
    points: list[TrendPoint] = []
    for day, memory in past:
        known = _past_points(memory, report.promotion, settings) if memory else {}
        points += (known.get(agent) or TrendPoint(agent, week_of(day), day) for agent in agents)
    return (*points, *_points(report.memory, report.scores))


def _points(memory: Memory, scores: Sequence[Score]) -> Iterator[TrendPoint]:
    for result in scores:
        agent = result.agent
        documents = memory.of(agent)
        staleness = [memory.is_stale(document) for document in documents]
        startups = (startup for startup in memory.startups if agent in (None, startup.agent))
        yield TrendPoint(
            agent=agent,
            week=week_of(memory.as_of),
            day=memory.as_of,
            score=result.value,
            gate_pass_rate=pass_rate(document for document in documents if document.layer in CURATED),
            stale=None if None in staleness and True not in staleness else staleness.count(True),
            longterm_tokens=sum(document.tokens for document in documents if document.layer is Layer.LONGTERM),
            startup_tokens=sum(file.tokens for startup in startups for file in startup.files),
        )


def _past_points(memory: Memory, promotion: Promotion, settings: Settings) -> dict[str | None, TrendPoint]:
    known = _known_by(promotion, memory)
    remembered = _audited.get(memory)
    if remembered is None or remembered[0] != known:
        points = cache.cached(
            "trend points",
            lambda: (memory.digest, known, replace(settings, as_of=None)),
            tuple[TrendPoint, ...],
            lambda: _audit(memory, known, settings),
        )
        remembered = _audited[memory] = known, {point.agent: point for point in points}
    return remembered[1]


def _audit(memory: Memory, promotion: Promotion, settings: Settings) -> tuple[TrendPoint, ...]:
    memory = replace(memory)  # The audit fills a copy's indexes, so that those of all the weeks do not pile up.
    return tuple(_points(memory, score(memory, audit(memory, promotion, settings), settings)))


def _known_by(promotion: Promotion, memory: Memory) -> Promotion:
    """All that the score takes from promotion: the rules that had been broken by then."""
    rules = []
    for rule in promotion.rules:
        recurrences = tuple(quote for quote in rule.recurrences if quote.day and quote.day <= memory.as_of)
        if recurrences and rule.path in memory.by_path:
            days_clear = min((memory.as_of - quote.day).days for quote in recurrences if quote.day)
            rules.append(replace(rule, recurrences=recurrences, days_clear=days_clear))
    return Promotion(rules=tuple(rules))
