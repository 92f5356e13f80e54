"""From notes to observation, rule and skill, and whether the rule held."""

from datetime import date

import pytest

from recallboard.patterns import lesson_candidate
from recallboard.patterns.drafts import draft
from support import SOUL, commit, day

FIRST = "## Old fares shown\n- The release failed to show new fares, because the CDN cache held the old page.\n"
SECOND = (
    "## Banner missing\n- The CDN cache served a stale page after the release.\n"
    "- Lesson: when a release changes a page, purge the CDN cache first, or customers see the old one.\n"
)
THIRD = "- Customers got the wrong timetable page again: nobody purged the CDN cache after the release.\n"
TWICE = {**SOUL, day(2): FIRST, day(9): SECOND}
RULE = "- 2026-03-10: Always purge the CDN cache after a release, because customers see the old page.\n"
SKILL = "---\nname: {0}\ndescription: {1}\n---\n\n{2}\n"
PURGE = {
    "skills/purge/SKILL.md": SKILL.format(
        "purge", "Use when customers see an old page after a release.", "Always purge the CDN cache."
    )
}
OUTAGE = {
    day(4): "- Adyen answered 502 and card payments failed.\n",
    day(11): "- Card payments aborted: Adyen was unreachable.\n",
}
SINGLE = "- Lesson: when restarting the berth scheduler, drain the Redis queue first, or bookings are lost.\n"
TEAM = {"agents/desk/SOUL.md": "You sell.\n", "agents/pier/SOUL.md": "You moor.\n"}
PLACES = {"observation": "memory/observations.md", "longterm": "MEMORY.md"}


@pytest.fixture
def promotion(analyse):
    return lambda files, **options: analyse(files, **options).report.promotion


def promote(run, candidate, to):
    written = draft(candidate, to, run.memory)
    return {PLACES.get(to, f"skills/{written.name}/SKILL.md"): written.markdown}


def test_two_days_make_an_observation_and_three_a_skill(promotion):
    assert promotion(TWICE).candidates[0].next_step == "observation"
    (candidate,) = promotion({day(16): THIRD}).candidates
    assert candidate.next_step == "skill"
    assert "purge the CDN cache first" in candidate.takeaway.text


def test_an_incident_is_not_offered_as_a_skill(promotion):
    (candidate,) = promotion({**SOUL, **OUTAGE, day(18): "- No card payments at noon, Adyen gave 503.\n"}).candidates
    assert (candidate.days, candidate.next_step, candidate.takeaway) == (3, "observation", None)


def test_each_promotion_shows_as_a_link_and_keeps_the_id(analyse):
    run = analyse(TWICE)
    (first,) = run.report.promotion.candidates
    for to in ("observation", "longterm", "skill"):
        run = analyse(promote(run, run.report.promotion.candidates[0], to))
    (last,) = run.report.promotion.candidates
    assert [(step.stage, step.basis) for step in last.lineage] == [
        (s, "link") for s in ("observation", "rule", "skill")
    ]
    assert (last.id, last.covered_by, last.next_step) == (first.id, run.memory.skills[0].path, "none")
    assert run.report.promotion.funnels[0].days_to_promotion == 18
    assert {source.quote.path for source in run.report.promotion.skill_sources if source.archivable} == {
        *PLACES.values()
    }
    unwanted = ("skill-", "broken-link", "front-matter", "repeated-mistake", "unfilled-template", "junk-promoted")
    assert not [finding.rule for finding in run.report.findings if finding.rule.startswith(unwanted)]


def test_a_link_written_by_a_person_is_lineage(promotion):
    (candidate,) = promotion({**TWICE, "MEMORY.md": f"- Mind the edge, see [this]({day(9)}#L2).\n"}).candidates
    assert [(step.path, step.basis) for step in candidate.lineage] == [("MEMORY.md", "link")]


def test_a_link_to_another_part_of_the_note_is_not(promotion):
    assert (
        promotion({**TWICE, "MEMORY.md": f"- The caterer is in [this note]({day(9)}).\n"}).candidates[0].lineage == ()
    )


