"""What reads like a lesson and is none, and lessons that do not announce themselves."""

import pytest

from recallboard.model.vocabulary import Gate
from support import day

DAILY = day(3)


def last(entries, text, path=DAILY):
    return entries(text + "\n", path)[-1].assessment


@pytest.mark.parametrize(
    "text",
    [
        "- The ticket renderer needs `--no-sandbox` in a container.",
        "- `ferryctl sync` ignores the proxy setting.",
        "- Mistake: I pushed over her branch. Should have fetched first.",
        "- The kiosk had a clock bug, corrected by enabling NTP.",
        "- 导出命令只支持 `--format csv`。",
        "- 印刷には `--embed-fonts` が必要。",
        "- Don't guess: ask the harbour office.",
        "- When the ramp sticks, open the bypass valve, because otherwise the pump overheats.",
        "## What I would do differently\n- Ask for the berth plan earlier.",
        "## 做错的\n- 发公告前漏掉时刻表的核对",
    ],
)
def test_a_lesson_in_plain_words(entries, text):
    assert last(entries, text).kind == "lesson"


@pytest.mark.parametrize(
    "text",
    [
        "- When Ines is back, ask her for the berth plan.",
        "- The launch still needs `PAYMENT_URL` from Ines.",
        "- Mandatory fare review applied to the spring timetable before noon.",
        "## Open items\n- The spring timetable must go out before Friday.",
        "## Lessons learned\n- Nothing new today.",
        "## Lessons learned\n- The kiosk remains offline for the sixth consecutive day.",
        "## Lessons learned\n- Was the timetable ever printed?",
        "## Machine learning\n- Prefer small batches.",
        "## Audit findings\n- The footer should link to the fares.",
        "## 反思\n- 今日教训：无明显操作错误",
        "## 关键学习\n- 建立了完整的订票流程",
        "- The import is stuck due to a missing column, and the row that we added is still there.",
        "- 欠航の場合に通知を送る機能を導入することを決定。",
    ],
)
def test_a_status_or_a_plan_is_no_lesson(entries, text):
    assert last(entries, text).kind != "lesson"


@pytest.mark.parametrize(
    "text",
    [
        "- The kiosk shows fares, never writes them.",
        "- Retry policy: three times.",
        "- 09:15 Ines is told that the office should open after lunch.",
        "| Lesson | Topic |\n|---|---|\n| L2 | Knots |",
    ],
)
def test_a_kept_description_is_no_lesson(entries, text):
    assert last(entries, text, "MEMORY.md").kind != "lesson"


@pytest.mark.parametrize("text", ["## Improvements\n- Automate the fare export", "## 改进方向\n- 建立票价跟踪表"])
def test_a_proposal_is_a_task(entries, text):
    assert last(entries, text).kind == "task"


@pytest.mark.parametrize(
    "text", ["## What was built\n- Seat map for the night ferry", "## Kiosk complete\n### Screens\n- Footer updated ✅"]
)
def test_a_list_of_finished_work_has_no_conclusion(entries, text):
    assert last(entries, text, "MEMORY.md").outcome(Gate.CONCLUSION) == "fail"


@pytest.mark.parametrize(
    ("headings", "rule", "outcome"),
    [
        ("## 退票规则", "必须认真核对。", "unknown"),
        ("## 退票窗口\n### 核心原则", "必须认真核对。", "pass"),
        ("## 核心原则", "必须认真核对。", "fail"),
        ("## 払戻窓口のルール", "必ず丁寧に確認すること。", "pass"),
        ("## 基本ルール", "必ず丁寧に確認すること。", "fail"),
        ("## Terraform\n### Rules", "Always plan first.", "pass"),
        ("## Rules", "Always plan first.", "fail"),
        ("## 教训", "发送不等于收到。", "pass"),
    ],
)
def test_a_heading_or_an_exception_sets_boundaries(entries, headings, rule, outcome):
    assert last(entries, f"{headings}\n- {rule}", "MEMORY.md").outcome(Gate.BOUNDARIES) == outcome


def test_the_heading_of_a_day_is_nothing_to_search_for(entries):
    text = "## 2026-03-08 周日\n### 教训\n- 一定要认真仔细。"
    assert last(entries, text, "MEMORY.md").outcome(Gate.RETRIEVABLE) == "fail"


def test_a_path_holds_no_version(entries):
    assert last(entries, "- Fares are at /api/v1/fares.", "MEMORY.md").outcome(Gate.TIMELY) == "fail"
