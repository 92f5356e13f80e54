import os
from datetime import date, datetime

import pytest

from support import SOUL, commit, day, write


def updated(run, path="CONTEXT.md"):
    dated = run.memory.by_path[path].updated
    return dated and (str(dated.day), dated.source)


def entry_days(run, path="MEMORY.md"):
    return [entry.dated and (str(entry.dated.day), entry.dated.source) for entry in run.memory.by_path[path].entries]


@pytest.mark.parametrize(
    "stamp",
    [
        "> Last updated: 2026-03-04 09:00",
        "**Updated**: Wednesday, March 4",
        "Last modified: Wed, Mar 4, 2026",
        "Last updated on Wednesday, 4 March 2026",
        "_更新时间：2026年3月4日_",
        "最終更新: 2026/3/4",
        "<!-- last updated 2026-03-04 -->",
    ],
)
@pytest.mark.parametrize("layout", ["{}\n\n## Now\n- Timetable\n", "## Now\n- Timetable\n\n---\n{}\n"])
def test_a_stamp_dates_the_file_from_its_head_or_foot_but_not_its_entries(analyse, stamp, layout):
    run = analyse({**SOUL, "CONTEXT.md": layout.format(stamp)})
    assert updated(run) == ("2026-03-04", "stamp")
    assert entry_days(run, "CONTEXT.md") == [None]


def test_a_bullet_that_opens_like_a_stamp_stays_an_entry(analyse):
    run = analyse({"MEMORY.md": "- Updated 2026-03-04: the ticket office moved to the south pier.\n- Two ferries.\n"})
    assert entry_days(run) == [("2026-03-04", "stamp"), None]


def test_a_cited_day_does_not_predate_the_heading(analyse):
    run = analyse({"MEMORY.md": "## Ramp (2026-03-04)\n- It jammed before (2026-01-09).\n- Greased (2026-03-08).\n"})
    assert entry_days(run) == [("2026-03-04", "heading"), ("2026-03-08", "text")]


def test_the_days_in_a_skills_body_do_not_date_it(analyse):
    skill = "---\nname: law\ndescription: Ferry law.\n---\n## Port v. Pilot (2018-06-05)\n- The port won.\n"
    document = analyse({**SOUL, "skills/law/SKILL.md": skill}).memory.by_path["skills/law/SKILL.md"]
    assert document.updated is None or document.updated.source == "file time"


def test_no_break_spaces_and_colour_codes_hide_no_words(analyse):
    text = "Last\xa0updated:\xa0March\xa02,\xa02026\n\n- \x1b[31mShipped\x1b[0m the\xa0timetable.\n"
    run = analyse({**SOUL, "CONTEXT.md": text})
    assert updated(run) == ("2026-03-02", "stamp")
    assert run.memory.by_path["CONTEXT.md"].entries[0].plain == "Shipped the timetable."


def test_a_later_day_in_the_text_outranks_a_stamp_left_behind(analyse):
    run = analyse({**SOUL, "CONTEXT.md": "Last updated: 2026-02-01\n\n- Shipped the timetable on 2026-03-17.\n"})
    assert updated(run) == ("2026-03-17", "text")


@pytest.mark.parametrize(
    "plan",
    [
        "- Launch on 2026-04-30.",
        "- Fares are frozen until 2026-03-18.",
        "- [ ] Call the port 2026-03-18",
        "- 3月18日前提交报告",
    ],
)
def test_a_deadline_is_not_an_update(analyse, plan):
    assert updated(analyse({**SOUL, "CONTEXT.md": f"Last updated: 2026-02-01\n\n{plan}\n"})) == ("2026-02-01", "stamp")


@pytest.mark.parametrize("key", ["updated", "lastmod", "updatedAt"])
def test_front_matter_and_file_names_date_a_file(analyse, key):
    run = analyse(
        {**SOUL, "MEMORY.md": f"---\n{key}: 2026-03-09\n---\n- Two ferries.\n", day(3): "- Done on 2026-03-10.\n"}
    )
    assert updated(run, "MEMORY.md") == ("2026-03-09", "front matter")
    assert updated(run, day(3)) == ("2026-03-03", "file name")
    assert entry_days(run) == [None]


