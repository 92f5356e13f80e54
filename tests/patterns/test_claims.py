"""What the queue, Ready to keep and Days clear may claim of notes that nobody has reviewed."""

import pytest

from support import SOUL, day

RULE = "- 2026-03-05: Always purge the CDN cache after a release, because customers see the old page.\n"


@pytest.fixture
def promotion(analyse):
    return lambda files: analyse({**SOUL, **files}).report.promotion


@pytest.mark.parametrize(
    "first, second",
    [
        (
            "- Lesson: never hand-edit /home/marta/harbour/workspace/fares.csv\n",
            "- Lesson: always sign /home/marta/harbour/workspace/permit.pdf\n",
        ),
        ("- 票务同步任务超时。\n", "- 天气抓取超时。\n"),
        ("## Reflection\n- Problems: no new errors.\n", "## Reflection\n- Problems: no real errors.\n"),
        (
            "## Lessons\n- The Tillpoint kiosk rollout is in its second week.\n",
            "## Lessons\n- A quiet week for the rollout of Tillpoint's kiosk.\n",
        ),
    ],
    ids=["folders", "symptom", "all-clear", "remarks"],
)
def test_this_much_in_common_is_no_pattern(promotion, first, second):
    assert promotion({day(2): first, day(9): second}).candidates == ()


@pytest.mark.parametrize("later, is_sure", [(3, False), (9, True)])
def test_a_failure_that_the_next_day_goes_over_is_only_possible(promotion, later, is_sure):
    first = "- The Adyen gateway answered 502 and card payments failed.\n"
    second = "- Card payments aborted at noon: 502 from Adyen.\n"
    assert [one.is_sure for one in promotion({day(2): first, day(later): second}).candidates] == [is_sure]


def test_the_steps_of_one_repair_are_no_rule(promotion):
    (candidate,) = promotion(
        {
            day(2): "## Kiosk\n- Problem: the kiosk printer was offline.\n- Fix: check the kiosk printer's cable.\n",
            day(9): "- The kiosk printer went offline again.\n",
            day(16): "- No receipts: the printer of the kiosk was unreachable.\n",
        }
    ).candidates
    assert (candidate.kind, candidate.next_step) == ("incident", "observation")


@pytest.mark.parametrize(
    "note, is_ready",
    [
        ("- Lesson: when Tillpoint resends a webhook, skip its `event_id`, or receipts go out twice.\n", True),
        ("- 2026-03-09: Never restart Redis while the berth queue is full, or bookings are lost.\n", True),
        ("- Marta must send the Mailchimp draft before May 14, or it expires.\n", False),
        ("## Open items\n- Marta must renew the Tillpoint contract, or the kiosks stop.\n", False),
        ("## Lessons\n- The Mailchimp draft is now past its best window for the Oslo readers.\n", False),
    ],
    ids=["lesson", "stamped", "deadline", "task", "status"],
)
def test_only_a_lasting_rule_is_ready_to_keep(promotion, note, is_ready):
    assert bool(promotion({day(9): note}).ready) is is_ready


@pytest.mark.parametrize(
    "kept, is_tied",
    [(RULE, True), ("## Lessons\n\n- 2026-03-05: CDN cache, old page, release: powered by Fastly.\n", False)],
    ids=["rule", "fact"],
)
def test_days_clear_needs_a_sentence_that_lays_something_down(promotion, kept, is_tied):
    failure = "- Customers got the wrong page again: nobody purged the CDN cache after the release.\n"
    rules = promotion({"MEMORY.md": kept, day(12): failure}).rules
    assert any(rule.recurrences for rule in rules) is is_tied
