from datetime import timedelta
from itertools import pairwise

import pytest

from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.rules.harm import PARTS
from support import SOUL, TODAY, day, fake

GOOD = "- When the fare import fails on a BOM, read the CSV as `utf-8-sig`, because Excel adds one (2026-03-18).\n"
NOTES = {day(18): "- Greased the ramp hinges.\n", day(19): "- Sent the timetable to the printer.\n"}
HEALTHY = SOUL | NOTES | {"MEMORY.md": f"Last updated: 2026-03-19\n\n{GOOD}"}
STATE = "Last updated: {}\n\n- Loading the summer fares\n"
MIXED = HEALTHY | {"memory/mistakes.md": "- Always be careful.\n", "CONTEXT.md": STATE.format("2026-03-01")}


def parts(score):
    return {part.name: part for part in score.parts}


def test_every_rule_belongs_to_one_part():
    assert sorted(rule for part in PARTS for rule in part.harms) == sorted(DEFAULT_SEVERITY)
    assert sum(part.weight for part in PARTS) == 100


def test_flawless_memory_scores_100(analyse):
    assert analyse(HEALTHY).report.score().value == 100


def test_a_credential_costs_half_of_safety_and_the_part_leads_to_it(analyse):
    report = analyse(HEALTHY | {day(20): f"- Token: ghp_{fake(1, 36)}\n"}).report
    safety = parts(report.score())["Safety"]
    assert (report.score().value, safety.points_lost) == (90, 10)
    assert safety.findings == (report.findings[0].fingerprint,)


def test_the_points_lost_add_up(analyse):
    score = analyse(MIXED).report.score()
    assert score.value < 98
    assert 100 - sum(part.points_lost for part in score.parts) == pytest.approx(score.value + 0.5, abs=0.8)


def test_what_does_not_apply_weighs_nothing(analyse):
    score = analyse(SOUL | NOTES | {day(20): "- Counted the life jackets.\n"}).report.score()
    assert (score.value, parts(score)["Gates"].value, parts(score)["Freshness"].value) == (100, None, None)


def test_a_file_of_unknown_age_is_left_out_and_said_so(analyse):
    score = analyse(HEALTHY | {"CONTEXT.md": "- Loading the summer fares\n"}).report.score()
    assert parts(score)["Freshness"].value == 1
    assert "Left out: 1 file of unknown age" in parts(score)["Freshness"].detail


def test_a_language_without_lists_is_left_out_and_said_so(analyse):
    text = "- Die Fähre nach Süderoog fährt nur bei Flut, und der Anleger ist für große Wagen nicht geeignet.\n"
    score = analyse(HEALTHY | {"MEMORY.md": f"Last updated: 2026-03-19\n\n{text}"}).report.score()
    assert (score.value, parts(score)["Gates"].value) == (100, None)
    assert "Left out: 1 entry" in parts(score)["Gates"].detail


def test_age_costs_a_little_more_each_day(analyse):
    files = HEALTHY | {"CONTEXT.md": STATE.format("2026-03-19")}
    scores = [analyse(files, as_of=TODAY + timedelta(days)).report.score().value for days in range(5, 45)]
    assert {earlier - later for earlier, later in pairwise(scores)} <= {0, 1}
    assert scores[0] - scores[-1] >= 10


def test_instructions_alone_get_a_score_that_one_yaml_warning_hardly_moves(analyse):
    assert analyse({"CLAUDE.md": "- Run the fare tests before a release.\n"}).report.score().value == 100
    report = analyse({".claude/rules/fares.md": "---\ndescription: Use when: fares change\n---\n- Round up.\n"}).report
    assert [finding.rule for finding in report.findings] == ["front-matter"]
    assert report.score().value == 98


