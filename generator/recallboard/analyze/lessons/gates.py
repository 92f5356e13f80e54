"""The five gates. A pass needs evidence, as a failure does; with neither, the verdict is unknown."""

import re

from recallboard.analyze.lessons.decisions import decision_of
from recallboard.analyze.lessons.features import Features, Words
from recallboard.analyze.lessons.lasting import shows_a_lesson, shows_a_one_off, shows_a_standing_truth
from recallboard.analyze.lessons.search_terms import SearchTerms, heading_subject, names, search_terms
from recallboard.analyze.lessons.time_marks import time_marks
from recallboard.model.assessment import Verdict
from recallboard.model.document import Entry
from recallboard.model.vocabulary import Gate, Kind, Origin, Outcome
from recallboard.text.lexicon import CJK

MENDS = {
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
_IS_CJK = re.compile(f"[{CJK}]").match
_PHRASE = re.compile(r"\w{1,20}(?:[ '-]\w{1,20}){0,5}")


def verdicts(it: Features, kind: Kind, deciding: Words) -> tuple[Verdict, ...]:
    """`deciding` are the words that decided its kind."""
    if it.entry.origin is Origin.SKELETON or it.is_preamble:
        return tuple(Verdict(gate, Outcome.NA, "It frames the file, and holds no memory itself.") for gate in Gate)
    timely = timely_verdict(it.entry)
    if it.entry.language is None:
        reason = "There are no word lists for its language."
        return (*(_unknown(gate, reason) for gate in Gate if gate is not Gate.TIMELY), timely)
    terms = search_terms(it, kind)
    if kind is Kind.LESSON:
        return (*_of_a_lesson(it), _boundaries(it, terms), _retrievable(it, terms), timely)
    lasting = _of_a_fact(it) if kind is Kind.FACT else _of_a_report(it, kind, deciding)
    boundaries = Verdict(Gate.BOUNDARIES, Outcome.NA, "Only a lesson needs boundaries.")
    return (*lasting, boundaries, _retrievable(it, terms), timely)


def timely_verdict(entry: Entry) -> Verdict:
    if marks := time_marks(entry):
        return _passed(Gate.TIMELY, "It has a date or a version.", marks)
    return _failed(Gate.TIMELY, "No date or version stands in it, in its headings, front matter or file name.")


def _passed(gate: Gate, reason: str, words: Words) -> Verdict:
    return Verdict(gate, Outcome.PASS, reason, words[:_MOST_WORDS])


def _failed(gate: Gate, reason: str, words: Words = ()) -> Verdict:
    return Verdict(gate, Outcome.FAIL, reason, words[:_MOST_WORDS], MENDS[gate])


def _unknown(gate: Gate, reason: str, words: Words = ()) -> Verdict:
    return Verdict(gate, Outcome.UNKNOWN, reason, words[:_MOST_WORDS])


def _of_a_fact(it: Features) -> tuple[Verdict, Verdict]:
    if words := shows_a_standing_truth(it):
        reusable = _passed(Gate.REUSABLE, "It states a standing truth.", words)
    else:
        reusable = _unknown(Gate.REUSABLE, "Nothing in it shows whether it will matter later.")
    return reusable, Verdict(Gate.CONCLUSION, Outcome.NA, "A fact needs no conclusion.")


def _of_a_lesson(it: Features) -> tuple[Verdict, Verdict]:
    teaching, concluding = shows_a_lesson(it), _concluding(it, with_fix=True)
    symptom = () if concluding or it.said(*_CONCLUDING) else it.said("mishap", "doubt") or it.labelled("problem")
    if symptom and (moment := it.said("moment")):
        reusable = _failed(Gate.REUSABLE, "It is one day's failure.", moment)
    elif teaching:
        reusable = _passed(Gate.REUSABLE, "It is meant to change what is done later.", teaching)
    else:
        reusable = _unknown(Gate.REUSABLE, "Only its place suggests that it is a lesson.")
    if symptom:
        return reusable, _failed(
            Gate.CONCLUSION, "It gives a symptom or a question, but no cause, fix or rule.", symptom
        )
    if concluding:
        return reusable, _passed(Gate.CONCLUSION, "It gives a rule, a cause, a fix or a decision.", concluding)
    if teaching:
        return reusable, _passed(Gate.CONCLUSION, "It states what was learned.", teaching)
    return reusable, _unknown(Gate.CONCLUSION, "Only its place suggests that it is a lesson.")


def _of_a_report(it: Features, kind: Kind, deciding: Words) -> tuple[Verdict, Verdict]:
    """Of an event or a task."""
    is_plain, is_task = shows_a_one_off(it, kind), kind is Kind.TASK

    def one_off(gate: Gate, reason: str) -> Verdict:
        return (
            _failed(gate, reason, deciding)
            if is_plain
            else _unknown(gate, "Only its place suggests that it is a one-off.", deciding)
        )

    settled = () if is_task or "moment" in it.cues else it.said("decision", "rule") or it.labelled("cause", "fix")
    if settled and it.entry.origin is Origin.AUTHORED and decision_of(it):
        reusable = _passed(Gate.REUSABLE, "What it settles stays in force.", settled)
    elif (settled and it.entry.origin is Origin.AUTHORED) or (is_task and it.under("reflection")):
        reusable = _unknown(Gate.REUSABLE, "It may settle something that stays in force.", settled)
    elif is_task:
        reusable = one_off(Gate.REUSABLE, "It is a single thing to do, of no use once it is done.")
    else:
        reusable = one_off(Gate.REUSABLE, "It is a one-off status, count or happening.")
    # A bare "fixed the crash" reports that there was a fix without giving it.
    if words := _concluding(it, with_fix=it.size > _BARE_REPORT):
        return reusable, _passed(Gate.CONCLUSION, "It gives a rule, a cause, a fix or a decision.", words)
    reason = "It is still open." if is_task else "It tells what happened, but no cause, fix, decision or rule."
    return reusable, one_off(Gate.CONCLUSION, reason)


def _concluding(it: Features, *, with_fix: bool) -> Words:
    words = it.labelled("lesson", "fix", "cause", "conclusion") or it.said("rule", "cause", "decision")
    return words or (it.said("fix") if with_fix and "doubt" not in it.cues else ())


def _boundaries(it: Features, terms: SearchTerms) -> Verdict:
    # "Think before you act" has the form of a condition, but names none.
    is_proverb = not terms.possible and it.text.isascii() and it.size <= _PROVERB
    if not is_proverb and (words := it.said("condition", "restriction")):
        return _passed(Gate.BOUNDARIES, "It says when it holds.", words)
    if words := it.labelled("context", "problem", "cause") or it.said("mishap"):
        return _passed(Gate.BOUNDARIES, "It describes the situation that it comes from.", words)
    if words := it.said("consequence") or (it.said("cause") if terms.possible else ()):
        return _passed(Gate.BOUNDARIES, "It names the risk or the reason.", words)
    if words := it.said("limit", "demand"):
        return _passed(Gate.BOUNDARIES, "It names what can go wrong.", words)
    if words := names(it) or _situation(terms.possible) or heading_subject(it):
        if not terms.sure:
            return _unknown(Gate.BOUNDARIES, "Its words may or may not name a system or a situation.", words)
        return _passed(Gate.BOUNDARIES, "It names the system or the situation that it is about.", words)
    maxim = it.said("rule", "order", "advice", "comparison")
    return _failed(Gate.BOUNDARIES, "It names no condition, system, exception or risk.", maxim or _opening(it))


def _situation(terms: Words) -> Words:
    """Several specific words describe a situation even where none is a name. Runs of CJK count by their length."""
    whole = tuple(term for term in terms if not _IS_CJK(term))
    if len(whole) >= _TERMS_OF_A_SITUATION:
        return whole
    runs = tuple(term for term in terms if _IS_CJK(term))
    return runs if sum(map(len, runs)) >= _CHARACTERS_OF_A_SITUATION else ()


def _retrievable(it: Features, terms: SearchTerms) -> Verdict:
    if terms.sure:
        return _passed(Gate.RETRIEVABLE, "It has a specific term to search for.", terms.sure)
    if terms.possible:
        return _unknown(Gate.RETRIEVABLE, "It has no name, code or error, and few words of a subject.", terms.possible)
    return _failed(Gate.RETRIEVABLE, "It has only general words.", _opening(it))


def _opening(it: Features) -> Words:
    """Where the fault is what the entry lacks, its first words stand for all of it."""
    return tuple(_PHRASE.findall(it.text)[:1])
