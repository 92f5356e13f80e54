from datetime import date

import pytest

from recallboard.text.dates import date_in_name, find_dates
from recallboard.text.weeks import sunday_before, week_days, week_of
from support import TODAY


def days(text, **options):
    return [mention.resolve(TODAY, **options) for mention in find_dates(text)]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-05", "2026-03-05T09:30:00Z", "2026/3/5", "2026.03.05", "20260305", "05.03.2026", "LRN-20260305-001"),
        *("Mar 5", "March 5th, 2026", "MAR 5 2026", "5 Mar 2026", "the 5th of March", "5-Mar-2026", "on Mar. 5, at 9"),
        *("2026年3月5日", "于3月5日完成", "2026 年 3 月 5 号", "２０２６年３月５日", "已在2026-03-05修复"),
    ],
)
def test_each_spelling_gives_the_day(text):
    assert days(text) == [date(2026, 3, 5)]


@pytest.mark.parametrize(
    "text",
    [
        "2026-02-30",
        "v2026.3.5",
        "a20260305",
        "120260305",
        "we may 5x it",
        "it may 5 times",
        "March 2026",
        "May 12:30",
        "10.1.2.2026",
    ],
)
def test_lookalikes_are_no_dates(text):
    assert days(text) == []


def test_a_missing_year_is_the_nearest_one():
    assert days("Dec 28 and Apr 2") == [date(2025, 12, 28), date(2026, 4, 2)]
    assert days("Apr 2", ahead=0) == [date(2025, 4, 2)]


def test_a_range_keeps_each_day_with_its_month():
    assert days("Feb 2-Mar 13, 2026") == [date(2026, 2, 2), date(2026, 3, 13)]
    assert days("2 Feb 13 Mar") == [date(2026, 2, 2), date(2026, 3, 13)]


def test_an_ambiguous_date_needs_the_writers_habit():
    assert days("5/3/2026") == [None]
    assert days("5/3/2026", day_first=True) == [date(2026, 3, 5)]
    assert days("25/3/2026, 3/25/2026, 3/3/2026") == [date(2026, 3, 25), date(2026, 3, 25), date(2026, 3, 3)]


@pytest.mark.parametrize(
    "path",
    [
        "2026-03-05-0930.md",
        "log_2026_03_05.md",
        "sync-20260305-101500.md",
        "2026/03/05.md",
        "2026-03/05.md",
        "日志2026年3月5日.md",
    ],
)
def test_a_file_name_gives_its_day(path):
    assert date_in_name(f"memory/{path}") == date(2026, 3, 5)


@pytest.mark.parametrize("path", ["2026-03.md", "2026-W10.md", "2026-13-45.md", "2026-03-05/plan.md", "may-5.md"])
def test_other_names_give_none(path):
    assert date_in_name(f"memory/{path}") is None


def test_weeks_follow_iso_over_the_new_year():
    assert week_of(date(2027, 1, 1)) == "2026-W53"
    assert week_days("2026-W53") == (date(2026, 12, 28), date(2027, 1, 3))
    assert sunday_before(date(2027, 1, 3)) == date(2026, 12, 27)