def test_an_edit_elsewhere_does_not_renew_an_entry_but_a_review_does(root, analyse):
    old = "- The north pier has two berths.\n\n## Fares (2026-01-02)\n- Children ride free.{}\n"
    old += "\n## Fuel\n- Diesel comes weekly.\n"
    commit(root, "2026-01-05", {**SOUL, "MEMORY.md": old.format("")})
    commit(root, "2026-03-18", {"MEMORY.md": old.format(" Reviewed 2026-03-15.") + "- Tanks hold 900 litres.\n"})
    found = entry_days(analyse())
    assert [found[0], *found[2:]] == [("2026-01-05", "git"), ("2026-01-05", "git"), ("2026-03-18", "git")]
    assert found[1][0] >= "2026-03-15"


def test_a_review_date_renews_an_entry_without_git(analyse):
    run = analyse({"MEMORY.md": "## Fares (2026-01-02)\n- Children ride free. Last reviewed: 2026-03-15\n"})
    (entry,) = run.memory.by_path["MEMORY.md"].entries
    assert (entry.written.day, entry.dated.day, entry.dated.source) == (
        date(2026, 1, 2),
        date(2026, 3, 15),
        "review date",
    )


def test_a_date_that_was_still_ahead_at_its_commit_is_a_plan(root, analyse):
    commit(root, "2026-02-01", {**SOUL, "CONTEXT.md": "## Regatta 2026-03-19\n- Extra sailings.\n"})
    run = analyse()
    assert updated(run) == ("2026-02-01", "git")
    assert entry_days(run, "CONTEXT.md") == [("2026-02-01", "git")]


def test_an_uncommitted_edit_outranks_an_old_stamp(root, analyse):
    commit(root, "2026-02-01", {**SOUL, "CONTEXT.md": "Last updated: 2026-02-01\n\n- Timetable\n"})
    write(root, {"CONTEXT.md": "Last updated: 2026-02-01\n\n- Fares\n"})
    os.utime(root / "CONTEXT.md", (datetime(2026, 3, 19, 12).timestamp(),) * 2)
    assert updated(analyse()) == ("2026-03-19", "file time")


def test_no_date_is_unknown_with_a_remedy(analyse):
    memory = analyse({**SOUL, "CONTEXT.md": "- An invoice from 2026-01-05 is unpaid.\n"}).memory
    document = memory.by_path["CONTEXT.md"]
    assert (document.updated, memory.is_stale(document)) == (None, None)
    assert document.date_gap


@pytest.mark.parametrize(
    ("rest", "expected"), [("- Met on 25/2/2026", "2026-03-05"), ("- Met on 2026-03-02", "2026-03-05")]
)
def test_the_rest_of_the_file_settles_an_ambiguous_date(analyse, rest, expected):
    run = analyse({**SOUL, "CONTEXT.md": f"Updated: 5/3/2026\n\n{rest}\n"})
    assert updated(run) == (expected, "stamp")


def test_an_unsettled_date_is_reported(analyse):
    run = analyse({**SOUL, "CONTEXT.md": "- Timetable\n\nUpdated: 5/3/2026\n"})
    (finding,) = (finding for finding in run.report.findings if finding.rule == "unreadable")
    assert (updated(run), finding.line) == (None, 3)
    assert "2026-05-03 or 2026-03-05" in finding.fix


@pytest.mark.parametrize("addition", ["\n", "<!-- recallboard:ignore stale -->\n"])
def test_a_commit_that_says_nothing_renews_nothing(root, analyse, addition):
    commit(root, "2026-02-01", {**SOUL, "CONTEXT.md": "- Paint the pier\n"})
    commit(root, "2026-03-19", {"CONTEXT.md": "- Paint the pier\n" + addition})
    assert updated(analyse()) == ("2026-02-01", "git")


def test_an_uncommitted_edit_after_the_as_of_date_leaves_the_commits_date(root, analyse):
    commit(root, "2026-03-18", {**SOUL, "CONTEXT.md": "- Paint the pier\n"})
    (root / "CONTEXT.md").write_text("- Paint the pier\n- Oil the ramp\n")
    os.utime(root / "CONTEXT.md", (2e9, 2e9))
    assert updated(analyse()) == ("2026-03-18", "git")
