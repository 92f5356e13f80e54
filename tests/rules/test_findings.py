"""What all findings have in common: severity, silencing, fingerprints, commands."""

import shlex
from datetime import date

import pytest

from recallboard.config import Settings
from recallboard.rules import duplicate_of, next_actions, stock
from support import SOUL, commit, day, fake

CLOSED = "- Pier 2 is closed until 2026-02-28."
SHUT = "- The kiosk is shut until 2026-03-01."
TOKEN = f"- Gateway token: ghp_{fake(1, 36)}\n"
STALE = {"CONTEXT.md": "Last updated: 2026-03-01\n\n- Summer fares\n"}
PARTS_OF_AN_ENGINE = ("belt", "fan", "pump", "guard", "filter", "mount", "hose", "starter")
INSTALLED = '{"slug": "tides", "version": "1.0.0", "ownerId": "x"}'


@pytest.fixture
def found(analyse):
    def run(rule, files=None, **options):
        return [finding for finding in analyse(SOUL | (files or {}), **options).report.findings if finding.rule == rule]

    return run


def filler(first, last):
    return "".join(f"- Locker {n:04} has ".ljust(99, "z") + "\n" for n in range(first, last))


def test_stale_is_a_warning_for_state_and_a_note_elsewhere(found):
    findings = found("stale", STALE | {"MEMORY.md": "Last updated: 2026-03-01\n\n- Fares are in euros.\n"})
    assert [(finding.path, finding.severity) for finding in findings] == [
        ("CONTEXT.md", "warning"),
        ("MEMORY.md", "note"),
    ]
    assert "verify before acting" in findings[0].message
    assert findings[0].by_time


def test_settings_change_severities_and_thresholds(found):
    assert found("stale", STALE | {"recallboard.toml": '[audit.severity]\nstale = "error"'})[0].severity == "error"
    assert not found("stale", {"recallboard.toml": "[audit]\nstale_days = 30"})
    assert not found("stale", {"recallboard.toml": '[audit]\nignore = ["stale"]'})


@pytest.mark.parametrize(
    ("text", "silenced"),
    [
        (f"{CLOSED} <!-- recallboard:ignore expired -->\n{SHUT}", [True, False]),
        (f"{CLOSED}\n<!-- recallboard:ignore duplicate, expired: kept on purpose -->\n{SHUT}", [False, True]),
        (f"<!-- recallboard:ignore expired -->\n## Piers\n{CLOSED}\n## Kiosk\n{SHUT}", [True, False]),
        (f"{CLOSED}\n{SHUT}\n\n<!-- recallboard:ignore-file expired -->", [True, True]),
        (f"{CLOSED} <!-- recallboard:ignore duplicate -->\n{SHUT}", [False, False]),
        (f"{CLOSED}\n{SHUT}\n\n```\n<!-- recallboard:ignore-file expired -->\n```", [False, False]),
    ],
)
def test_a_comment_silences_one_rule_in_one_place(found, text, silenced):
    assert [finding.silenced for finding in found("expired", {"MEMORY.md": f"{text}\n"})] == silenced


def test_only_settings_silence_a_secret(found):
    (finding,) = found("secret", {"MEMORY.md": f"<!-- recallboard:ignore-file secret -->\n{TOKEN}"})
    assert not finding.silenced
    for scope, expected in (
        ('path = "memory/"', ""),
        ('path = "*.md"', "settings"),
        (f'fingerprint = "{finding.fingerprint}"', "settings"),
    ):
        (again,) = found("secret", {"recallboard.toml": f'[[audit.silence]]\nrule = "secret"\n{scope}'})
        assert again.silenced_by == expected


def test_fingerprints_survive_moved_lines_and_time(analyse):
    def fingerprints(files, as_of):
        return {finding.fingerprint for finding in analyse(SOUL | STALE | files, as_of).report.findings}

    before = fingerprints({"MEMORY.md": f"{TOKEN}{CLOSED}\n"}, date(2026, 3, 20))
    assert len(before) >= 3
    assert before == fingerprints({"MEMORY.md": f"\n\n{CLOSED}\n{TOKEN}"}, date(2026, 5, 1))


def test_one_credential_is_one_finding_and_a_second_is_new(found):
    (first,) = found("secret", {"MEMORY.md": TOKEN * 2})
    both = found("secret", {"MEMORY.md": f"- Chat token: ghp_{fake(2, 36)}\n{TOKEN}"})
    assert [finding.fingerprint == first.fingerprint for finding in both] == [False, True]
    assert fake(1, 36) not in repr(both)


