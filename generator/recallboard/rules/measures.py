"""Measures the parts of the score. A sound text counts once, so that neither copies nor padding can raise them."""

import posixpath
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import CURATED, PERISHABLE, Layer, Outcome, Role, Severity
from recallboard.rules.boilerplate import memories
from recallboard.rules.harm import RULE_HARM, harm
from recallboard.rules.problem import is_audited
from recallboard.rules.report_folders import stale_reports
from recallboard.rules.substance import Wording, wording, written_texts
from recallboard.text.counting import count

_STATE_WEIGHT = 3
_PERSONA_FILES = ("soul.md", "identity.md")
_LEAST_JUDGED = 3.0
"""About five sound entries' worth of gates, so that one failure in a young memory is not the whole part."""
_LEAVING = ("gate-reusable", "junk-promoted")
"""These are mended by taking the entry out."""
_TIMELY = "gate-timely"


@dataclass(frozen=True, slots=True)
class Measure:
    value: float | None
    detail: str
    mended: Mapping[str, float | None] = field(default_factory=dict)
    """By fingerprint, the value once that finding alone is mended."""


class Holdings:
    """What one agent, or the team, has written itself."""

    def __init__(self, memory: Memory, agent: str | None, findings: Iterable[Finding]) -> None:
        self.memory = memory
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

    @cached_property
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
    def has_instructions(self) -> bool:
        """A persona, or a page about the user, is no instruction."""
        return any(
            written_texts(document)
            for document in self.documents
            if document.layer is Layer.IDENTITY
            and document.role is not Role.USER
            and posixpath.basename(document.local_path).lower() not in _PERSONA_FILES
        )


def penalty(findings: Sequence[Finding], allowance: float, not_applicable: str = "") -> Measure:
    """1 / (1 + harm / allowance): however many findings there are, mending any of them shows."""
    if not findings:
        return Measure(None, not_applicable) if not_applicable else Measure(1.0, "No findings.")
    total = sum(map(harm, findings))
    severities = Counter(finding.severity for finding in findings)
    detail = ", ".join(count(severities[severity], severity) for severity in Severity if severities[severity])
    mended = {finding.fingerprint: 1 / (1 + (total - harm(finding)) / allowance) for finding in findings}
    return Measure(1 / (1 + total / allowance), f"{detail}.", mended)


def freshness(
    held: Holdings, findings: Sequence[Finding], excused: Iterable[Finding], ignored: Collection[str]
) -> Measure:
    """The mean freshness of the perishable files whose age is known. `findings` are `stale` and `overwritten`."""
    if "stale" in ignored:
        return Measure(None, "The stale rule is switched off.")
    memory = held.memory
    weights = _perishable(held, {finding.path for finding in excused if finding.rule == "stale"})
    states = Counter(memory.is_stale(document) for document in weights)
    unknown = f" Left out: {count(states[None], 'file')} of unknown age." if states[None] else ""
    known = {document.path: weight for document, weight in weights.items() if document.updated}
    # Writing over a file, or deleting it, is no way to be rid of its age.
    known = {finding.path: 1 for finding in findings if finding.lost_entries} | known
    if not known:
        return Measure(None, unknown.strip() or "Nothing here can go stale.")
    decay: dict[str, dict[str, float]] = {}
    for finding in findings:
        if finding.path in known:
            decay.setdefault(finding.path, {})[finding.fingerprint] = finding.extent
    total = sum(known.values())
    value = 1 - sum(known[path] * max(causes.values()) for path, causes in decay.items()) / total
    mended: dict[str, float | None] = {}
    for path, causes in decay.items():
        *_, second, worst = sorted([0.0, *causes.values()])
        for fingerprint, extent in causes.items():
            mended[fingerprint] = value + known[path] * (worst - second) * (extent == worst) / total
    detail = f"{states[False]:,} of {count(len(known), 'file')} fresh, {states[True]:,} stale.{unknown}"
    return Measure(value, detail, mended)


