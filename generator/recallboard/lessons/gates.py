"""The five gates. Each gives its verdict with the words that decided it and the way to mend a failure."""

from recallboard.lessons.reading import Reading
from recallboard.lessons.specifics import search_terms, time_marks
from recallboard.model.assessment import Verdict
from recallboard.model.vocabulary import Gate, Kind, Outcome

_MENDS = {
    Gate.REUSABLE: "Say what a later task should do because of this, or move it to a daily note.",
    Gate.CONCLUSION: "Add the cause, the fix, the decision or the rule that came of it.",
    Gate.BOUNDARIES: 'Say when or where it holds ("when ...", "on ..."), or name an exception or the risk.',
    Gate.RETRIEVABLE: "Name the tool, project, file or error that someone would search for.",
    Gate.TIMELY: "Add the date on which it was true, or the version that it is true of, to it or to its heading.",
}
_MOST_WORDS = 5


def verdicts(reading: Reading, kind: Kind) -> tuple[Verdict, ...]:
    if reading.language is None:
        reason = "There are no word lists for its language."
        return (*(Verdict(gate, Outcome.UNKNOWN, reason) for gate in Gate if gate is not Gate.TIMELY), _timely(reading))
    terms = search_terms(reading)
    return (
        _reusable(reading, kind),
        _conclusion(reading, kind),
        _boundaries(reading, kind, terms),
        _retrievable(terms),
        _timely(reading),
    )


def _passed(gate: Gate, reason: str, words: tuple[str, ...] = ()) -> Verdict:
    return Verdict(gate, Outcome.PASS, reason, words[:_MOST_WORDS])


def _failed(gate: Gate, reason: str, words: tuple[str, ...] = ()) -> Verdict:
    return Verdict(gate, Outcome.FAIL, reason, words[:_MOST_WORDS], _MENDS[gate])


def _reusable(reading: Reading, kind: Kind) -> Verdict:
    if kind in (Kind.LESSON, Kind.FACT):
        return _passed(Gate.REUSABLE, "It holds beyond the day that it was written.")
    return _failed(Gate.REUSABLE, "It is a one-off status or happening.", reading.said("moment", "done", "todo"))


def _conclusion(reading: Reading, kind: Kind) -> Verdict:
    if kind is Kind.FACT:
        return Verdict(Gate.CONCLUSION, Outcome.NA, "A fact needs no conclusion.")
    if (words := reading.said("rule", "fix", "cause", "decision")) or kind is Kind.LESSON:
        return _passed(Gate.CONCLUSION, "It gives a rule, a cause, a fix or a decision.", words)
    return _failed(Gate.CONCLUSION, "It gives no rule, cause, fix or decision.", reading.said("trouble", "done"))


def _boundaries(reading: Reading, kind: Kind, terms: tuple[str, ...]) -> Verdict:
    if kind is not Kind.LESSON:
        return Verdict(Gate.BOUNDARIES, Outcome.NA, "Only a lesson needs boundaries.")
    if words := reading.said("condition", "consequence") or tuple(filter(str.isascii, terms)):
        return _passed(Gate.BOUNDARIES, "It says when or where it holds.", words)
    return _failed(Gate.BOUNDARIES, "It names no condition, place, exception or risk.", reading.said("rule", "order"))


def _retrievable(terms: tuple[str, ...]) -> Verdict:
    if terms:
        return _passed(Gate.RETRIEVABLE, "It has a specific term to search for.", terms)
    return _failed(Gate.RETRIEVABLE, "It has only general words.")


def _timely(reading: Reading) -> Verdict:
    if marks := time_marks(reading):
        return _passed(Gate.TIMELY, "It has a date or a version.", marks)
    return _failed(Gate.TIMELY, "No date or version stands in it, in its headings, front matter or file name.")
