import pytest

from support import SOUL, commit, day, fake, git, write

TOKEN = f"ghp_{fake(1, 36)}"
NOTES = {
    **SOUL,
    day(10): "- Lesson: always restart the ticket printer after a paper change, or it drops the first ticket.\n",
    day(17): "- Lesson: never email @harbour <b>before</b> the tide table is loaded, because the times are wrong.\n",
    "agents/gull/SOUL.md": "You are Gull.\n",
    f"agents/gull/{day(18)}": "- Lesson: always drain the queue before stopping Redis, or bookings are lost.\n",
}


def test_the_newest_week_is_the_default_and_its_text_stays_text(root, cli):
    write(root, NOTES)
    printed = cli("digest").stdout
    assert printed.startswith("# Memory digest 2026-W12: the team\n")
    assert "tide table" in printed
    assert "Redis" in printed
    assert not any(text in printed for text in ("ticket printer", "@harbour", "<b>"))


@pytest.mark.parametrize("week", ["2026-W11", "2026-w11", "2026-03-15", "last"])
def test_ways_to_name_a_week(root, cli, week):
    write(root, NOTES)
    assert f"drops the first ticket. ({day(10)}:1)" in cli("digest", "--week", week).stdout


def test_one_agent(root, cli):
    write(root, NOTES)
    printed = cli("digest", "--agent", "gull").stdout
    assert "Redis" in printed
    assert "tide table" not in printed


def test_a_week_without_notes_says_so(root, cli):
    write(root, NOTES)
    assert "0 entries in 0 daily notes" in cli("digest", "--week", "2026-W02").stdout


@pytest.mark.parametrize(
    "options", [("--week", "2026-W60"), ("--week", "soon"), ("--week", "2026-W13"), ("--agent", "x")]
)
def test_wrong_calls(root, cli, options):
    write(root, NOTES)
    done = cli("digest", *options)
    assert done.exit_code == 2
    assert options[1] in done.stderr


def test_removed_entries_are_masked_and_only_counted_in_public(root, cli):
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": f"- Ferries run hourly.\n- The kiosk token is {TOKEN}\n"})
    commit(root, "2026-03-17", {"MEMORY.md": "- Ferries run hourly.\n"})
    printed, public = cli("digest").stdout, cli("digest", "--public").stdout
    assert "Removed: The kiosk token" in printed
    assert TOKEN not in printed
    assert "1 removed" in public
    assert "kiosk" not in public


RULE = "- Never refuel while passengers board.\n"
OUTAGE = {
    day(16): "## Scale poll\n- Problem: the weighbridge API is unavailable, HTTP 404.\n",
    day(17): "## Morning poll\n- Weighbridge API returned 404 again, so no crates could be fetched.\n",
    day(18): "## Crates\n- Could not fetch weights: the weighbridge API failed with 404.\n",
}


def sections(printed):
    parts = (part.partition("\n\n") for part in printed.split("\n## ")[1:])
    return {heading: lines.strip().splitlines() for heading, _, lines in parts}


def test_it_opens_with_what_is_broken_learned_and_gone_and_says_each_once(root, cli):
    commit(root, "2026-03-03", {**SOUL, "AGENTS.md": f"{RULE}- Always log the tide.\n"})
    lesson = "- Lesson: always drain the queue before stopping Redis, or bookings are lost.\n"
    commit(
        root, "2026-03-18", {**OUTAGE, "AGENTS.md": "- Always log the tide.\n", day(19): lesson, "MEMORY.md": lesson}
    )
    printed = cli("digest").stdout
    told = sections(printed)
    assert list(told)[:3] == ["Still broken", "Learned", "Rules that changed or vanished"]
    (broken,) = told["Still broken"]
    assert broken.endswith("no repair found, last on 2026-03-18) · guessed")
    assert told["Rules that changed or vanished"] == [
        f"- Removed: Never refuel while passengers board. (AGENTS.md; commit {git(root, 'rev-parse', 'HEAD')[:10]})"
    ]
    assert [printed.lower().count(words) for words in ("weighbridge", "drain the queue", "never refuel")] == [1, 1, 1]


def test_a_quiet_week_has_no_checklist(root, cli):
    write(root, {**SOUL, day(17): "- Counted the lifejackets.\n"})
    assert "[ ]" not in cli("digest").stdout


def test_each_removal_names_its_own_commit_and_a_move_is_no_loss(root, cli):
    facts = [f"- Buoy {number} marks the {number}th shoal.\n" for number in range(4, 18)]
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": "".join([*facts, RULE, "- Dogs travel free.\n"])})
    commit(root, "2026-03-17", {"MEMORY.md": "".join([*facts, RULE])})
    first = git(root, "rev-parse", "HEAD")[:10]
    commit(root, "2026-03-18", {"MEMORY.md": "- Ferries run hourly.\n", "memory/buoys.md": "".join([*facts, RULE])})
    told = sections(cli("digest").stdout)
    assert "Rules that changed or vanished" not in told
    assert f"- Removed: Dogs travel free. (MEMORY.md; commit {first})" in told["Changes to kept memory"]
    moved = [line for line in told["Changes to kept memory"] if "moved to memory/buoys.md" in line]
    assert len(moved) == 15
    assert first not in "".join(moved)


def test_a_deleted_skill_is_named_unless_it_was_private(root, cli):
    skill = "---\nname: x\ndescription: Do it.\n{}---\nDo it.\n"
    skills = {
        "skills/rotate-logs/SKILL.md": skill.format(""),
        "skills/curlew/SKILL.md": skill.format("private: true\n"),
    }
    commit(root, "2026-03-03", SOUL | skills)
    commit(root, "2026-03-17", dict.fromkeys(skills))
    printed = cli("digest").stdout
    assert "The skill rotate-logs was deleted" in printed
    assert "curlew" not in printed


def test_withheld_changes_are_one_line(root, cli):
    commit(root, "2026-03-03", {**SOUL, "USER.md": "- Keeps curlews.\n- Lives in Eelsby.\n- Rows.\n"})
    commit(root, "2026-03-17", {"USER.md": "- Rows.\n"})
    (line,) = sections(cli("digest").stdout)["Changes to kept memory"]
    assert line.startswith("- 0 added, 0 changed, 2 removed. The text of 2 is withheld")


def test_a_conflict_is_put_as_a_question_and_a_removed_row_has_no_pipes(root, cli):
    facts = [f"- The nightly database backup runs at {time} on kettle.\n" for time in ("02:00", "03:30")]
    table = "\n| Pier | Depth |\n|-|-|\n| north | 9 m |\n"
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": f"{facts[0]}{table}| south | 4 m |\n"})
    commit(root, "2026-03-17", {"MEMORY.md": "".join([*facts, table])})
    told = sections(cli("digest").stdout)
    assert [line for line in told["To decide"] if "Which holds" in line and "02:00" in line and "03:30" in line]
    assert [line for line in told["Changes to kept memory"] if line.startswith("- Removed: south · 4 m")]
    assert [line for line in told["To decide"] if "Which holds" in line and "guessed" in line]


def test_a_file_to_verify_is_named_once(root, cli):
    commit(root, "2026-03-10", {**SOUL, "MEMORY.md": "- The tide gauge hangs on the north pier.\n"})
    commit(root, "2026-03-17", {day(17): "- Painted the rail.\n"})
    printed = cli("digest").stdout
    (line,) = [line for line in printed.splitlines() if "MEMORY.md" in line]
    assert "Verify 1 file" in line