def test_truncated_names_the_rules_and_is_new_when_one_more_is_cut(found):
    rules = ["- Never sail without the weather report.\n", "- Always count the life jackets before boarding.\n"]

    def cut(middle, top=""):
        (finding,) = found("truncated", {"MEMORY.md": top + filler(0, 170) + "".join(middle) + filler(170, 260)})
        return finding

    one, two = cut(rules[:1]), cut(rules)
    assert [quote.text for quote in two.quotes] == [rule.strip() for rule in rules]
    assert "2 rules" in two.message
    assert cut(rules[:1], top="\n\n").fingerprint == one.fingerprint != two.fingerprint
    assert set(one.parts) < set(two.parts)


def test_budgets_for_tokens_and_mistakes(found):
    assert not found("over-budget", {"MEMORY.md": filler(0, 40), "memory/mistakes.md": filler(40, 60)})
    findings = found("over-budget", {"recallboard.toml": "[audit]\ntoken_budget = 900\nmistakes_tokens = 400"})
    assert [finding.path for finding in findings] == ["MEMORY.md", "memory/mistakes.md"]
    assert all("estimated" in finding.message for finding in findings)


def test_undated_facts_make_one_finding(found):
    (finding,) = found("gate-timely", {"MEMORY.md": "- Fares are in euros.\n- The office is in Kiel.\n"})
    assert len(finding.entries) == 2


def test_junk_is_one_finding_and_is_not_gated_as_well(analyse):
    scraps = "".join(f"- assistant: NO_REPLY [score=0.8 recalls=0 avg=0.6 source=a.md:{n}-{n}]\n" for n in range(5))
    findings = analyse(
        SOUL | {"MEMORY.md": f"## Promoted From Short-Term Memory (2026-03-19)\n{scraps}"}
    ).report.findings
    assert [(finding.rule, finding.line, finding.end_line) for finding in findings] == [("junk-promoted", 2, 6)]


def test_archives_raise_only_safety_findings(analyse):
    archive = {"memory/archive/recallboard/MEMORY.md": f"{CLOSED}\n{CLOSED}\n- [Gone](gone.md)\n{TOKEN}"}
    assert [finding.rule for finding in analyse(SOUL | archive).report.findings] == ["secret"]


def test_installed_skills_do_not_flood(analyse):
    files = {}
    for n in range(6):
        header = f"---\nname: Tides {n}\ndescription: Use when: tides\n---\n" if n % 2 else ""
        files |= {f"skills/t{n}/SKILL.md": f"{header}See [table {n}](gone.md).\n", f"skills/t{n}/_meta.json": INSTALLED}
    (finding,) = analyse(SOUL | files).report.findings
    assert finding.rule == "skill-unloadable"
    assert "2 other installed skills" in finding.message


def test_a_persona_without_memory_is_not_unhealthy(analyse):
    report = analyse(SOUL).report
    assert report.findings == ()
    assert report.score().value is None


def test_copied_notes_do_not_hide_silence(found):
    (finding,) = found("silent-agent", {day(n): "- Checked the moorings and greased the ramp.\n" for n in range(5, 21)})
    assert "since 2026-03-05" in finding.message
    assert not found("undistilled")


def test_commands_choose_the_agent_in_a_team(found):
    assert found("expired", {"MEMORY.md": CLOSED})[0].command == "recallboard tidy"
    team = {
        "MEMORY.md": None,
        "agents/night shift/SOUL.md": "You work nights.\n",
        "agents/night shift/MEMORY.md": CLOSED,
    }
    (finding,) = found("expired", team)
    assert shlex.split(finding.command) == ["recallboard", "tidy", "--agent", finding.agent]


def test_duplicate_stands_on_the_lesser_entry(found):
    short, full = (
        "- Clear the price cache after changing fares.",
        "- After changing fares, clear the kiosk price cache.",
    )
    (finding,) = found("duplicate", {"MEMORY.md": f"{short}\n{full}\n"})
    assert [quote.text for quote in finding.quotes] == [short, full]
    assert finding.entry


def test_agents_do_not_duplicate_or_contradict_each_other(analyse):
    said = "- The night ferry leaves from the north pier.\n- The booking API listens on port {}.\n"
    team = {"MEMORY.md": said.format(1), "agents/ops/SOUL.md": "You run it.\n", "agents/ops/MEMORY.md": said.format(2)}
    assert not {"duplicate", "conflict"} & {finding.rule for finding in analyse(SOUL | team).report.findings}


