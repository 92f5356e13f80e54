from datetime import date

from support import SOUL, commit, contents, day, git, write

LESSON = "## 10:00 Ramp\n- Lesson: always grease the ramp hinge before the first sailing, because it jams in frost.\n"
PIER, FARES = "- The north pier has two berths for ferries.\n", "- Children under five ride free.\n"


def digest(run, week, agent=None):
    return next(found for found in run.published.digests if (found.week, found.agent) == (week, agent))


def test_a_digest_selects_from_the_notes(analyse):
    decided = "## 09:00 Fares\n- Read the sales figures.\n- Decided to drop the winter surcharge on the island route.\n"
    run = analyse({**SOUL, day(9): LESSON, day(10): decided, day(11): "## Summary\n", day(12): LESSON})
    week = digest(run, "2026-W11")
    (learned,) = week.learned
    assert "grease the ramp hinge" in learned.quote.text
    assert [one.quote.text for one in week.decided] == ["Decided to drop the winter surcharge on the island route."]
    assert [silent.day for silent in week.silent_days] == [11, 13, 14, 15]
    assert week.changes is None
    assert week.notes == digest(run, "2026-W11", "main").notes == tuple(map(day, (9, 10, 12)))


def test_a_week_can_span_the_new_year(analyse):
    run = analyse({**SOUL, "memory/2026-12-29.md": PIER, "memory/2027-01-02.md": FARES}, as_of=date(2027, 1, 2))
    assert [(found.week, len(found.notes)) for found in run.report.digests if not found.agent] == [("2026-W53", 2)]
    assert [review.month for review in run.report.months] == ["2026-12", "2027-01"]


def test_changes_to_long_term_memory_come_from_git(root, analyse):
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": PIER + FARES})
    commit(root, "2026-03-11", {"MEMORY.md": PIER.replace("two", "three") + "- Diesel arrives on Mondays.\n"})
    run = analyse()
    assert [change.kind for change in digest(run, "2026-W10").changes] == ["added", "added"]
    changed, added, removed = digest(run, "2026-W11").changes
    assert (changed.kind, changed.before, added.kind) == ("changed", PIER.strip(), "added")
    assert (removed.kind, removed.text, removed.entry) == ("removed", FARES.strip(), None)


def test_a_large_deletion_and_a_file_going_stale_are_called_out(root, analyse):
    commit(
        root,
        "2026-03-03",
        {**SOUL, "CONTEXT.md": "- Timetable\n", "MEMORY.md": "".join(f"- Buoy {n}\n" for n in range(20))},
    )
    commit(root, "2026-03-10", {"MEMORY.md": "- Buoy 1\n"})
    week = digest(analyse(), "2026-W11")
    assert (week.large_deletions, week.went_stale) == ((("MEMORY.md", 19, 20),), ("CONTEXT.md",))


def test_what_was_ever_private_stays_out_of_history(root, cli):
    commit(
        root,
        "2026-03-03",
        {
            **SOUL,
            "MEMORY.md": "- The gate word is curlew.\n",
            "memory/lessons.md": "---\nprivate: true\n---\n- dunlin\n",
        },
    )
    commit(
        root, "2026-03-11", {"MEMORY.md": "- The gate word is <private>curlew</private>.\n", "memory/lessons.md": None}
    )
    assert cli("build", "-o", "../site").exit_code == 0
    everything = b"".join(contents(root.parent / "site").values())
    assert b"curlew" not in everything
    assert b"dunlin" not in everything


def test_the_trend_is_rebuilt_from_history(root, analyse):
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": "## Lessons\n- Always be careful.\n"})
    commit(root, "2026-03-11", {"MEMORY.md": LESSON.replace("10:00", "2026-03-11")})
    points = [point for point in analyse().report.trend if point.agent is None]
    assert [(point.week, point.gate_pass_rate, point.stale) for point in points] == [
        ("2026-W10", 0, 0),
        ("2026-W11", 1, 0),
        ("2026-W12", 1, 1),
    ]


def test_what_cannot_be_rebuilt_is_a_gap(root, analyse):
    source = commit(root.parent / "source", "2026-03-03", {**SOUL, day(3): PIER, "MEMORY.md": PIER})
    commit(source, "2026-03-18", {day(18): FARES})
    git(root, "clone", "-q", "--depth=1", source.as_uri(), ".")
    assert [point.longterm_tokens is None for point in analyse().report.trend if not point.agent] == [True, True, False]


def test_history_can_be_cut_off(root, analyse):
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": FARES})
    commit(root, "2026-03-05", {day(5): LESSON})
    commit(root, "2026-03-11", {"MEMORY.md": PIER})
    write(root, {"recallboard.toml": "history.since = 2026-03-12"})
    assert "Children" not in repr(analyse().published.digests)
