"""Puts reviewed kinds and gates in the place of the guessed ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from weakref import WeakKeyDictionary

from recallboard.analyze.lessons import MENDS, timely_verdict
from recallboard.answers.keys import Index, reviewable
from recallboard.answers.records import Overrule, Read
from recallboard.answers.store import Answers
from recallboard.model.assessment import Assessment, Verdict
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.review import Reviewer
from recallboard.model.vocabulary import CURATED, Gate, Kind, Outcome
from recallboard.text.shortening import shorten

_REASONS = {
    Gate.REUSABLE: ("It would matter in a later task.", "It is a one-off status, count or happening."),
    Gate.CONCLUSION: ("It gives a fix, decision, cause or rule.", "It gives no fix, decision, cause or rule."),
    Gate.BOUNDARIES: ("It says when or where it holds.", "It does not say when or where it holds."),
    Gate.RETRIEVABLE: ("It has a term that someone would search for.", "It has only general words."),
    Gate.TIMELY: ("It has a date or a version.", "It has no date or version."),
}
_NOT_ASKED = {
    Kind.LESSON: (),
    Kind.FACT: (Gate.CONCLUSION, Gate.BOUNDARIES),
    Kind.EVENT: (Gate.BOUNDARIES,),
    Kind.TASK: (Gate.BOUNDARIES,),
}
_LONGEST_TAKEAWAY = 300


@dataclass(frozen=True, slots=True)
class Judgement:
    """All that holds of what was said about one text."""

    read: Read | None = None
    overrules: tuple[Overrule, ...] = ()
    why: str = ""
    subject: str = ""

    def covers(self, document: Document) -> bool:
        """An entry that was passed over in a daily note needs a verdict once it is curated."""
        read = self.read
        return read is not None and (read.kind is not None or read.curated or document.layer not in CURATED)


_judged: WeakKeyDictionary[Document, tuple[list[Judgement | None], Document]] = WeakKeyDictionary()


def judgements(answers: Answers, index: Index, masked: Callable[[str], str]) -> dict[str, Judgement]:
    """By key."""
    found: dict[str, Judgement] = {}
    for read in answers.of(Read):
        why = masked(read.why) if read.why and index.all_public(read.entries + read.also) else ""
        # A subject is a word or two that each of the entries shares, so it outlives the loss of the others.
        found |= dict.fromkeys(read.entries, Judgement(read, (), why, masked(read.subject)))
    for overrule in answers.of(Overrule):
        why = masked(overrule.why) if index.all_public(overrule.entries) else ""
        for key in overrule.entries:
            earlier = found.get(key, Judgement())
            found[key] = replace(earlier, overrules=(*earlier.overrules, overrule), why=why)
    return found


def with_verdicts(document: Document, index: Index, by_key: Mapping[str, Judgement]) -> Document:
    """The same object if nothing in it is reviewed, and the same new one for as long as its answers stay."""
    said = {entry.id: by_key.get(index.key_of[entry.id]) for entry in reviewable(document)}
    if not any(said.values()):
        return document
    if document not in _judged or _judged[document][0] != list(said.values()):
        entries = tuple(
            entry.changed(assessment=_assessment(entry, document, judgement))
            if (judgement := said.get(entry.id))
            else entry
            for entry in document.entries
        )
        _judged[document] = list(said.values()), replace(document, entries=entries)
    return _judged[document][1]


def _assessment(entry: Entry, document: Document, judgement: Judgement) -> Assessment:
    guess, read = entry.assessment, judgement.read if judgement.covers(document) else None
    if read is None and not judgement.overrules:
        return guess
    kind = guess.kind
    if read:
        kind = read.kind or (Kind.EVENT if kind is Kind.LESSON else kind)
    first_kind = kind
    for overrule in judgement.overrules:
        kind = overrule.kind or kind
    is_lesson = kind is Kind.LESSON
    is_gated = is_lesson or document.layer in CURATED
    is_decision = guess.is_decision if read is None or read.decision is None else read.decision
    return guess.changed(
        kind=kind,
        words=(),
        verdicts=_verdicts(entry, first_kind, read, judgement.overrules) if is_gated else (),
        takeaway=_stated(entry, guess.takeaway) if is_lesson else "",
        is_rule=guess.is_rule and kind in (Kind.LESSON, Kind.FACT),
        is_decision=is_decision,
        decision=_stated(entry, guess.decision) if is_decision else "",
        reviewer=[*filter(None, [read]), *judgement.overrules][-1].reviewer,
        why="" if entry.private else judgement.why,
        subject="" if entry.private else judgement.subject,
    )


def _stated(entry: Entry, guessed: str) -> str:
    """The words to quote. The word lists may have found none, or only a heading, which does not say what holds."""
    if guessed and not any(one.is_heading and guessed in one.text.replace("`", "") for one in entry.sentences):
        return guessed
    lines = [" ".join(line.split()) for line in entry.plain.split("\n") if line.strip()]
    if entry.shape is Shape.SECTION and len(lines) > 1:
        lines[0] = f"{lines[0].rstrip(':')}:"
    return shorten(" ".join(lines), _LONGEST_TAKEAWAY)


def _verdicts(entry: Entry, kind: Kind, read: Read | None, overrules: Sequence[Overrule]) -> tuple[Verdict, ...]:
    """The guesses, under the reviewer's verdicts, under each overrule in turn. `kind` is that before any overrule."""
    verdicts = {verdict.gate: verdict for verdict in entry.assessment.verdicts} or {Gate.TIMELY: timely_verdict(entry)}
    if read:
        verdicts |= {
            gate: _verdict(gate, _outcome(read, gate), read.reviewer) for gate in Gate if gate is not Gate.TIMELY
        }
    for overrule in overrules:
        if overrule.kind and overrule.kind is not kind:
            verdicts |= _for_new_kind(kind, overrule.kind, overrule.reviewer)
            kind = overrule.kind
        verdicts |= {gate: _verdict(gate, outcome, overrule.reviewer) for gate, outcome in overrule.gates.items()}
    return tuple(verdicts.get(gate) or _verdict(gate, Outcome.UNKNOWN, None) for gate in Gate)


def _outcome(read: Read, gate: Gate) -> Outcome:
    if read.kind is None:
        return Outcome.UNKNOWN
    if gate in _NOT_ASKED[read.kind]:
        return Outcome.NA
    return Outcome.FAIL if gate in read.fails else Outcome.PASS


def _for_new_kind(old: Kind, new: Kind, reviewer: Reviewer) -> dict[Gate, Verdict]:
    """Gates that no longer apply, and those that now do and that nobody has judged."""
    unjudged = {gate: _verdict(gate, Outcome.UNKNOWN, None) for gate in _NOT_ASKED[old]}
    return unjudged | {gate: _verdict(gate, Outcome.NA, reviewer) for gate in _NOT_ASKED[new]}


@lru_cache(maxsize=1024)
def _verdict(gate: Gate, outcome: Outcome, reviewer: Reviewer | None) -> Verdict:
    passed, failed = _REASONS[gate]
    if outcome is Outcome.FAIL:
        return Verdict(gate, outcome, failed, mend=MENDS[gate], reviewer=reviewer)
    reasons = {Outcome.PASS: passed, Outcome.NA: "It is not asked of this kind of entry."}
    return Verdict(gate, outcome, reasons.get(outcome, "The review gives no verdict on it."), reviewer=reviewer)
