"""Measures the parts of the score. Each text counts once, so that neither copies nor padding can raise them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import CURATED, PERISHABLE, Layer, Origin, Outcome, Severity
from recallboard.rules.boilerplate import memories
from recallboard.rules.gates import is_reported
from recallboard.rules.problem import is_audited
from recallboard.rules.substance import Wording, wording, written_texts
from recallboard.text.counting import count

_COST = {Severity.ERROR: 1.0, Severity.WARNING: 0.5, Severity.NOTE: 0.1}
_STATE_WEIGHT = 3


@dataclass(frozen=True, slots=True)
class Measure:
    value: float | None
    detail: str
    costs: tuple[str, ...] = ()
    """Fingerprints, dearest first."""


class Holdings:
    """What one agent, or the team, has written itself."""

    def __init__(self, memory: Memory, agent: str | None, findings: Iterable[Finding]) -> None:
        self.memory, self.agent = memory, agent
        self.documents = [document for document in memory.of(agent) if is_audited(document)]
        self.duplicates = {finding.entry for finding in findings if finding.rule == "duplicate"}
        """The ids of entries that repeat another, perhaps in other words."""

    def _texts_in(self, layers: Collection[Layer]) -> set[Wording]:
        return set[Wording]().union(
            *(written_texts(document) for document in self.documents if document.layer in layers)
        )

    @cached_property
    def noted(self) -> set[Wording]:
        return self._texts_in({Layer.DAILY})

    @cached_property
    def kept(self) -> set[Wording]:
        return self._texts_in(CURATED | PERISHABLE)

    @cached_property
    def texts(self) -> set[Wording]:
        return self.noted | self.kept

    @property
    def kept_entries(self) -> int:
        entries = {
            text
            for document in self.documents
            if document.layer in CURATED
            for text, entry in written_texts(document).items()
            if entry.id not in self.duplicates
        }
        return len(entries)

    @property
    def keeps_notes(self) -> bool:
        return not self.noted <= self.kept

    @property
    def can_fail_to_load(self) -> bool:
        loaded = (file for start in self.memory.startups if self.agent in (None, start.agent) for file in start.files)
        limited = (self.memory.by_path.get(file.path) for file in loaded if file.limit or file.line_limit)
        skills = (document for document in self.documents if document.layer is Layer.SKILLS)
        return any(document and written_texts(document) for document in (*limited, *skills))


def penalty(findings: Sequence[Finding], allowance: float, not_applicable: str = "") -> Measure:
    """1 / (1 + cost / allowance): each finding costs by its severity, and mending any of them shows."""
    if not findings:
        return Measure(None, not_applicable) if not_applicable else Measure(1.0, "No findings.")
    cost = sum(_COST[finding.severity] for finding in findings)
    severities = Counter(finding.severity for finding in findings)
    detail = ", ".join(count(severities[severity], severity) for severity in Severity if severities[severity])
    dearest = sorted(findings, key=lambda finding: -_COST[finding.severity])
    return Measure(1 / (1 + cost / allowance), f"{detail}.", tuple(finding.fingerprint for finding in dearest))


def freshness(
    held: Holdings, findings: Sequence[Finding], excused: Iterable[Finding], ignored: Collection[str]
) -> Measure:
    """The share of perishable files that are known to be fresh, state files counting three times."""
    left_out = {finding.path for finding in excused if finding.rule == "stale"}
    perishable = [document for document in held.documents if document.layer in PERISHABLE]
    stale = {document: held.memory.is_stale(document) for document in perishable if document.path not in left_out}
    weights: dict[Document, int] = {}
    said: set[Wording] = set()
    # The worst first, so that a fresh copy adds nothing to its stale original.
    for document in sorted(stale, key=lambda document: (stale[document] is False, document.layer is Layer.STATE)):
        repeated = held.duplicates if stale[document] is False else ()
        texts = {text for text, entry in written_texts(document).items() if entry.id not in repeated}
        is_new = texts - said if document.layer in CURATED else texts - said - held.noted
        if is_new or (texts and stale[document]):
            weights[document] = _STATE_WEIGHT if document.layer is Layer.STATE else 1
        said |= texts
    if not weights or "stale" in ignored:
        return Measure(None, "Nothing here can go stale." if not weights else "The stale rule is switched off.")
    states = Counter(stale[document] for document in weights)
    detail = f"{states[False]:,} of {count(len(weights), 'file')} fresh, {states[True]:,} stale"
    detail += f", {states[None]:,} of unknown age." if states[None] else "."
    value = sum(weight for document, weight in weights.items() if stale[document] is False) / sum(weights.values())
    cost = {document.path: weight for document, weight in weights.items()}
    dearest = sorted((finding for finding in findings if finding.path in cost), key=lambda f: -cost[f.path])
    return Measure(value, detail, tuple(finding.fingerprint for finding in dearest))


def gates(held: Holdings, findings: Sequence[Finding], excused: Iterable[Finding], ignored: Collection[str]) -> Measure:
    """The mean, over curated entries, of the share of its gates that each passes."""
    waived = {(finding.rule, entry) for finding in excused for entry in _entries_of(finding)}
    worthless = {entry for finding in findings if finding.rule == "junk-promoted" for entry in _entries_of(finding)}
    stories = {entry for finding in findings if finding.rule == "story-not-rule" for entry in _entries_of(finding)}
    worst: dict[Wording, float] = {}
    originals: set[Wording] = set()
    lost: dict[str, float] = {}
    for document in held.documents:
        for text, entry, verdicts in _gated(document) if document.layer in CURATED else ():
            passed = [ok for rule, ok in verdicts if rule not in ignored and (rule, entry.id) not in waived]
            passed += [False] * (entry.id in stories)
            if entry.id in worthless or (passed and entry.origin is Origin.AUTHORED):
                credit = 0.0 if entry.id in worthless else sum(passed) / len(passed)
                worst[text], lost[entry.id] = min(credit, worst.get(text, 1.0)), 1 - credit
                if entry.id not in held.duplicates:
                    originals.add(text)
    credits = [credit for text, credit in worst.items() if text in originals]
    if not credits:
        return Measure(None, "No curated entries.")
    clear = sum(credit == 1 for credit in credits)
    detail = f"{clear:,} of {count(len(credits), 'entry', 'entries')} known to pass every gate."
    return Measure(sum(credits) / len(credits), detail, _dearest(findings, lost))


@per_object
def _gated(document: Document) -> list[tuple[Wording, Entry, list[tuple[str, bool]]]]:
    """Its memories and promoted entries: the wording of each, and whether it passes the rule for each of its gates."""
    promoted = (entry for entry in document.entries if entry.origin is Origin.AUTO_PROMOTED)
    written = (entry for entry in memories(document) if wording(entry) in written_texts(document))
    return [(wording(entry), entry, _verdicts(document, entry)) for entry in (*written, *promoted)]


def _verdicts(document: Document, entry: Entry) -> list[tuple[str, bool]]:
    """A failure that raises no finding costs nothing, so that every lost point leads somewhere."""
    return [
        (f"gate-{verdict.gate}", verdict.outcome is Outcome.PASS)
        for verdict in entry.assessment.verdicts
        if verdict.outcome is not Outcome.NA
        and (verdict.outcome is not Outcome.FAIL or is_reported(document, entry, verdict.gate))
    ]


def _entries_of(finding: Finding) -> tuple[str, ...]:
    return finding.entries or ((finding.entry,) if finding.entry else ())


def _dearest(findings: Sequence[Finding], lost: Mapping[str, float]) -> tuple[str, ...]:
    costs = {finding.fingerprint: sum(lost.get(entry, 0) for entry in _entries_of(finding)) for finding in findings}
    return tuple(sorted(filter(costs.__getitem__, costs), key=lambda fingerprint: -costs[fingerprint]))