def test_duplicate_of_finds_what_is_already_kept(analyse):
    new = "- After fares are edited, flush the price cache.\n- Grease the ramp hinges in winter.\n"
    memory = analyse(SOUL | {"MEMORY.md": "- Clear the price cache after changing fares.\n", day(19): new}).memory
    same, other = (duplicate_of(e, memory, memory.agents[0].id, Settings()) for e in memory.by_path[day(19)].entries)
    assert (same.path, other) == ("MEMORY.md", None)


def test_next_actions_are_weighty_varied_and_open(analyse):
    tokens = "".join(f"- Token {n}: ghp_{fake(n, 36)}\n" for n in range(6))
    files = STALE | {day(19): tokens, "MEMORY.md": f"{CLOSED} <!-- recallboard:ignore expired -->\n"}
    actions = next_actions(analyse(SOUL | files).report, count=3)
    assert actions[0].rule == "secret"
    assert "stale" in [action.rule for action in actions]
    assert not any(action.silenced for action in actions)


def test_next_actions_leave_out_trifles_and_dates_that_git_knows(analyse, root):
    facts = "".join(
        f"- When the {part} of the Caterpillar engine rattles, tighten it.\n" for part in PARTS_OF_AN_ENGINE
    )
    commit(root, "2026-03-19", SOUL | {"MEMORY.md": f"{facts}\nSee [the tides](tides.md).\n"})
    report = analyse().report
    assert {"gate-timely", "broken-link"} <= {finding.rule for finding in report.findings}
    assert next_actions(report) == ()


def test_a_new_line_renews_no_other_entry(analyse, root):
    commit(root, "2026-01-05", SOUL | {"MEMORY.md": "- Fares are in euros.\n"})
    commit(root, "2026-03-19", {"MEMORY.md": "Last updated: 2026-03-19\n\n- Fares are in euros.\n- Dogs ride free.\n"})
    memory = analyse().memory
    assert [memory.is_entry_stale(entry) for entry in memory.by_path["MEMORY.md"].entries] == [True, False]


def test_a_folder_of_old_reports_is_one_finding_until_it_is_archived(found):
    reports = {
        f"memory/surveys/pier-{n}.md": f"Last updated: 2026-01-0{n}\n\nPier {n} is sound.\n" for n in range(1, 6)
    }
    (finding,) = found("stale", reports)
    assert (finding.path, "4 other files" in finding.message) == ("memory/surveys/pier-1.md", True)
    archived = {path.replace("surveys", "archive/surveys"): text for path, text in reports.items()}
    assert not found("stale", dict.fromkeys(reports) | archived)


def test_the_user_and_the_agent_may_have_different_names(found):
    assert not found("conflict", {"USER.md": "- **Name:** Maren\n", "IDENTITY.md": "- **Name:** Tern\n"})


def test_a_file_that_fails_a_gate_throughout_is_one_finding(found):
    (finding,) = found("gate-reusable", {"MEMORY.md": "".join(f"- Sent {n} invoices today.\n" for n in range(2, 60))})
    assert len(finding.entries) == len(finding.parts) == 58


def test_preambles_legends_and_write_ups_are_not_gated(analyse):
    guide = "# Ramp guide\n" + "".join(f"## Part {n}\n- Always be careful.\n" for n in "ABCD")
    legend = "# Errors\n\nFailures go here.\n\n## Status definitions\n- `pending`: not yet addressed\n"
    findings = analyse(SOUL | {".learnings/ERRORS.md": legend, ".learnings/ramp-guide.md": guide}).report.findings
    assert not [finding for finding in findings if finding.rule.startswith("gate-")]


def test_a_skills_dead_references_make_one_finding(found):
    body = (
        "Run `scripts/refund.py`, then `scripts/mail.py`.\nRead references/limits.md.\n"
        "Save the result as `references/last.md`.\n\n## Examples\n[A link](nowhere.md)\n"
    )
    skill = f"---\nname: refund\ndescription: Refund fares.\n---\n{body}"
    (finding,) = found("broken-link", {"skills/refund/SKILL.md": skill, "skills/refund/scripts/refund.py": ""})
    assert [quote.text for quote in finding.quotes] == ["scripts/mail.py", "references/limits.md"]


def test_stock_text_is_known_by_checksums_until_it_is_rewritten(found, monkeypatch):
    lines = [f"Be a good **{noun}** to all." for noun in ("host", "guide", "clerk", "scout", "friend")]
    monkeypatch.setattr(stock, "_checksums", lambda: {"soul.md": {stock.checksum(line) for line in lines}})
    text = "\n".join(lines).replace("**", "_")
    assert len(found("unfilled-template", {"SOUL.md": text})) == 1
    assert not found("unfilled-template", {"SOUL.md": f"{text}\nYou look after the ferry booking site.\n"})


