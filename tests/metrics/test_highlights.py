"""What a digest may quote as learned or decided."""

import pytest

from support import SOUL, day


@pytest.fixture
def week(analyse):
    return lambda note: analyse({**SOUL, day(10): note}).report.digests[-1]


@pytest.mark.parametrize(
    "note, is_quoted",
    [
        ("## Lessons\n- Tillpoint resends unanswered webhooks.\n", True),
        ("## Kiosk\n- Problem: long receipts jammed the printer.\n- Fix: shortened the footer to two lines.\n", True),
        ("## Lessons\n- 30-day mark without Marta in the main channel.\n", False),
        ("## Lessons\n- The July 25 outage caused a gap in the logs but no lasting damage.\n", False),
        ("- Note: Marta is to rule on it (option A: grant access; option B: keep it closed once more).\n", False),
        ("- 教训：备份任务的报错仍未处理，连续第 5 天。\n", False),
        (
            "## 17:00 — Kiosk branch — Review #3\n\nThe bot posted a third review. One comment, marked Critical:\n\n"
            "**Version drift** (`kiosk.json`)\n- Most packages use `zod 4`, but the kiosk still uses `3`\n"
            "- The bot asks to align the kiosk before merge\n\nThis is a consistency issue.\n",
            False,
        ),
    ],
    ids=["statement", "cure", "count", "report", "aside", "status", "step"],
)
def test_learned_holds_what_teaches(week, note, is_quoted):
    assert bool(week(note).learned) is is_quoted


def test_a_bare_order_is_quoted_with_its_trouble(week):
    lesson = "The tide feed's old address fails with 410. Use `tides/v2/` instead."
    assert [one.quote.text for one in week(f"## Lessons\n- {lesson}\n").learned] == [lesson.replace("`", "")]


@pytest.mark.parametrize(
    "above, is_quoted",
    [("## Key decisions", True), ("## Talks & decisions", False), ("**Findings/Decisions:**", False)],
)
def test_a_heading_over_several_things_makes_no_decision(week, above, is_quoted):
    assert bool(week(f"{above}\n- The night ferry leaves from pier two.\n").decided) is is_quoted