def test_lineage_by_content_and_covered_patterns_rank_last(promotion):
    found = promotion({**TWICE, day(16): THIRD, **OUTAGE, **PURGE, "MEMORY.md": RULE + "- The pier closes at six.\n"})
    open_one, covered = found.candidates
    assert (open_one.covered_by, covered.covered_by) == (None, "skills/purge/SKILL.md")
    assert [(step.stage, step.basis) for step in covered.lineage] == [("rule", "content"), ("skill", "content")]
    assert [(s.quote.path, s.quote.start) for s in found.skill_sources if s.archivable] == [("MEMORY.md", 1)]


def test_a_skill_for_the_tool_does_not_cover_its_fault(promotion):
    skill = SKILL.format("adyen", "Take card payments with Adyen.", "1. Create a session.\n2. Capture the amount.")
    assert promotion({**SOUL, **OUTAGE, "skills/adyen/SKILL.md": skill}).candidates[0].covered_by is None


def test_an_entry_that_says_more_than_the_skill_is_not_archivable(promotion):
    longer = RULE.strip() + " The Oslo mirror needs a separate ticket to Fastly support.\n"
    assert not any(source.archivable for source in promotion({**SOUL, **PURGE, "MEMORY.md": longer}).skill_sources)


def test_a_single_lesson_is_ready_until_it_is_kept(analyse):
    run = analyse({**TWICE, day(5): SINGLE + "- Lesson: always be careful.\n"})
    (ready,) = run.report.promotion.ready
    assert (run.memory.entry_by_id[ready].path, run.memory.entry_by_id[ready].start) == (day(5), 1)
    found = analyse(promote(run, lesson_candidate(ready, run.memory), "skill")).report.promotion
    assert found.ready == ()
    assert [(source.entry, source.basis) for source in found.skill_sources] == [(ready, "link")]
    assert lesson_candidate("no-such-id", run.memory) is None


def test_a_lesson_kept_in_other_words_is_not_ready(promotion):
    kept = "- Drain the Redis queue before the berth scheduler restarts.\n"
    assert promotion({**SOUL, day(5): SINGLE, "MEMORY.md": kept}).ready == ()


def test_a_failure_after_its_rule_is_a_recurrence(analyse):
    report = analyse({**TWICE, "memory/mistakes.md": RULE, day(16): THIRD}).report
    (rule,) = report.promotion.rules
    assert ([quote.path for quote in rule.recurrences], rule.days_clear) == ([day(16)], 4)
    assert "repeated-mistake" in {finding.rule for finding in report.findings}


@pytest.mark.parametrize(
    "later",
    [
        "- Purged the CDN cache after the release, and customers see the new page.\n",
        "- Lesson: always purge the CDN cache after a release, or customers see the wrong page.\n",
        "- The release failed on a full disk.\n",
        "## Weekly review\n" + THIRD,
        "- [ ] Find out why the CDN cache purge failed after the release\n",
    ],
)
def test_keeping_or_retelling_a_rule_is_no_recurrence(promotion, later):
    (rule,) = promotion({**TWICE, "memory/mistakes.md": RULE, day(16): later}).rules
    assert (rule.written, rule.recurrences, rule.days_clear) == (date(2026, 3, 10), (), 10)


@pytest.mark.parametrize(
    ("rule", "note", "returned"),
    [
        ("Never send invoices without checking the VAT number.", "Sent the wrong VAT number on an invoice.", True),
        ("Rotate the build host's logs, or its disk fills.", "The disk on the build host was full of logs.", True),
        ("Rotate the build host's logs, or its disk fills.", "Rotated the host's logs to avoid a full disk.", False),
        (
            "Pin the Node version in CI, or builds break when the image updates.",
            "The CI build broke because the image moved to a new Node version; it was not pinned.",
            True,
        ),
        ("Never force-push to main: it erases commits.", "Pushed to main; the pipeline failed on lint.", False),
        ("修改 nginx 配置后必须先运行 nginx -t，否则服务会中断。", "改完 nginx 配置直接重载，服务中断了。", True),
        (
            "デプロイの前に必ずマイグレーションを実行する。",
            "マイグレーションをせずにデプロイし、ワーカーが落ちた。",
            True,
        ),
    ],
)
def test_rules_broken_in_other_words(promotion, rule, note, returned):
    (record,) = promotion({**SOUL, "memory/mistakes.md": f"- 2026-03-01: {rule}\n", day(12): f"- {note}\n"}).rules
    assert bool(record.recurrences) is returned