def _perishable(held: Holdings, left_out: Collection[str]) -> dict[Document, int]:
    """Each file's weight. A folder of reports counts as its oldest file."""
    memory, reports = held.memory, stale_reports(held.memory)
    stale = {
        document: memory.is_stale(document)
        for document in held.documents
        if document.layer in PERISHABLE
        and document.path not in left_out
        and reports.get(document.path, (document,))[0] is document
    }
    weights: dict[Document, int] = {}
    said: set[Wording] = set()
    # The worst first, so that a fresh copy adds nothing to its stale original.
    for document in sorted(stale, key=lambda document: (not stale[document], document.layer is Layer.STATE)):
        repeated = held.duplicates if stale[document] is False else ()
        texts = {text for text, entry in written_texts(document).items() if entry.id not in repeated}
        is_new = texts - said if document.layer in CURATED else texts - said - held.noted
        if is_new or (texts and stale[document]):
            weights[document] = _STATE_WEIGHT if document.layer is Layer.STATE else 1
        said |= texts
    return weights


def gates(held: Holdings, findings: Sequence[Finding], ignored: Collection[str]) -> Measure:
    """The share of the judged gates that curated entries pass, each gate weighed by the harm of failing it.

    A failure that raises no finding costs nothing, so that every lost point leads somewhere. An entry that was
    overwritten counts as junk, or wiping a poor file would pay.
    """
    failed: dict[str, dict[str, float]] = {}
    for finding in findings:
        for entry in _entries_of(finding):
            failed.setdefault(entry, {})[finding.rule] = RULE_HARM[finding.rule]
    passed, unjudged = _passed(held, failed, ignored)
    failed = {entry: rules for entry, rules in failed.items() if entry in passed or rules.keys() != {_TIMELY}}
    leaving = {entry for entry, rules in failed.items() if not rules.keys().isdisjoint(_LEAVING)}
    wiped = {one.fingerprint: one.lost_entries * one.extent * RULE_HARM["junk-promoted"] for one in findings}
    good = sum(weight for entry, weight in passed.items() if entry not in leaving)
    bad = sum(sum(rules.values()) for rules in failed.values()) + sum(wiped.values())

    def share(good: float, bad: float) -> float | None:
        return 1 - bad / max(good + bad, _LEAST_JUDGED) if good + bad > 1e-9 else None

    def once_mended(finding: Finding) -> float | None:
        entries = [entry for entry in _entries_of(finding) if entry in failed]
        if finding.rule in _LEAVING:
            return share(good, bad - sum(sum(failed[entry].values()) for entry in entries))
        weight = RULE_HARM[finding.rule]
        staying = sum(entry not in leaving for entry in entries)
        return share(good + weight * staying, bad - weight * len(entries) - wiped[finding.fingerprint])

    left_out = f"Left out: {count(unjudged, 'entry', 'entries')} that only a review can judge." if unjudged else ""
    if (value := share(good, bad)) is None:
        return Measure(None, left_out or "No curated entries.")
    judged = len(passed.keys() | failed.keys())
    detail = f"Of {count(judged, 'judged entry', 'judged entries')}, {len(failed):,} with a finding."
    if lost := sum(finding.lost_entries for finding in findings):
        detail += f" {count(lost, 'overwritten entry counts', 'overwritten entries count')} as failed."
    return Measure(value, f"{detail} {left_out}".strip(), {one.fingerprint: once_mended(one) for one in findings})


def _passed(
    held: Holdings, failed: Mapping[str, Collection[str]], ignored: Collection[str]
) -> tuple[dict[str, float], int]:
    """The weight of the gates that each judged entry passes, and how many entries have at most their date judged."""
    rows = [row for document in held.documents if document.layer in CURATED for row in _gated(document)]
    passed: dict[str, float] = {}
    said: set[Wording] = set()
    unjudged: set[Wording] = set()
    for text, entry, rules in sorted(rows, key=lambda row: row[1] not in failed):
        if all(rule == _TIMELY for rule in (*rules, *failed.get(entry, ()))):
            unjudged.add(text)
        elif text not in said and entry not in held.duplicates:
            passed[entry] = sum(RULE_HARM[rule] for rule in rules if rule not in ignored)
        said.add(text)
    return passed, len(unjudged)


@per_object
def _gated(document: Document) -> list[tuple[Wording, str, list[str]]]:
    """The wording and id of each of its memories, with the rule for each gate that it passes."""
    return [
        (text, entry.id, [f"gate-{one.gate}" for one in entry.assessment.verdicts if one.outcome is Outcome.PASS])
        for entry in memories(document)
        if (text := wording(entry)) in written_texts(document)
    ]


def _entries_of(finding: Finding) -> tuple[str, ...]:
    return finding.entries or ((finding.entry,) if finding.entry else ())
