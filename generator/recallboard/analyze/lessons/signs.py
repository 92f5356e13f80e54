"""The signs that an entry is a lesson or an event. Each returns the words that show it; `weights` weighs them."""

import re

from recallboard.analyze.lessons.features import Features, Words, is_blank
from recallboard.model.document import DateSource, Shape
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.text.lexicon import words as listed
from recallboard.text.lexicon.cues import cues_in, topics_in
from recallboard.text.marks import list_item

Found = Words | bool

FRAGMENT, SENTENCE, PASSAGE = 14, 60, 500
"""Sizes in bytes."""
STANDING = ("standing", "rule", "order", "limit", "condition")

_FIGURE = re.compile(r"\d[\d.,:/-]*")
MEASURE = re.compile(r"[+-]\d[\d.]{0,8}%|\d\.\d\d?%|\d/\d+\b(?!/)")
_CLOCK = re.compile(r"\W{0,4}\d\d?:\d\d\b")
_CODE = re.compile(r"`[^`\n]{2,60}`|(?<!\S)--[a-z][\w-]{1,30}")
_SIGN_OFF = re.compile(r"\s*([*_])[^*_\s].*\1\s*", re.DOTALL)
_VERB_AND_OBJECT = re.compile(r"([A-Z][a-z]{3,20}) [^:\n]{1,30}+(?!:)")
_PASSING = frozenset({"done", "change", "tick", "moment", "status", "todo", "doubt", "musing"})
_BESIDE = 20


# What it calls itself.


def calls_itself_a_lesson(it: Features) -> Words:
    labels = it.labelled("lesson")
    if not labels and any(field.role == "lesson" for field in it.entry.fields):
        return ()
    return tuple(label for label in labels if "lesson" in cues_in(label + ":", it.entry.language)) or it.said("lesson")


def draws_a_moral(it: Features) -> Found:
    return it.labelled("lesson") or it.said("learned")


def is_flagged(it: Features) -> Found:
    return it.said("flag")


# Its wording.


def insists_on_a_rule(it: Features) -> Found:
    return it.said("rule") if len(it.said("rule")) > 1 else it.opening("rule")


def has_a_rule(it: Features) -> Found:
    return it.said("rule")


def keeps_an_order(it: Features) -> Found:
    return it.file.layer in CURATED and gives_an_order(it)


def gives_an_order(it: Features) -> Found:
    """It may follow its occasion, as in "When it jams, open the lid". A numbered one is a step of some procedure."""
    follows_occasion = it.opening("supposition") and it.said("cause", "consequence") and not it.said("done", "todo")
    if not (words := it.said("order") if follows_occasion else it.opening("order")) or it.under("reference", "tasks"):
        return ()
    item = list_item(it.entry.text)
    return () if item and item.is_numbered else words


def advises_twice(it: Features) -> Found:
    return sum(name in it.cues for name in ("advice", "order", "limit", "comparison")) > 1 and advises(it)


def advises(it: Features) -> Words:
    return it.said("advice", "order", "limit", "comparison")


def says_when_and_why(it: Features) -> Found:
    return "condition" in it.cues and it.said("cause", "consequence") and says_when_or_why(it)


def says_when_or_why(it: Features) -> Words:
    """The cause of a failure is weighed with its story instead."""
    if "rule" not in it.cues and not advises(it):
        return ()
    in_story = "trouble" in it.cues and "rule" not in it.cues
    return it.said("condition", "consequence") or (() if in_story else it.said("cause"))


# Its story.


def _trouble(it: Features) -> Words:
    return it.labelled("problem") or it.said("trouble") or it.under("trouble")


def labels_a_problem_and_its_fix(it: Features) -> Found:
    return it.labelled("fix") and it.labelled("problem", "cause") and it.labelled("problem", "cause", "fix")


def says_how_a_fault_was_mended(it: Features) -> Found:
    return "means" in it.cues and _trouble(it) and _trouble(it) + it.said("means")


def mentions_a_cause_and_a_fix(it: Features) -> Found:
    """Far apart in a long passage, or while the matter is still open."""
    is_loose = (it.size > 2 * PASSAGE and not it.under("trouble")) or it.said("status", "doubt", "musing")
    return is_loose and not it.labelled("cause", "fix") and gives_a_cause_and_a_fix(it)


def gives_a_cause_and_a_fix(it: Features) -> Found:
    cause = it.labelled("cause") or it.said("cause")
    if not cause or it.size < SENTENCE or not _trouble(it):
        return ()
    fix = it.labelled("fix") or it.said("fix", "change") or (it.said("order") if it.size <= PASSAGE else ())
    return fix and cause + fix


def says_what_a_command_demands(it: Features) -> Found:
    if "demand" not in it.cues or it.size > PASSAGE or "\n" in it.text:
        return ()
    if not _PASSING.isdisjoint(it.cues) or it.near("tasks", "finished") or it.under("reference"):
        return ()
    text = it.entry.text[: 2 * PASSAGE].lower()
    beside = [text[max(0, code.start() - _BESIDE) : code.end() + _BESIDE] for code in _CODE.finditer(text)]
    return tuple(word for word in it.said("demand") if any(word in part for part in beside))


def gives_a_way_round_a_pitfall(it: Features) -> Found:
    if it.size > PASSAGE or "\n" in it.text:
        return ()
    pitfall = it.said("limit") or (it.opening("supposition") and it.said("trouble"))
    advice = it.said("order", "advice") or (it.said("limit") and it.said("fix", "change"))
    return pitfall and advice and pitfall + advice