def test_a_rule_without_a_date_has_no_recurrences(promotion):
    (rule,) = promotion({**SOUL, "memory/mistakes.md": RULE.replace("2026-03-10: ", ""), day(16): THIRD}).rules
    assert (rule.written, rule.recurrences, rule.days_clear) == (None, (), None)


def test_a_failure_after_its_skill_is_a_recurrence(root, promotion):
    commit(root, "2026-03-01", SOUL)
    commit(root, "2026-03-10", PURGE)
    (rule,) = promotion({**TWICE, day(16): THIRD}).rules
    assert (rule.entry, [quote.path for quote in rule.recurrences]) == (None, [day(16)])


@pytest.mark.parametrize("learned", [{"agents/desk/memory/mistakes.md": RULE}, {f"agents/desk/{day(9)}": SECOND}])
def test_what_one_agent_knows_and_another_gets_wrong(promotion, learned):
    found = promotion({**TEAM, **learned, f"agents/pier/{day(16)}": THIRD})
    (transfer,) = found.transfers
    assert (transfer.teacher, transfer.learner, transfer.lesson.path) == ("desk", "pier", *learned)
    assert not any(rule.recurrences for rule in found.rules)


def test_the_funnel_counts_each_stage_by_week(promotion):
    team, agent = promotion({**TWICE, **PURGE, "MEMORY.md": RULE + "- The pier closes at six.\n"}).funnels
    assert (team.agent, team.total) == (None, agent.total)
    assert (team.total.notes, team.total.patterns, team.total.kept, team.total.skills) == (2, 1, 1, 1)
    assert [(week, counts.notes, counts.patterns) for week, counts in team.weekly] == [
        ("2026-W10", 1, 0),
        ("2026-W11", 1, 1),
    ]
    assert team.days_to_promotion == 8


RECALLED = '{{"version": 1, "date": "{}", "results": [{{"path": "MEMORY.md", "start": 1, "end": 1}}]}}\n'
LOG = ".recallboard/recalls.jsonl"


@pytest.mark.parametrize(
    ("files", "name", "shown"),
    [
        ({}, "recording-everything", None),
        ({day(n): f"- Packed crate {n}.\n" for n in range(1, 16)}, "recording-everything", True),
        (
            {"MEMORY.md": RULE, **{day(n): f"- Packed crate {n}.\n" for n in range(1, 16)}},
            "recording-everything",
            False,
        ),
        (TWICE, "never-acting", None),
        ({**TWICE, day(16): THIRD}, "never-acting", True),
        ({**TWICE, day(16): THIRD, "MEMORY.md": RULE.replace("03-10", "03-17")}, "never-acting", False),
        ({"MEMORY.md": RULE}, "never-retrieving", None),
        ({"MEMORY.md": RULE, LOG: RECALLED.format("2026-01-05")}, "never-retrieving", True),
        ({"MEMORY.md": RULE, LOG: RECALLED.format("2026-03-15")}, "never-retrieving", False),
        ({"MEMORY.md": RULE}, "never-deleting", None),
        ({"MEMORY.md": "".join(f"- 2025-06-01: Berth {n} is free.\n" for n in range(12))}, "never-deleting", True),
        ({"MEMORY.md": "".join(f"- 2026-03-01: Berth {n} is free.\n" for n in range(12))}, "never-deleting", False),
    ],
)
def test_the_four_ways_to_fail(promotion, files, name, shown):
    modes = {mode.name: mode.shown for mode in promotion({**SOUL, **files}).funnels[1].failure_modes}
    assert modes[name] is shown


@pytest.mark.parametrize(("recalled_on", "shown"), [("2026-03-15", "1 skill used"), ("2026-01-05", "0 skills used")])
def test_a_recalled_skill_counts_as_used(promotion, recalled_on, shown):
    path = "skills/mooring/SKILL.md"
    skill = "---\nname: mooring\ndescription: Use when a ferry docks.\n---\nTie the bow first.\n"
    log = RECALLED.format(recalled_on).replace("MEMORY.md", path) * 2
    modes = {mode.name: mode for mode in promotion({**SOUL, path: skill, LOG: log}).funnels[1].failure_modes}
    assert shown in modes["never-retrieving"].reason
