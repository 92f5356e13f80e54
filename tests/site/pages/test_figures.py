from datetime import date, timedelta

import pytest

from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.model.workspace import LoadedFile, Startup
from recallboard.site.pages import charts, wording
from recallboard.site.pages.excerpts import excerpt, prose
from recallboard.site.pages.trends import Series
from recallboard.text.counting import percent
from support import TODAY


def weekly(*values):
    return [(date(2026, 1, 4) + timedelta(weeks=week), value) for week, value in enumerate(values)]


def test_an_unknown_week_is_a_gap():
    runs = charts.runs(weekly(0, 50, None, 100, 100), 0, 100)
    assert [[(point.x, point.y) for point in run] for run in runs] == [[(0, 100), (25, 50)], [(75, 0), (100, 0)]]


def test_a_change_is_measured_over_four_weeks_and_judged_by_what_is_better():
    falling = weekly(99, None, 9, 8, 7, 6)
    assert Series("", falling, "", -1).change == (-3, date(2026, 1, 18))
    assert [Series("", falling, "", better).tone for better in (-1, 0, 1)] == ["good", "none", "error"]
    assert Series("", weekly(5, None), "", 1).change is None


def test_the_calendar_tells_silence_from_skeletons_and_stops_at_the_as_of_date():
    weeks = charts.calendar({date(2026, 3, 16): 4, date(2026, 3, 17): 0, date(2020, 1, 1): 1}, TODAY)
    assert len(weeks) == 53
    assert [entries for _, entries, _ in weeks[-1].days] == [4, 0, None, None, None]


def test_the_cut_part_of_a_bar_is_as_long_as_what_does_not_load():
    file = LoadedFile("MEMORY.md", size=1000, loaded=800, limit=800, tokens=200, cut=((61, 80),), lines=100)
    asked_for = LoadedFile("CONTEXT.md", size=9000, loaded=9000, limit=None, tokens=1, on_request=True)
    assert charts.cut_spans(file, 1000) == [charts.Span(60, 20)]
    whole = charts.budget(Startup("main", "", "characters", 2000, (file, asked_for)))
    assert (whole.cut_span, whole.limit_x) == (charts.Span(40, 10), 100)


@pytest.mark.parametrize(("share", "shown"), [(0, "0%"), (0.001, "1%"), (0.999, "99%"), (1, "100%"), (None, "unknown")])
def test_a_share_is_never_rounded_to_all_or_nothing(share, shown):
    assert percent(share) == shown


@pytest.mark.parametrize(("value", "shown"), [(999, "999"), (1240, "1.2k"), (9990, "10k"), (999_900, "1.0M")])
def test_large_numbers_are_shortened(value, shown):
    assert wording.compact(value) == shown


def test_every_rule_has_a_title():
    assert [rule for rule in DEFAULT_SEVERITY if wording.rule_title(rule) == rule] == []


def test_a_message_has_code_and_no_other_markup():
    assert prose("Run `a <b>` on *<i>*") == "Run <code>a &lt;b&gt;</code> on *&lt;i&gt;*"


def test_a_long_excerpt_shows_that_it_was_cut():
    assert "…" not in excerpt("- one\n- two")
    assert excerpt("| Pier 2 | **closed** |").strip() == "<p>Pier 2 · <strong>closed</strong></p>"
    assert excerpt("- line\n" * 50, lines=3).count("<li>") == 3
    assert "…" in excerpt("- line\n" * 50, lines=3)
