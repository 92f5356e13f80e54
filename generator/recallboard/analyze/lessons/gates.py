"""The five gates. Each gives its verdict with the words that decided it and the way to mend a failure."""

import re

from recallboard.analyze.lessons.kinds import is_plainly
from recallboard.analyze.lessons.reading import Reading
from recallboard.analyze.lessons.specifics import heading_subject, names, search_terms
from recallboard.analyze.lessons.times import time_marks
from recallboard.model.assessment import Verdict
from recallboard.model.vocabulary import Gate, Kind, Origin, Outcome

_MENDS = {
    Gate.REUSABLE: "Say what a later task should do because of this, or move it to a daily note.",
    Gate.CONCLUSION: "Add the cause, the fix, the decision or the rule that came of it.",
    Gate.BOUNDARIES: 'Say when or where it holds ("when ...", "on ..."), or name an exception or the risk.',
    Gate.RETRIEVABLE: "Name the tool, project, file or error that someone would search for.",
    Gate.TIMELY: "Add the date on which it was true, or the version that it is true of, to it or to its heading.",
}
_CONCLUDING = ("lesson", "learned", "rule", "advice", "order", "limit", "comparison", "cause", "decision")
_MOST_WORDS = 5
_TERMS_OF_A_SITUATION, _CHARACTERS_OF_A_SITUATION = 3, 16
_BARE_REPORT, _PROVERB = 120, 32
_PHRASE = re.compile(r"\w{1,20}(?:[ '-]\w{1,20}){0,5}")


def verdicts(reading: Reading, kind: Kind, deciding: tuple[str, ...]) -> tuple[Verdict, ...]:
    """`deciding` are the words that decided its kind."""
    if reading.entry.origin is Origin.SKELETON or reading.is_preamble:
        return tuple(Verdict(gate, Outcome.NA, "It frames the file, and holds no memory itself.") for gate in Gate)
    if reading.language is None:
        reason = "There are no word lists for its language."
        return (*(Verdict(gate, Outcome.UNKNOWN, reason) for gate in Gate if gate is not Gate.TIMELY), _timely(reading))
    terms = search_terms(reading, kind)
    lasting = _reusable(reading, kind, deciding), _conclusion(reading, kind, deciding)
    if kind in (Kind.EVENT, Kind.TASK) and not is_plainly(kind, reading):
        lasting = _doubted(lasting[0]), _doubted(lasting[1])
    return (
        *lasting,
        _boundaries(reading, kind, terms),
        _retrievable(reading, terms),
        _timely(reading),
    )


def _passed(gate: Gate, reason: str, words: tuple[str, ...] = ()) -> Verdict:
    return Verdict(gate, Outcome.PASS, reason, words[:_MOST_WORDS])


def _failed(gate: Gate, reason: str, words: tuple[str, ...] = ()) -> Verdict:
    return Verdict(gate, Outcome.FAIL, reason, words[:_MOST_WORDS], _MENDS[gate])


def _doubted(verdict: Verdict) -> Verdict:
    if verdict.outcome is not Outcome.FAIL:
        return verdict
    return Verdict(verdict.gate, Outcome.UNKNOWN, "Only its place suggests that it is a one-off.", verdict.words)


def _reusable(reading: Reading, kind: Kind, deciding: tuple[str, ...]) -> Verdict:
    if kind is Kind.LESSON:
        if (moment := reading.said("moment")) and _bare_symptom(reading):
            return _failed(Gate.REUSABLE, "It is one day's failure.", moment)
        return _passed(Gate.REUSABLE, "It is meant to change what is done later.", deciding)
    if kind is Kind.FACT:
        return _passed(Gate.REUSABLE, "It is a standing truth.", deciding)
    if kind is Kind.TASK:
        if words := reading.under("reflection"):
            return _passed(Gate.REUSABLE, "It sets out a better way of working.", words)
        return _failed(Gate.REUSABLE, "It is a single thing to do, of no use once it is done.", deciding)
    settled = reading.said("decision", "rule") or reading.labelled("cause", "fix")
    if settled and reading.entry.origin is Origin.AUTHORED and not reading.said("moment"):
        return _passed(Gate.REUSABLE, "What it settles stays in force.", settled)
    return _failed(Gate.REUSABLE, "It is a one-off status, count or happening.", deciding)