FAULTY = HEALTHY | {
    "CONTEXT.md": STATE.format("2026-02-01"),
    "memory/mistakes.md": "- Sent 40 invoices today (2026-03-18).\n",
    "memory/piers.md": "Last updated: 2026-03-19\n\n- Pier 2 is closed until 2026-02-28.\n- Pier 3 is new.\n",
    "skills/lift/SKILL.md": "# Lift\nLift it.\n",
    "skills/paint/SKILL.md": "# Paint\nPaint it.\n",
    day(20): f"- Token: ghp_{fake(1, 36)}\n",
}


@pytest.mark.parametrize(
    ("rule", "path", "mended"),
    [
        ("stale", "CONTEXT.md", STATE.format("2026-03-20")),
        ("gate-reusable", "memory/mistakes.md", ""),
        ("expired", "memory/piers.md", "Last updated: 2026-03-19\n\n- Pier 3 is new.\n"),
        ("skill-unloadable", "skills/lift/SKILL.md", "---\nname: lift\ndescription: Lift a boat.\n---\nLift it.\n"),
        ("secret", day(20), "- Moved the token into the vault.\n"),
    ],
)
def test_mending_a_finding_returns_the_points_that_it_promised(analyse, rule, path, mended):
    def exact(score):
        applying = [part for part in score.parts if part.value is not None]
        return 100 * sum(part.weight * part.value for part in applying) / sum(part.weight for part in applying)

    before = analyse(FAULTY).report
    (finding,) = (one for one in before.findings if (one.rule, one.path) == (rule, path))
    assert finding.points > 0
    assert exact(analyse({path: mended}).report.score()) - exact(before.score()) == pytest.approx(
        finding.points, abs=0.01
    )


def test_too_little_memory_has_no_score(analyse):
    score = analyse(SOUL | {day(n): "## Summary\n- None\n" for n in range(1, 9)} | {"MEMORY.md": GOOD}).report.score()
    assert score.value is None
    assert "Too little" in score.reason


@pytest.mark.parametrize(
    "padding",
    [
        {
            day(20): "## Summary\n",
            "memory/plans.md": "# Plans\nLast updated: 2026-03-20\n",
            "memory/observations.md": "",
        },
        {"memory/observations.md": "Last updated: 2026-03-20\n\n" + GOOD * 20},
        {"memory/mistakes.md": "- Always be careful.\n\n## 2026-03-20\n- Always be careful.\n"},
        {"memory/copy.md": STATE.format("2026-03-20")},
        {"memory/copy.md": f"Last updated: 2026-03-20\n\n{NOTES[day(18)]}"},
        {f"agents/twin/{path}": text for path, text in HEALTHY.items()},
        {
            "skills/tides/SKILL.md": f"---\nname: tides\ndescription: Tides.\n---\n{GOOD}",
            "skills/tides/.clawhub/origin.json": "{}",
        },
    ],
)
def test_padding_cannot_raise_it(analyse, padding):
    before = analyse(MIXED).report.score().value
    assert analyse(padding).report.score().value <= before


def test_a_comment_gives_no_points_back_but_the_settings_do(analyse):
    before = analyse(MIXED).report.score().value
    commented = {"CONTEXT.md": MIXED["CONTEXT.md"] + "\n<!-- recallboard:ignore stale -->\n"}
    assert analyse(commented).report.score().value == before
    assert analyse({"recallboard.toml": '[[audit.silence]]\nrule = "stale"'}).report.score().value > before


def test_a_persona_has_no_score_and_leaves_the_teams_alone(analyse):
    before = analyse(MIXED).report.score().value
    report = analyse({"agents/greeter/SOUL.md": "You greet passengers.\n"}).report
    assert (report.score().value, report.score("greeter").value) == (before, None)


def test_a_dated_copy_does_not_replace_its_stale_original(analyse):
    lesson = "- Clear the price cache after changing fares.\n"
    before = analyse(HEALTHY | {"MEMORY.md": f"Last updated: 2026-01-05\n\n{lesson}"}).report.score().value
    assert analyse({"memory/mistakes.md": f"## 2026-03-19\n{lesson}"}).report.score().value <= before
