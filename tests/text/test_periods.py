from datetime import date

import pytest

from recallboard.text.periods import find_periods, find_relative

NEAR = date(2026, 1, 20)


@pytest.mark.parametrize(
    "written",
    [
        *("2026-02-28", "[[2026-02-28]]", "@February 28, 2026", "5pm on 2026-02-28", "EOD 2026-02-28", "2/28/26"),
        *("17:00 CET on Saturday, 28 Feb", "28.02.26", "28/2/26", "2/28", "Feb 2-28", "February 2026", "2026-02"),
        *("the end of February", "2026年2月底", "2月末"),
    ],
)
def test_each_way_to_write_an_end(written):
    (period,) = find_periods(f"Shut until {written}.")
    assert (period.start, period.last_day(NEAR)) == (len("Shut until "), date(2026, 2, 28))


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Q1 2026", date(2026, 3, 31)),
        ("2026-Q2", date(2026, 6, 30)),
        ("2026-W07", date(2026, 2, 15)),
        ("the end of 2026", date(2026, 12, 31)),
        ("3/4/26", date(2026, 4, 3)),
    ],
)
def test_the_latest_day_that_it_can_mean(text, day):
    assert [period.last_day(None) for period in find_periods(text)] == [day]


@pytest.mark.parametrize(
    "text", ["3/4 of the seats", "31/50.", "10.01.24.7", "2026-13", "2026-W59", "a/2/15/26", "it may"]
)
def test_lookalikes(text):
    assert find_periods(text) == []


def test_a_day_without_a_year_needs_a_day_to_be_near():
    assert find_periods("Feb 3")[0].last_day(None) is None


@pytest.mark.parametrize(
    ("text", "days"),
    [("Due Tomorrow", 1), ("the day after tomorrow", 2), ("in 3 weeks", 21), ("2 days ago", -2), ("下周开会", 14)],
)
def test_relative_dates(text, days):
    assert [(found.last_day(NEAR) - NEAR).days for found in find_relative(text)] == [days]
