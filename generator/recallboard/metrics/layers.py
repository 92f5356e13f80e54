"""Size, freshness and gate pass rate of each layer."""

from collections.abc import Iterable

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.metrics import LayerMetrics
from recallboard.model.vocabulary import Layer, Origin, Role


def owners(memory: Memory) -> list[str | None]:
    """The team, then each agent."""
    return [None, *(agent.id for agent in memory.agents)]


def layer_metrics(memory: Memory) -> tuple[LayerMetrics, ...]:
    return tuple(
        _measure(memory, agent, layer, documents)
        for agent in owners(memory)
        for layer in Layer
        if (documents := memory.of(agent, layer))
    )


def pass_rate(documents: Iterable[Document]) -> float | None:
    """The share of judged entries that clear every gate. One with an unknown gate and no failure is not judged."""
    tallies = [_tally(document) for document in documents]
    judged = sum(judged for _, judged, _ in tallies)
    return sum(passed for passed, _, _ in tallies) / judged if judged else None


def _measure(memory: Memory, agent: str | None, layer: Layer, documents: list[Document]) -> LayerMetrics:
    return LayerMetrics(
        agent=agent,
        layer=layer,
        files=len(documents),
        entries=sum(len(document.entries) for document in documents),
        tokens=sum(document.tokens for document in documents),
        stale=sum(memory.is_stale(document) is True for document in documents),
        undated=sum(document.updated is None for document in documents),
        updated=max((document.updated.day for document in documents if document.updated), default=None),
        gated=sum(_tally(document)[1] for document in documents),
        gate_pass_rate=pass_rate(documents),
        gate_unknown=sum(_tally(document)[2] for document in documents),
    )


@per_object
def _tally(document: Document) -> tuple[int, int, int]:
    """Of its gated entries: those that pass, those that are judged, and the rest."""
    if document.role is Role.ARCHIVE or document.installed:
        return 0, 0, 0
    gated = [entry for entry in document.entries if entry.assessment.verdicts and entry.origin is not Origin.SKELETON]
    results = [entry.assessment.passes for entry in gated]
    return results.count(True), len(results) - results.count(None), results.count(None)