def _conclusion(reading: Reading, kind: Kind, deciding: tuple[str, ...]) -> Verdict:
    if kind is Kind.FACT:
        return Verdict(Gate.CONCLUSION, Outcome.NA, "A fact needs no conclusion.")
    words = reading.labelled("lesson", "fix", "cause", "conclusion") or reading.said("rule", "cause", "decision")
    if not words and not reading.said("doubt"):
        words = reading.said("fix") if kind is Kind.LESSON or _says_how(reading) else ()
    if words:
        return _passed(Gate.CONCLUSION, "It gives a rule, a cause, a fix or a decision.", words)
    if kind is Kind.TASK:
        return _failed(Gate.CONCLUSION, "It is still open.", deciding)
    if kind is Kind.EVENT:
        return _failed(Gate.CONCLUSION, "It tells what happened, but no cause, fix, decision or rule.", deciding)
    if symptom := _bare_symptom(reading):
        return _failed(Gate.CONCLUSION, "It gives a symptom or a question, but no cause, fix or rule.", symptom)
    return _passed(Gate.CONCLUSION, "It states what was learned.", deciding)


def _bare_symptom(reading: Reading) -> tuple[str, ...]:
    if reading.said(*_CONCLUDING) or reading.labelled("lesson", "fix", "cause", "conclusion"):
        return ()
    return reading.said("mishap", "doubt") or reading.labelled("problem")


def _says_how(reading: Reading) -> bool:
    """A bare "fixed the crash" reports that there was a fix without giving it."""
    return len(reading.text.encode()) > _BARE_REPORT


def _boundaries(reading: Reading, kind: Kind, terms: tuple[str, ...]) -> Verdict:
    if kind is not Kind.LESSON:
        return Verdict(Gate.BOUNDARIES, Outcome.NA, "Only a lesson needs boundaries.")
    # "Think before you act" has the form of a condition, but names none.
    is_proverb = not terms and reading.text.isascii() and len(reading.text) <= _PROVERB
    if not is_proverb and (words := reading.said("condition", "restriction")):
        return _passed(Gate.BOUNDARIES, "It says when it holds.", words)
    if words := reading.labelled("context", "problem", "cause") or reading.said("mishap"):
        return _passed(Gate.BOUNDARIES, "It describes the situation that it comes from.", words)
    if words := reading.said("consequence") or (reading.said("cause") if terms else ()):
        return _passed(Gate.BOUNDARIES, "It names the risk or the reason.", words)
    if words := names(reading) or _places(reading, terms) or _situation(terms):
        return _passed(Gate.BOUNDARIES, "It names the system or the place that it is about.", words)
    if words := heading_subject(reading):
        return _passed(Gate.BOUNDARIES, "Its heading names the situation.", words)
    if words := reading.said("limit", "demand"):
        return _passed(Gate.BOUNDARIES, "It names what can go wrong.", words)
    maxim = reading.said("rule", "order", "advice", "comparison")
    return _failed(Gate.BOUNDARIES, "It names no condition, system, exception or risk.", maxim or _opening(reading))


def _places(reading: Reading, terms: tuple[str, ...]) -> tuple[str, ...]:
    """Such as "in the billing repository": a preposition with a specific term close behind it."""
    lowered = reading.text.lower()
    phrases = (
        found[0]
        for word in reading.said("scope")
        for found in re.finditer(rf"(?<![a-z]){re.escape(word)}(?![a-z])(?: ?[\w-]{{1,20}}){{1,3}}", lowered)
    )
    return tuple(phrase for phrase in phrases if any(term.lower() in phrase for term in terms))


def _situation(terms: tuple[str, ...]) -> tuple[str, ...]:
    """Several specific words describe a situation even where none is a name. Runs of CJK count by their length."""
    whole = tuple(filter(str.isascii, terms))
    if len(whole) >= _TERMS_OF_A_SITUATION:
        return whole
    runs = tuple(term for term in terms if not term.isascii())
    return runs if sum(map(len, runs)) >= _CHARACTERS_OF_A_SITUATION else ()


def _retrievable(reading: Reading, terms: tuple[str, ...]) -> Verdict:
    if terms:
        return _passed(Gate.RETRIEVABLE, "It has a specific term to search for.", terms)
    return _failed(Gate.RETRIEVABLE, "It has only general words.", _opening(reading))


def _opening(reading: Reading) -> tuple[str, ...]:
    """Where the fault is what the entry lacks, its first words stand for all of it."""
    return tuple(_PHRASE.findall(reading.text)[:1])


def _timely(reading: Reading) -> Verdict:
    if marks := time_marks(reading):
        return _passed(Gate.TIMELY, "It has a date or a version.", marks)
    return _failed(Gate.TIMELY, "No date or version stands in it, in its headings, front matter or file name.")