def test_the_shipped_checksums_load():
    assert all(len(sums) > 10 for sums in map(stock._checksums().get, ("soul.md", "tools.md", "user.md")))


def test_notes_with_no_long_term_memory_are_undistilled(found):
    parts = ("top", "rail", "foot", "hinge", "chain", "lip", "side")
    notes = {day(13 + n): f"- Painted the {part} of the ramp.\n" for n, part in enumerate(parts)}
    assert [finding.path for finding in found("undistilled", notes)] == [day(19)]


def test_a_mistake_is_new_each_day_that_it_returns_but_its_aftermath_is_not(found):
    rule = "- 2026-03-01: Never restart the gate readers during boarding, because they forget the scanned tickets.\n"
    failure = "## Boarding trouble\n- Restarted the gate readers during boarding{}; they lost the scanned tickets.\n"
    assert not found("repeated-mistake", {"memory/mistakes.md": rule, day(2): failure.format(" (Mar 1)")})
    (once,) = found("repeated-mistake", {day(2): None, day(9): failure.format("")})
    again = "## Gates\n- Boarding failed: the gate readers forgot every scanned ticket after I restarted them.\n"
    (twice,) = found("repeated-mistake", {day(16): again})
    assert once.fingerprint != twice.fingerprint
    assert twice.quotes[1].path == day(16)


@pytest.mark.parametrize(
    "text",
    [
        "## Completed\n| Date | What |\n|---|---|\n| 2026-03-02 | Moved the timetables to `/srv/ferry` |\n",
        "## Audit log\n### 2026-03-02\n- ✅ Kiosk endpoints closed to the internet\n",
        "## Pending\n- The kiosk printer fails on card stock\n",
    ],
)
def test_what_may_still_hold_is_not_called_a_one_off(found, text):
    assert not found("gate-reusable", {"MEMORY.md": text})


def shelves(count):
    return "".join(f"- Locker {number:04} holds ".ljust(99, "x") + "\n" for number in range(count))


def test_a_cut_that_has_doubled_is_no_longer_the_known_one(found):
    small, large = (set(found("truncated", {"MEMORY.md": shelves(count)})[0].parts) for count in (240, 400))
    assert small < large


def test_a_cut_in_a_shared_file_costs_each_agent_that_loads_it(analyse):
    files = {f"agents/{name}/SOUL.md": f"You are {name}.\n" for name in "ab"}
    report = analyse(files | {f"agents/{name}/MEMORY.md": shelves(250) for name in "ab"}).report
    assert report.score("a").value == report.score("b").value


def test_a_copy_does_not_end_an_agents_silence(root, found):
    commit(root, "2026-03-01", {**SOUL, day(1): "- Painted the pier.\n", "MEMORY.md": "- The pier opens at six.\n"})
    commit(root, "2026-03-19", {"memory/copy.md": "- The pier opens at six.\n"})
    assert found("silent-agent", {})


@pytest.mark.parametrize("spelling", ["recallboard:ignore", "recallboard: silence", "recallboard:disable-file"])
def test_committing_a_silencing_comment_renews_nothing(found, root, spelling):
    commit(root, "2026-01-05", SOUL | {"MEMORY.md": "- Fares are in euros.\n"})
    commit(root, "2026-03-19", {"MEMORY.md": f"- Fares are in euros.\n\n<!-- {spelling} orphan -->\n"})
    assert "2026-01-05" in found("stale")[0].message


@pytest.mark.parametrize(
    "end", ["[[2026-02-15]]", "5pm on 2026-02-15", "EOD 2026-02-15", "@February 15, 2026", "2/15/26"]
)
def test_an_end_is_read_however_it_is_written(found, end):
    assert "2026-02-15" in found("expired", {"MEMORY.md": f"- Pier 2 is closed until {end}.\n"})[0].message


def test_today_in_a_standing_instruction_is_every_day(found):
    text = "## At start (2026-01-05)\n\n- Read the harbour log (today only).\n"
    assert [finding.path for finding in found("expired", {"AGENTS.md": text, "MEMORY.md": text})] == ["MEMORY.md"]


def test_a_relative_date_says_which_day_was_meant(found, root):
    text = '- The inspector comes tomorrow.\n- The day\'s losers of yesterday rise today.\n- Say "see you tomorrow".\n'
    commit(root, "2026-02-27", SOUL | {"MEMORY.md": text})
    assert [(one.line, "means 2026-02-28" in one.message) for one in found("relative-date")] == [(1, True)]