def labels_a_cause_or_a_fix_at_length(it: Features) -> Found:
    return it.size > 3 * SENTENCE and _trouble(it) and it.labelled("cause", "fix")


# Its place.


def is_under_lessons(it: Features) -> Found:
    return it.under("lessons")


def is_under_kept_rules(it: Features) -> Found:
    """In a language without lists, the heading is all there is to go by."""
    return (it.file.layer in CURATED or it.entry.language is None) and it.under("rules")


def _file_topics(it: Features) -> frozenset[str]:
    """A folder of lessons also holds guides and wish lists, so the file's own name counts."""
    return frozenset(topics_in(it.file.name.replace("_", " ")) if it.file.layer is Layer.MISTAKES else ())


def is_in_a_wish_list(it: Features) -> Found:
    return "tasks" in _file_topics(it)


def is_a_whole_record_of_a_lessons_file(it: Features) -> Found:
    entry = it.entry
    if entry.shape is Shape.FILE:
        return it.file.layer is Layer.MISTAKES
    is_sentence = entry.shape is Shape.BULLET and it.text.endswith((".", "。"))
    return (is_sentence or (entry.shape is Shape.SECTION and bool(entry.fields))) and is_in_a_lessons_file(it)


def is_in_a_lessons_file(it: Features) -> Found:
    return not _file_topics(it).isdisjoint(("lessons", "trouble"))


def is_under_reflections(it: Features) -> Found:
    return it.under("reflection")


def is_near_lessons(it: Features) -> Found:
    return it.near("lessons", "rules", "reflection")


def was_kept(it: Features) -> Found:
    """Nobody chose to keep a line of a running log."""
    if it.file.layer is Layer.OBSERVATIONS and "log" in topics_in(it.file.title):
        return False
    return it.file.layer in CURATED and not _CLOCK.match(it.text)


# Against a lesson.


def has_a_checkbox(it: Features) -> Found:
    return it.entry.checked is not None


def is_under_study(it: Features) -> Found:
    return it.above.every.get("study", ())


def is_a_plain_row(it: Features) -> Found:
    return it.entry.shape is Shape.ROW and not it.labelled("lesson", "fix")


def is_among_tasks(it: Features) -> Found:
    return not (it.under("lessons", "rules") or it.labelled("lesson", "fix") or it.said("lesson")) and it.under("tasks")


def is_no_statement(it: Features) -> Found:
    """A fragment, a sign-off, a question, or a line that announces the next."""
    leads_on = "\n" not in it.text and it.text.endswith((":", "：", "?", "？"))
    return it.size < FRAGMENT or leads_on or (len(it.entry.text) < PASSAGE and bool(_SIGN_OFF.fullmatch(it.entry.text)))


def is_in_a_topic_file(it: Features) -> Found:
    return it.file.layer is Layer.KNOWLEDGE and not it.under("lessons", "rules")


def is_still_open(it: Features) -> Found:
    return it.said("todo", "doubt") or (it.file.layer not in CURATED and it.said("status"))


def is_a_report(it: Features) -> Found:
    """A kept lesson may mention what was done; it is a report only if it leads with that."""
    if it.file.layer not in CURATED or it.opening("done"):
        return it.said("moment", "done")
    return not it.under("lessons") and it.said("moment")


def has_nothing_to_tell(it: Features) -> Found:
    return "nothing" in it.cues and is_blank(it.text)


def is_mostly_figures(it: Features) -> Found:
    return len(_FIGURE.findall(it.text)) * 30 > it.size


# For and against an event.


def is_tied_to_its_day(it: Features) -> Found:
    return it.said("moment")


def is_a_plain_report(it: Features) -> Found:
    is_terse = it.size < 40 and not it.said(*STANDING)
    return it.opening("done") or (is_terse and it.said("done")) or (not it.said(*STANDING) and opens_in_the_past(it))


def opens_in_the_past(it: Features) -> Words:
    """ "Worked on the kiosk" is a report. "Moved staging to Oslo" still holds, and "Shared drive: ..." is a label."""
    found = _VERB_AND_OBJECT.match(it.text)
    if not found or it.said("change", "decision") or not found[1].endswith(listed("general", "past_endings")):
        return ()
    return (found[1].lower(),)


def mentions_finished_work(it: Features) -> Found:
    return it.said("done")


def is_ticked_off(it: Features) -> Found:
    return it.said("tick", "change")


def describes_a_failure(it: Features) -> Found:
    """As "Failed payments are retried" does, which reports none."""
    words = it.said("mishap")
    is_general = it.size > PASSAGE / 2 or (it.said(*STANDING) and it.text.lower().startswith(words))
    return (is_general or it.said("condition", "limit")) and words


def reports_a_failure(it: Features) -> Found:
    return it.said("mishap")


def reports_a_figure(it: Features) -> Words:
    return it.said("movement") or tuple(MEASURE.findall(it.text))


def is_under_a_log(it: Features) -> Found:
    return it.under("log")


def is_an_item_of_work(it: Features) -> Found:
    return not it.said(*STANDING) and (it.under("log") or it.near("finished")) and it.said("change", "fix")


def is_under_a_day(it: Features) -> Found:
    return it.is_under_a_day


def is_under_finished_work(it: Features) -> Found:
    is_dated = any(stated.source is DateSource.HEADING for stated in it.entry.stated)
    return it.under("finished") or (is_dated and it.under("log"))


def has_standing_words(it: Features) -> Found:
    return it.said(*STANDING)


def is_under_reference(it: Features) -> Found:
    return it.under("reference", "rules", "decisions")
