import pytest

from recallboard.analyze.lessons import rule_sentences
from support import day


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "We deployed at noon. It was a long day. Never deploy before migrating, because the workers crash.",
            ("Never deploy before migrating, because the workers crash.",),
        ),
        (
            "Ines called at nine. The kiosk froze because its disk was full. We talked. Always rotate the logs.",
            ("The kiosk froze because its disk was full.", "Always rotate the logs."),
        ),
        ("The export ran late. Check the quota before a batch.", ("Check the quota before a batch.",)),
        ("中午上线了。大家等了很久。上线前必须先迁移，否则服务会崩溃。", ("上线前必须先迁移，否则服务会崩溃。",)),
        ("昼に公開した。必ず先に移行する。さもないと落ちる。", ("必ず先に移行する。", "さもないと落ちる。")),
        ("The kiosk froze because its disk was full. It was never noticed. We rebooted it.", ()),
    ],
)
def test_rule_sentences(entries, text, expected):
    assert rule_sentences(entries(f"- {text}\n", "memory/lessons.md")[0]) == expected


def test_a_wrapped_rule_stays_whole(entries):
    text = "We lost a day.\nNever restart the booking service while the morning ferry is still\nloading its cars.\n"
    (rule,) = rule_sentences(entries(text, "memory/lessons.md")[0])
    assert rule == "Never restart the booking service while the morning ferry is still loading its cars."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Blank tickets\n- Problem: no text.\n- Fix: embed the font.\n- Lesson: print a proof.", "print a proof."),
        ("## Blank tickets\n- Problem: no text.\n- Fix: embed the font.", "no text. Fix: embed the font."),
        (
            "- The kiosk froze at nine. Never fill the kiosk disk when printing.",
            "Never fill the kiosk disk when printing.",
        ),
        (
            "- The kiosk froze. Never fill its disk when printing.",
            "The kiosk froze. Never fill its disk when printing.",
        ),
        ("- Sunny. The banner broke. Ines called. Fixed by trimming it.", "The banner broke. Fixed by trimming it."),
        ("## Lessons\n- Never do this at night.", "Never do this at night."),
        ("- 横幅显示错误。缩短文字后解决。", "横幅显示错误。 缩短文字后解决。"),
    ],
)
def test_the_takeaway(entries, text, expected):
    assert entries(text + "\n", day(3))[0].assessment.takeaway == expected


@pytest.mark.parametrize(
    ("text", "elements"),
    [
        ("- Printed the fares.", {"time"}),
        ("- The kiosk crashed.", {"time", "context"}),
        ("- 自助机崩溃，已修复。", {"time", "context", "conclusion"}),
        (
            "## 09:00 Kiosk\n- Context: it froze\n- Result: a full disk\n- Next step: rotate logs",
            {"time", "context", "conclusion", "next-step"},
        ),
    ],
)
def test_the_four_elements(entries, text, elements):
    assert entries(text + "\n", day(3))[0].assessment.elements == elements


def test_the_three_tier_fields(entries):
    text = "## Kiosk\n- Project: pier\n- Conclusion: works\n- File changes: a.py\n- Lessons: pin it\n- Tags: #kiosk\n"
    (full,), (bare,) = entries(text, day(3)), entries("- Printed the fares.\n", day(4))
    assert full.assessment.tier_fields == {"project", "conclusion", "file-changes", "lessons", "hashtags"}
    assert bare.assessment.tier_fields == set()
