import json
import os
from datetime import UTC, date, datetime

import pytest

from recallboard.config import Settings
from recallboard.pipeline import Run
from recallboard.privacy.personal import without_home_paths
from support import SOUL, TODAY, commit, contents, fake, git, write

TOKEN = f"ghp_{fake(61, 36)}"
MEMORY = "laptop/.claude/projects/-home-ana-src-till/memory"
INDEX = "- [Migrations](feedback_db.md)\n- [Me](user_me.md): has zqasthma\n"
LESSON = "Run alembic in /home/ana/src/till first. <private>zqaside</private>\n\n"
LESSON += f"Mail token: {TOKEN}, see [me](user_me.md).\n"
LAPTOP = {
    f"{MEMORY}/MEMORY.md": INDEX,
    f"{MEMORY}/feedback_db.md": f"---\nname: db\ntype: feedback\n---\n{LESSON}",
    f"{MEMORY}/user_me.md": "---\ntype: user\n---\nzqpersonal\n",
    f"{MEMORY}/zqlawyer.md": "---\nprivate: true\n---\nzqmarked\n",
}


@pytest.fixture
def team(root):
    write(root, LAPTOP)
    return root.parent / "team"


@pytest.fixture
def share(cli, team):
    return lambda *words, path="laptop/.claude", person="Ana": cli("share", path, "--to", team, "--as", person, *words)


def read(team):
    return Run([team], Settings(as_of=TODAY))


def touch(file, day):
    os.utime(file, (moment := datetime(2026, 3, day, 12, tzinfo=UTC).timestamp(), moment))


def test_only_what_may_be_published_leaves(share, team):
    output = share().stdout
    sent = contents(team)
    assert sorted(sent) == ["ana/recallboard-share.json", "ana/till/memory/MEMORY.md", "ana/till/memory/feedback_db.md"]
    everything = b"".join(sent.values()).decode()
    assert [word for word in (TOKEN, "zq", "/home/ana", "-home-ana", "user_me") if word in everything] == []
    assert "Run alembic in ~/src/till first." in everything
    assert "feedback_db.md  (new, 1 credential masked, 1 private line left out)" in output
    assert "user_me.md  It describes the user." in output


def test_the_team_reads_it_by_person_and_project_with_no_new_fault(share, team):
    share()
    report = read(team).report
    assert [(one.person, one.project, one.runtime) for one in report.memory.agents] == [("Ana", "till", "claude-code")]
    assert [file.path for file in report.memory.startups[0].files] == ["ana/till/memory/MEMORY.md"]
    assert {"broken-link", "secret", "unreadable"}.isdisjoint(one.rule for one in report.findings)


def test_a_project_is_named_by_its_origin(root, share, team):
    clone = commit(root / "my.work" / "till-2", "2026-03-01", {"README.md": "Till\n"})
    git(clone, "remote", "add", "origin", "git@git.example:shop/cash-till.git")
    encoded = "".join(character if character.isalnum() else "-" for character in str(clone))
    write(root, {f"other/.claude/projects/{encoded}/memory/MEMORY.md": "- Prices are in pence.\n"})
    share(path="other/.claude")
    assert [one.project for one in read(team).memory.agents] == ["cash-till"]


def test_every_copy_of_a_file_that_is_held_back_is_listed(root, share):
    write(root, {path.replace("till", "scales"): text for path, text in LAPTOP.items()})
    output = share("--preview").stdout
    assert output.count("user_me.md  It describes the user.") == 2
    assert "4 held back." in output


def test_a_file_that_two_projects_hold_goes_to_both(root, share, team):
    write(root, {path.replace("till", "scales"): text for path, text in LAPTOP.items()})
    share()
    assert {"ana/till/memory/feedback_db.md", "ana/scales/memory/feedback_db.md"} <= contents(team).keys()


def test_a_preview_writes_nothing(share, team):
    assert "2 files to send" in share("--preview").stdout
    assert not team.exists()


def test_dates_from_git_are_kept_line_by_line(root, share, team):
    commit(root / "tern", "2026-01-05", {**SOUL, "MEMORY.md": "- Ferries leave at nine.\n"})
    commit(root / "tern", "2026-02-09", {"MEMORY.md": "- Ferries leave at nine.\n- Dogs travel free.\n"})
    share(path="tern")
    commit(team, "2026-03-19", {})
    document = read(team).memory.by_path["ana/tern/MEMORY.md"]
    assert [entry.dated.day for entry in document.entries] == [date(2026, 1, 5), date(2026, 2, 9)]


