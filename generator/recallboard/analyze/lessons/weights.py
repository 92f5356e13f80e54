"""What each sign weighs. Of the signs in one group, only the first that an entry shows counts."""

from collections.abc import Callable, Iterable, Mapping

from recallboard.analyze.lessons import signs
from recallboard.analyze.lessons.features import Features, Words

Group = Mapping[Callable[[Features], signs.Found], float]

LESSON, FIRM, EVENT = 3.0, 2.5, 2.0
"""The weight that makes a lesson, that makes its own words outrank `DOUBTS`, and that makes an event."""

OWN_WORDS: tuple[Group, ...] = (
    {
        signs.calls_itself_a_lesson: 3.5,
        signs.draws_a_moral: 2,
        signs.is_flagged: 1,
    },
    {
        signs.insists_on_a_rule: 3,
        signs.has_a_rule: 2.5,
        signs.keeps_an_order: 2,
        signs.gives_an_order: 1.5,
        signs.advises_twice: 1.5,
        signs.advises: 1,
    },
    {
        signs.says_when_and_why: 1.5,
        signs.says_when_or_why: 1,
    },
    {
        signs.labels_a_problem_and_its_fix: 3.5,
        signs.says_how_a_fault_was_mended: 3,
        signs.mentions_a_cause_and_a_fix: 2,
        signs.gives_a_cause_and_a_fix: 3,
        signs.says_what_a_command_demands: 3,
        signs.gives_a_way_round_a_pitfall: 1.5,
        signs.labels_a_cause_or_a_fix_at_length: 3,
    },
)
PLACE: tuple[Group, ...] = (
    {
        signs.is_under_lessons: 3,
        signs.is_under_kept_rules: 3,
        signs.is_in_a_wish_list: -1,
        signs.is_a_whole_record_of_a_lessons_file: 3,
        signs.is_in_a_lessons_file: 2,
        signs.is_under_reflections: 2,
        signs.is_near_lessons: 1.5,
        signs.was_kept: 1,
    },
)
OBJECTIONS: tuple[Group, ...] = (
    {signs.has_a_checkbox: -3},
    {signs.is_under_study: -1.5},
    {signs.is_a_plain_row: -1},
    {signs.is_among_tasks: -1},
)
DOUBTS: tuple[Group, ...] = (
    {signs.is_no_statement: -3},
    {signs.is_in_a_topic_file: -1},
    {signs.is_still_open: -1, signs.is_a_report: -0.5},
    {signs.has_nothing_to_tell: -2},
    {signs.is_mostly_figures: -1},
)
HAPPENING: tuple[Group, ...] = (
    {signs.is_tied_to_its_day: 2},
    {signs.is_a_plain_report: 3, signs.mentions_finished_work: 1.5, signs.is_ticked_off: 0.5},
    {signs.describes_a_failure: 2, signs.reports_a_failure: 3},
    {signs.reports_a_figure: 1},
    {signs.is_under_a_log: 1.5},
    {signs.is_an_item_of_work: 1.5},
    {signs.is_under_a_day: 1},
    {signs.is_under_finished_work: 0.5},
    {signs.has_standing_words: -1},
    {signs.is_under_reference: -1.5},
)


def weigh(groups: Iterable[Group], it: Features) -> tuple[float, Words]:
    """The sum, and the entry's words that added to it."""
    total = 0.0
    words: Words = ()
    for group in groups:
        for sign, weight in group.items():
            if found := sign(it):
                total += weight
                words += found if weight > 0 and found is not True else ()
                break
    return total, words
