import json

import pytest

from support import SOUL, commit, fake, git, write

OLD, NEW = (f"ghp_{fake(seed, 36)}" for seed in (1, 2))
MEMORY = f"- Mail token: {OLD}\n- Ferries leave from the north pier.\n"
TIMED = {
    **SOUL,
    "CONTEXT.md": "> Last updated: 2026-03-02\n\n- Timetable import\n",
    "MEMORY.md": "- The winter timetable is in force until 2026-03-10.\n",
}


@pytest.fixture(params=["baseline", "since"])
def accept(request, root, cli):
    """Commit files on 2 March, and return the options that compare with that state."""

    def run(files):
        commit(root, "2026-03-02", files)
        if request.param == "since":
            return "--since", git(root, "rev-parse", "HEAD")
        assert cli("check", "--write-baseline", "../known.json", as_of="2026-03-02").exit_code == 0
        return "--baseline", "../known.json"

    return run


def test_a_harmless_commit_passes_and_a_harmful_one_fails_at_its_line(root, cli, accept):
    compare = accept({**SOUL, "MEMORY.md": MEMORY})
    assert cli("check").exit_code == 1

    commit(root, "2026-03-19", {"MEMORY.md": f"# Memory\n\n{MEMORY}"})
    harmless = cli("check", *compare)
    assert harmless.exit_code == 0
    assert "already known" in harmless.stdout

    commit(root, "2026-03-20", {"MEMORY.md": f"# Memory\n\n{MEMORY}- Chat token: {NEW}\n"})
    harmful = cli("check", *compare)
    assert harmful.exit_code == 1
    assert "MEMORY.md:5: error[secret]" in harmful.stdout
    assert "MEMORY.md:3: error" not in harmful.stdout


def test_replacing_a_known_credential_is_new(root, cli, accept):
    compare = accept({**SOUL, "MEMORY.md": MEMORY})
    write(root, {"MEMORY.md": MEMORY.replace(OLD, NEW)})
    assert cli("check", *compare).exit_code == 1


def test_time_passing_is_reported_but_does_not_fail(cli, accept):
    compare = accept(TIMED)
    assert cli("check", "--fail-on", "warning").exit_code == 1
    done = cli("check", "--fail-on", "warning", *compare)
    assert done.exit_code == 0
    assert "warning[stale]" in done.stdout
    assert "warning[expired]" in done.stdout
    report = json.loads(cli("check", "--format", "json", *compare).stdout)
    rules = {finding["fingerprint"]: finding["rule"] for finding in report["findings"]}
    assert {"stale", "expired"} <= {rules[fingerprint] for fingerprint in report["comparison"]["aged"]}


def test_adding_what_had_already_expired_is_not_time_passing(root, cli, accept):
    compare = accept(TIMED)
    write(root, {"MEMORY.md": TIMED["MEMORY.md"] + "- The deploy freeze is in force until 2026-01-15.\n"})
    assert cli("check", "--fail-on", "warning", *compare).exit_code == 1


def test_a_baseline_has_a_version_and_no_text_and_ignores_moved_lines(root, cli):
    write(root, {**SOUL, "MEMORY.md": MEMORY})
    cli("check", "--write-baseline", "known.json")
    first = (root / "known.json").read_text()
    assert json.loads(first)["version"] == 1
    assert OLD not in first
    write(root, {"MEMORY.md": f"\n\n{MEMORY}"})
    cli("check", "--write-baseline", "known.json")
    assert (root / "known.json").read_text() == first


@pytest.mark.parametrize(
    "content", [None, "", "[]", "{}", b"\xff\x00", '{"kind": "recallboard-baseline", "version": 2, "findings": []}']
)
def test_a_bad_baseline_is_a_wrong_call(root, cli, content):
    write(root, SOUL if content is None else {**SOUL, "known.json": content})
    done = cli("check", "--baseline", "known.json")
    assert done.exit_code == 2
    assert "known.json" in done.stderr


def test_a_baseline_never_overwrites_another_file(root, cli):
    write(root, SOUL)
    assert cli("check", "--write-baseline", "SOUL.md").exit_code == 2
    assert (root / "SOUL.md").read_text() == SOUL["SOUL.md"]


def test_an_unknown_commit_is_a_wrong_call(root, cli):
    commit(root, "2026-03-02", SOUL)
    done = cli("check", "--since", "nowhere")
    assert done.exit_code == 2
    assert "nowhere" in done.stderr


