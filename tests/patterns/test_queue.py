"""What the queue claims without a review: one cause once, open apart from over, and evidence that only grows."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from recallboard.config import Settings
from recallboard.patterns import find_promotion
from recallboard.patterns.drafts import draft
from recallboard.patterns.ready import HANDFUL
from recallboard.pipeline import Run
from support import PROJECT, SOUL, TODAY, commit, day

WORDINGS = (
    "## Morning poll\n- The tide feed answered 503, so the timetable went out without tides.",
    "- Could not fetch the heights: the tide feed is unavailable.",
    "## Import\n- Tide import failed with a 503 from the feed. Skipped it.",
    "- The tide feed was down again at dawn; Mara typed the times in by hand.",
    "## Bulletin\n- No tides in the bulletin, because the feed refused the connection with 503.",
    "- Tried the tide feed three times and got 503 each time, and gave up.",
)
SHOP = {
    day(2): "## Shop down\n- Restarted haproxy with a typo in the configuration, and the shop was down for an hour.\n",
    day(9): "- The shop went down again: a typo in the haproxy configuration made the restart fail.\n",
}
RULE = "Always run `haproxy -c` before restarting haproxy, because a typo in the configuration takes the shop down.\n"


def outage(first):
    return {day(first + number): text + "\n" for number, text in enumerate(WORDINGS)}


def rules(report, name):
    return [finding for finding in report.findings if finding.rule == name]


def test_a_long_outage_is_one_open_candidate_and_unresolved(analyse):
    report = analyse({**SOUL, **outage(13)}).report
    (candidate,) = report.promotion.candidates
    assert (candidate.days, candidate.is_open, candidate.is_sure, candidate.takeaway) == (6, True, True, None)
    assert "fix it" in candidate.advice and candidate.next_step != "skill"
    assert [(finding.path, finding.judged_by) for finding in rules(report, "unresolved")] == [(day(18), "words")]


@pytest.mark.parametrize(
    "files", [outage(2), {**outage(13), day(19): "- Fixed the tide feed import: the feed had a new address.\n"}]
)
def test_an_outage_that_is_old_or_repaired_is_over(analyse, files):
    report = analyse({**SOUL, **files}).report
    assert [candidate.is_open for candidate in report.promotion.candidates] == [False]
    assert not rules(report, "unresolved")


@pytest.mark.parametrize(
    ("fix", "mended_days", "is_open"),
    [("Fix: moved the import to the mirror.", 1, False), ("Fix: still pending.", 1, True), ("Fix: retried.", 3, True)],
    ids=["made", "wanted", "stopgap"],
)
def test_a_fix_in_the_last_failures_own_note_ends_it(analyse, fix, mended_days, is_open):
    notes = [WORDINGS[0], "## Heights\n- Could not fetch the heights: the tide feed is unavailable.", WORDINGS[2]]
    files = {day(12 + 3 * n): text + f"\n- {fix}\n" * (n >= 3 - mended_days) for n, text in enumerate(notes)}
    assert [one.is_open for one in analyse({**SOUL, **files}).report.promotion.candidates] == [is_open]


def test_a_guessed_skill_needs_a_rule_that_serves_three_days(analyse):
    files = {**SHOP, day(9): SHOP[day(9)] + f"- Lesson: {RULE}"}
    stray = "- The restart failed again and the storefront was down for an hour.\n"
    same = "- A typo in the haproxy configuration took the shop down once more.\n"
    for third, step in ((stray, "observation"), (same, "skill")):
        (candidate,) = analyse({**SOUL, **files, day(16): third}).report.promotion.candidates
        assert (candidate.days, candidate.next_step) == (3, step)


def test_a_title_does_not_end_in_what_introduces_a_list(analyse):
    files = {
        day(2): "## Quota\n**Issue:** The tide feed hit its usage limit, causing:\n- Empty bulletins\n- Late ferries\n",
        day(9): "## Dawn\n- Problem: usage limit again, tide feed. Bulletins empty, ferries late.\n",
    }
    (candidate,) = analyse({**SOUL, **files}).report.promotion.candidates
    assert candidate.title == "The tide feed hit its usage limit"


def test_three_faults_in_one_tool_are_not_one(analyse):
    faults = ("the disk was full", "permission denied on the bucket", "the upload timed out")
    files = {day(2 + 4 * n): f"## Restic\n- The nightly restic backup failed: {x}.\n" for n, x in enumerate(faults)}
    assert analyse({**SOUL, **files}).report.promotion.candidates == ()


def test_later_notes_only_add_evidence():
    settings = Settings(as_of=TODAY)
    memory = Run([PROJECT / "examples" / "team"], settings, history=False).memory
    known = {}
    for back in range(54, -1, -3):
        found = find_promotion(replace(memory, as_of=TODAY - timedelta(back)), settings).candidates
        now = {candidate.id: (set(candidate.timeline), candidate.is_sure) for candidate in found}
        assert all(days <= now[name][0] and sure <= now[name][1] for name, (days, sure) in known.items())
        known = now
    assert len(known) > 5


def test_released_ids_stay(analyse):
    ids = {one.id for one in Run([PROJECT / "examples" / "team"], Settings(as_of=TODAY)).report.promotion.candidates}
    assert {"c34efd71511d", "f8f3cc9012a7", "e8bb4ad6149d", "ee1798b82514", "2007cd4ec410"} <= ids


@pytest.mark.parametrize(("to", "path"), [("skill", "skills/{}/SKILL.md"), ("longterm", "MEMORY.md")])
def test_an_outline_counts_only_once_it_has_a_rule(analyse, to, path):
    run = analyse({**SOUL, **outage(13)})
    written = draft(run.report.promotion.candidates[0], to, run.memory)
    path = path.format(written.name)
    report = analyse({path: written.markdown}).report
    (candidate,) = report.promotion.candidates
    assert written.is_outline
    assert (candidate.covered_by, candidate.takeaway, candidate.lineage) == (None, None, ())
    assert [finding.path for finding in rules(report, "unfinished-draft")] == [path]
    assert rules(report, "unresolved") and not report.promotion.funnels[0].total.kept

    rule = "When the tide feed answers 503, use the harbour mirror."
    report = analyse({path: written.markdown.replace("*[Gap: the notes state no rule yet.]*", rule)}).report
    assert [(step.path, step.day) for step in report.promotion.candidates[0].lineage] == [(path, TODAY)]
    assert not rules(report, "unfinished-draft") and not rules(report, "unresolved")


@pytest.mark.parametrize(
    "note",
    [
        "Ran `haproxy -c` before restarting haproxy; it failed on a typo in the configuration, which I corrected.",
        "Thanks to `haproxy -c`, a typo in the haproxy configuration never took the shop down.",
        "The check caught a typo in the haproxy configuration, so the shop did not go down.",
        "Lesson: run `haproxy -c` before a restart of haproxy, or a typo in the configuration means the shop is down.",
    ],
)
def test_a_rule_that_worked_is_no_repeat(analyse, note):
    report = analyse({**SOUL, **SHOP, "memory/mistakes.md": f"- 2026-03-10: {RULE}", day(15): f"- {note}\n"}).report
    (record,) = report.promotion.rules
    assert (record.recurrences, record.days_clear) == ((), 10)
    assert record.sentence.text.endswith(RULE.strip())


def test_days_are_counted_only_where_a_failure_is_tied_to_the_rule(analyse):
    promotion = analyse({**SOUL, "memory/mistakes.md": f"- 2026-03-10: {RULE}"}).report.promotion
    assert ([record.days_clear for record in promotion.rules], promotion.tied_rules) == ([None], [])


def test_the_queue_and_the_record_agree_on_a_return(analyse):
    promotion = analyse({**SOUL, **SHOP, "memory/mistakes.md": f"- 2026-03-03: {RULE}"}).report.promotion
    assert list(promotion.candidates[0].returned) == promotion.rules[0].returned == [date(2026, 3, 9)]


def test_a_rule_dates_from_its_line_through_rewording_and_moves(root, analyse):
    heading = "## Proxy (2026-02-04)\n"
    commit(root, "2026-02-04", {**SOUL, "MEMORY.md": heading + "- It listens on port 8443.\n"})
    commit(root, "2026-03-05", {"MEMORY.md": f"{heading}- {RULE}"})
    commit(root, "2026-03-12", {"MEMORY.md": f"{heading}- {RULE.replace('takes the shop down', 'stops the shop')}"})
    commit(root, "2026-03-14", {"MEMORY.md": "# Memory\n", "memory/mistakes.md": f"- {RULE}"})
    (record,) = analyse(SHOP).report.promotion.rules
    assert (record.written, record.returned) == (date(2026, 3, 5), [date(2026, 3, 9)])


def test_a_cited_day_does_not_date_a_rule(analyse):
    entry = f"## Proxy (2026-03-10)\n- {RULE.strip()} Source: [2026-03-02]({day(2)}#L2).\n"
    (record,) = analyse({**SOUL, **SHOP, "MEMORY.md": entry}).report.promotion.rules
    assert (record.written, record.recurrences) == (date(2026, 3, 10), ())


LESSONS = [
    f"- Lesson: when {occasion}, always run `{command}` first, because {reason}.\n"
    for occasion, command, reason in (
        ("restoring Postgres", "pg_verifybackup", "archives rot"),
        ("publishing to npm", "attw --pack", "typings drift"),
        ("resizing Ceph pools", "rados df", "placement groups stall"),
        ("signing Android bundles", "zipalign", "Play rejects them"),
        ("merging Terraform modules", "tflint", "providers vary"),
        ("printing ZPL stickers", "labelary", "barcodes shrink"),
        ("rotating Kafka brokers", "kcat -L", "partitions lag"),
    )
]


def test_ready_to_keep_is_a_handful_that_no_lessons_file_holds(analyse):
    files = {day(2 + number): lesson for number, lesson in enumerate(LESSONS)}
    run = analyse({**SOUL, **files, "memory/lessons.md": "---\nprivate: true\n---\n" + LESSONS[-1]})
    ready = [run.memory.entry_by_id[entry].path for entry in run.report.promotion.ready]
    assert len(ready) == HANDFUL and day(8) not in ready


ONE = "- When pytest fails on a missing column, run `alembic upgrade head` first, because the test database is old.\n"
OTHER = "- A missing column in pytest means an unmigrated test database: always run `alembic upgrade head`.\n"


def held(desk, pier):
    files = {
        "desk/SOUL.md": "You sell.\n",
        "pier/SOUL.md": "You moor.\n",
        "desk/MEMORY.md": desk,
        "pier/MEMORY.md": pier,
    }
    return {f"agents/{path}": text for path, text in files.items()}


def test_a_lesson_held_apart_is_a_candidate_until_the_instructions_have_it(analyse):
    run = analyse(held(ONE, OTHER))
    (candidate,) = run.report.promotion.candidates
    assert (candidate.agents, candidate.timeline, candidate.next_step) == (("desk", "pier"), (), "instructions")
    shared = draft(candidate, "instructions", run.memory).markdown
    assert analyse({"agents/desk/AGENTS.md": shared}).report.promotion.candidates[0].next_step == "none"


@pytest.mark.parametrize(
    "other", [ONE, ONE.replace(".\n", " at night.\n"), "- When pytest hangs, always run it with `--timeout 60`.\n"]
)
def test_a_copy_or_another_lesson_is_not_held_apart(analyse, other):
    assert analyse(held(ONE, other)).report.promotion.candidates == ()
