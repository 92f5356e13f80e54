"""A review replaces the guesses where it has read, and the two mix."""

from dataclasses import replace
from datetime import date

import pytest

from recallboard.config import Settings
from recallboard.config.settings import PromotionSettings
from recallboard.model.review import Comparison, Review, ReviewedDraft, ReviewedEpisode, ReviewedPattern, Reviewer
from recallboard.patterns import find_promotion
from recallboard.patterns.drafts import draft
from support import SOUL, TODAY, day

MODEL = Reviewer("model", TODAY)
DUTCH = {
    day(2): "- Het hek bleef dicht na de stroomstoring.\n",
    day(9): "- Alweer: de poort opende niet toen de stroom terugkwam.\n",
    day(16): "- Na de storing moest Joost de slagboom met de hand openen.\n",
}
ADYEN = {
    day(2): "- Adyen answered 502 and card payments failed.\n",
    day(6): "- Card payments aborted: Adyen was unreachable.\n",
    day(9): "- Nobody could pay by card, because Adyen was down.\n",
}
TITLE, TAKEAWAY = "The gate stays shut after a power cut", "After a power cut, reset the gate's controller."


def reviewed(memory, paths, *, unrelated=(), **pattern):
    """The notes at `paths` are one pattern; those at `unrelated` were read and hold nothing."""
    entries = [memory.by_path[path].entries[0] for path in paths]
    episodes = tuple(
        ReviewedEpisode(e.id, e.path, e.start, e.end, e.written.day, (e.id,), f"{TITLE}.", MODEL, grouped=True)
        for e in entries
    )
    read = frozenset(entry.id for path in (*paths, *unrelated) for entry in memory.by_path[path].entries)
    patterns = (ReviewedPattern("p", TITLE, episodes, MODEL, **pattern),) if episodes else ()
    return replace(memory, review=Review(read=read, episodes=episodes, patterns=patterns))


def promotion(memory, *dismissed):
    return find_promotion(memory, Settings(as_of=TODAY, promotion=PromotionSettings(dismissed=dismissed)))


@pytest.fixture
def memory(analyse):
    return lambda files: analyse({**SOUL, **files}).memory


def test_a_reviewed_pattern_needs_no_word_lists(memory):
    read = reviewed(memory(DUTCH), DUTCH, takeaway=TAKEAWAY)
    found = promotion(read)
    (candidate,) = found.candidates
    assert (candidate.title, candidate.days, candidate.judged_by, candidate.next_step) == (TITLE, 3, "review", "skill")
    assert found.funnels[0].total.patterns == 1
    assert TAKEAWAY in draft(candidate, "skill", read).markdown


def test_a_review_that_finds_nothing_removes_the_guess(memory):
    assert promotion(memory(ADYEN)).candidates
    assert promotion(reviewed(memory(ADYEN), (), unrelated=ADYEN)).candidates == ()


def test_an_unread_note_joins_a_reviewed_pattern_as_a_guess(memory):
    (candidate,) = promotion(reviewed(memory(ADYEN), [day(2), day(6)])).candidates
    assert (candidate.days, candidate.judged_by, [quote.path for quote in candidate.guessed]) == (3, "review", [day(9)])


@pytest.mark.parametrize("unrelated", [(), (day(2),)])
def test_a_dismissal_carries_over(memory, unrelated):
    (guess,) = promotion(memory(ADYEN)).candidates
    read = reviewed(memory(ADYEN), [path for path in ADYEN if path not in unrelated], unrelated=unrelated)
    found = promotion(read, guess.id)
    assert (found.candidates, len(found.dismissed)) == ((), 1)


def test_a_promotion_carries_over(memory):
    (guess,) = promotion(memory(ADYEN)).candidates
    rule = f"## Adyen (2026-03-10)\n\n<!-- recallboard:promoted v1 {guess.id} -->\n\n- Always offer cash.\n"
    (candidate,) = promotion(reviewed(memory({"MEMORY.md": rule}), ADYEN)).candidates
    assert (candidate.id, [(step.path, step.basis) for step in candidate.lineage]) == (
        guess.id,
        [("MEMORY.md", "link")],
    )


def test_a_rule_that_a_reviewer_names_has_its_recurrences(memory):
    plain = memory({**DUTCH, "memory/mistakes.md": "- 2026-03-10: Always reset the controller by hand.\n"})
    found = promotion(reviewed(plain, DUTCH, rules=(plain.by_path["memory/mistakes.md"].entries[0].id,)))
    (record,) = found.rules
    assert (record.returned, record.reviewer, found.suspects) == ([date(2026, 3, 16)], MODEL, ())


@pytest.mark.parametrize(("relation", "days"), [("recurrence", [date(2026, 3, 9)]), ("unrelated", [])])
def test_a_comparison_settles_a_suspect(memory, relation, days):
    rule = "- 2026-03-07: When Adyen is down and card payments fail, always switch to the terminal.\n"
    plain = memory({**ADYEN, "memory/mistakes.md": rule})
    (pair,) = promotion(plain).suspects
    found = promotion(replace(plain, review=Review(comparisons=(Comparison(pair, relation, MODEL),))))
    assert (found.rules[0].returned, found.suspects) == (days, ())


def test_a_reviewers_draft_is_the_draft(memory):
    read = reviewed(memory(DUTCH), DUTCH, takeaway=TAKEAWAY)
    text = '---\nname: reset-gate\ndescription: "Use after a power cut."\n---\n\n1. Reset it.\n'
    read = replace(read, review=replace(read.review, drafts=(ReviewedDraft("p", "skill", text, MODEL),)))
    (candidate,) = promotion(read).candidates
    written = draft(candidate, "skill", read)
    assert (written.name, written.reviewer, written.gaps) == ("reset-gate", MODEL, ())
    assert "1. Reset it." in written.markdown and f"recallboard:promoted v1 {candidate.id}" in written.markdown