@pytest.mark.parametrize("committed", [True, False])
def test_the_first_memory_in_a_repository_is_all_new(root, cli, committed):
    git(root, "init", "-q")
    if committed:
        commit(root, "2026-03-02", {"app.py": ""})
    write(root, SOUL)
    assert cli("check", "--since", "HEAD", "--format", "markdown").exit_code == 0
    write(root, {"MEMORY.md": MEMORY})
    assert cli("check", "--since", "HEAD").exit_code == 1


def test_the_summary_of_a_change(root, cli):
    before = "- Ferries leave from the north pier every hour.\n- The kiosk takes cash only.\n- Dogs travel free.\n"
    after = "- Ferries leave from the south pier every hour.\n- Dogs travel free.\n- Bicycles need a ticket.\n"
    commit(root, "2026-03-02", {**SOUL, "MEMORY.md": before})
    write(root, {"MEMORY.md": after, "AGENTS.md": "", "memory/piers.md": ""})
    printed = cli("check", "--since", "HEAD", "--format", "markdown").stdout
    assert "**Entries:** 1 added, 1 changed, 1 removed" in printed
    assert "**Identity files touched:** AGENTS.md (added)" in printed
    assert "| removed | MEMORY.md:2 | The kiosk takes cash only. |" in printed
    assert "**Score:** " in printed
    assert "kiosk" not in cli("check", "--since", "HEAD", "--format", "markdown", "--public").stdout


def test_the_summary_counts_only_lines_that_are_newly_cut_off(root, cli):
    index = ".claude/agent-memory/tern/MEMORY.md"
    lines = [f"- Berth {number}\n" for number in range(205)]
    commit(root, "2026-03-02", {index: "".join(lines)})
    write(root, {index: "".join(["- Pier A\n", "- Pier B\n", *lines])})
    printed = cli("check", "--since", "HEAD", "--format", "markdown").stdout
    assert "**Lines newly cut off:** 2\n" in printed
    assert "201-202 (2 lines)" in printed


@pytest.mark.parametrize("order", [1, -1])
def test_the_summary_hides_what_either_side_hides(root, cli, order):
    value = fake(3, 18)
    open_side = {"MEMORY.md": f"- The gate opens with {value} today.\n", "memory/gout.md": "Takes ambrozine.\n"}
    closed_side = {"MEMORY.md": f"- Password: {value}\n", "memory/gout.md": "---\nprivate: true\n---\nTakes tea.\n"}
    before, after = (open_side, closed_side)[::order]
    commit(root, "2026-03-02", {**SOUL, **before})
    write(root, after)
    printed = cli("check", "--since", "HEAD", "--format", "markdown").stdout
    assert "MEMORY.md" in printed
    assert value not in printed
    assert "Takes tea" not in printed
    assert order == -1 or not ("ambrozine" in printed or "gout" in printed)


def test_a_baseline_never_fails_for_a_rule_that_it_predates(root, cli):
    write(root, SOUL)
    cli("check", "--write-baseline", "../known.json")
    write(root, {"MEMORY.md": MEMORY})
    assert cli("check", "--baseline", "../known.json").exit_code == 1

    baseline = root.parent / "known.json"
    baseline.write_text(baseline.read_text().replace(" secret ", " "))
    result = cli("check", "--baseline", "../known.json")
    assert result.exit_code == 0
    assert "The baseline predates secret: write it again" in result.stdout


@pytest.mark.parametrize(
    ("written", "is_first_release", "code"),
    [("2026-03-02", True, 0), ("2026-03-02", False, 1), ("2026-03-12", True, 1)],
)
def test_a_first_release_baseline_forgives_new_guesses_about_old_text(root, cli, written, is_first_release, code):
    commit(root, written, {**SOUL, "MEMORY.md": "- Sent the March invoice run today; 41 went out.\n"})
    stored = {"kind": "recallboard-baseline", "version": 1, "as_of": "2026-03-10", "findings": []}
    write(root.parent, {"known.json": json.dumps(stored if is_first_release else {**stored, "rules": "gate-reusable"})})
    options = ("--baseline", "../known.json", "--fail-on", "warning", "--select", "gate-reusable")
    assert cli("check", *options).exit_code == code