def test_outside_git_a_rerun_dates_only_the_new_lines(root, share, team):
    file = write(root / "tern", {**SOUL, "MEMORY.md": "- Ferries leave at nine.\n"}) / "MEMORY.md"
    touch(file, 2)
    share(path="tern")
    file.write_text("- Ferries leave at nine.\n- Dogs travel free.\n")
    touch(file, 9)
    share(path="tern")
    document = read(team).memory.by_path["ana/tern/MEMORY.md"]
    assert [entry.dated and entry.dated.day for entry in document.entries] == [None, date(2026, 3, 9)]
    assert document.updated.day == date(2026, 3, 9)


def test_a_rerun_changes_only_that_persons_copy(root, share, team):
    share(person="Bo")
    share()
    before = contents(write(team, {"ana/README.md": "Ana's.\n"}))
    assert "0 files sent, 2 unchanged" in share().stdout
    assert contents(team) == before
    write(root, {f"{MEMORY}/feedback_db.md": f"---\nprivate: true\n---\n{LESSON}"})
    share()
    after = contents(team)
    assert before.keys() - after.keys() == {"ana/till/memory/feedback_db.md"}
    assert b"Migrations" not in after["ana/till/memory/MEMORY.md"]
    assert all(after[path] == data for path, data in before.items() if path.startswith("bo/"))


def test_another_path_adds_to_the_copy_until_it_is_pruned(root, share, team):
    write(root / "tern", SOUL)
    share()
    share(path="tern")
    assert {one.id for one in read(team).memory.agents} == {"ana-till", "ana-tern"}
    share("--prune", path="tern")
    assert not (team / "ana/till").exists()


def test_an_edit_in_the_teams_folder_is_not_lost(share, team):
    share()
    write(team, {"ana/till/memory/MEMORY.md": "- Added by Bo.\n"})
    assert share().exit_code == 1
    assert "Bo" in (team / "ana/till/memory/MEMORY.md").read_text()
    assert share("--overwrite").exit_code == 0


def test_windows_line_ends_in_the_copy_are_no_edit(share, team):
    share()
    write(team, {path: data.replace(b"\n", b"\r\n") for path, data in contents(team).items()})
    assert "0 files sent" in share().stdout


def test_ignored_and_owner_only_files_stay_unless_asked_for(root, share, team):
    commit(
        root / "tern",
        "2026-03-01",
        {**SOUL, ".gitignore": "MEMORY.md\n", "MEMORY.md": "- zq\n", "memory/a.md": "- zq.\n"},
    )
    (root / "tern/memory/a.md").chmod(0o600)
    share(path="tern")
    assert b"zq" not in b"".join(contents(team).values())
    assert "2 files sent" in share("--include-local", path="tern").stdout


def test_sharing_into_the_workspace_itself_copies_no_copy(root, cli):
    write(root, {**SOUL, "MEMORY.md": "- Dogs travel free.\n"})
    cli("share", "--to", "team", "--as", "ana")
    before = contents(root)
    cli("share", "--to", "team", "--as", "ana")
    assert contents(root) == before


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"ana/notes.md": "Mine\n"}, "no shared copy"),
        ({"ana/recallboard-share.json": '{"version": 2}'}, "version 2"),
        ({"ana/recallboard-share.json": "<<<<<<< HEAD"}, "not a manifest"),
    ],
)
def test_a_folder_that_it_does_not_understand_is_left_alone(share, team, files, cause):
    before = contents(write(team, files))
    result = share()
    assert (result.exit_code, contents(team)) == (1, before)
    assert cause in result.stderr


def test_a_manifest_cannot_reach_another_persons_files(share, team):
    share(person="Bo")
    manifest = json.loads((team / "bo/recallboard-share.json").read_text())
    manifest["agents"] = {"../bo/till": manifest["agents"]["till"]}
    before = contents(write(team, {"ana/recallboard-share.json": json.dumps(manifest)}))
    assert share("--prune").exit_code == 1
    assert contents(team) == before


def test_a_name_needs_a_letter(share):
    assert share(person="..").exit_code == 2


@pytest.mark.parametrize(
    "written",
    [
        "/c/Users/ana.lopez/till",
        r"\\wsl$\Ubuntu\home\ana.lopez\till",
        "%2FUsers%2Fana.lopez%2Ftill",
        "projects/-Users-ana-lopez-till/memory",
    ],
)
def test_a_home_folder_is_removed_however_it_is_spelt(monkeypatch, written):
    monkeypatch.setenv("HOME", "/Users/ana.lopez")
    shown = without_home_paths(f"See {written}")
    assert "till" in shown and "ana" not in shown and "lopez" not in shown


def test_a_copy_that_opens_with_a_private_passage_is_not_taken_for_private(root, share, team):
    write(root, {f"{MEMORY}/rope.md": "<private>zqaside</private>\n\nThe rope is blue.\n"})
    share()
    assert [one.path for one in read(team).memory.documents if one.withheld] == []
