import pytest

from support import SOUL, commit, day, fake, write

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
