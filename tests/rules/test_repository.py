"""Memory held against the repository that it lies in, and against its own history."""

import json
import subprocess
from datetime import date

import pytest

from recallboard.workspace.git import process
from support import SOUL, commit, day, fake, git, write

CODE = "".join(f"fare_{n} = {n}\n" for n in range(30))
LESSONS = (
    "- When the ramp sticks, grease its hinges, because salt dries them out.\n"
    "- When the kiosk prints blanks, turn the paper roll over, since one side is coated.\n"
    "- When fog closes the strait, refund tickets before noon, or the phones jam.\n"
)
ONE_LINE = "- Dogs ride free.\n"


def package(name="", **scripts):
    return json.dumps({"name": name, "scripts": scripts})


@pytest.fixture
def found(analyse, root):
    """The findings of a rule after some commits, a day apart and ending on 19 March."""

    def run(rule, *commits, edits=None, **options):
        for number, files in enumerate(commits, 20 - len(commits)):
            commit(root, f"2026-03-{number}", files)
        return [finding for finding in analyse(edits, **options).published.findings if finding.rule == rule]

    return run


@pytest.mark.parametrize(
    "text",
    [
        "- Fares are in `src/fares.py`.",
        "- Fares are in src/fares.py.",
        "- See `./src/fares.py:12`.",
        "- Run `python src/fares.py --check` first.",
        "- See [the fares](src/fares.py).",
        "- Check them:\n  ```sh\n  cd src && python ./fares.py\n  ```",
        "- 票价在 `src/fares.py` 里。",
        "- The code is in `src/`.",
    ],
)
def test_a_deleted_path_is_found_however_it_is_named(found, root, text):
    found("dead-path", {"CLAUDE.md": text, "src/fares.py": CODE}, {"src/fares.py": None})
    (root / "src").rmdir()
    findings = found("dead-path")
    assert findings
    assert f"Commit {git(root, 'rev-parse', 'HEAD')[:7]} deleted it on 2026-03-19" in findings[0].message
    assert not found("broken-link")


@pytest.mark.parametrize(
    "text",
    [
        "- `src/fares.py` was removed; use the API.",
        "- The build generates `src/fares.py`.",
        "- Read `src/fares.py` if it exists.",
        "- [ ] Bring back `src/fares.py`",
        "## History\n\n- Fares are in `src/fares.py`.",
        "- On the server it is `/opt/ferry/src/fares.py`, or `~/ferry/src/fares.py`.",
        "- Run `cd ~/other && python src/fares.py`.",
        "- Name it `src/<topic>.py`, `src/{topic}.py` or `src/*_fares.py`.",
        "- Add a module for each route, such as `src/north.py`.",
        "- The log is `src/fares.log`, and the cache `src/cache/fares.py`.",
        "- The other project keeps it in `lib/fares.py`.",
        "- Branch from `origin/main`, and send `application/json` and/or text.",
    ],
)
def test_a_path_needs_evidence_and_a_claim_that_it_is_there(found, text):
    files = {"CLAUDE.md": text, "src/fares.py": CODE, "src/piers.py": "", ".gitignore": "*.log\ncache/\n[\n"}
    assert not found("dead-path", files, {"src/fares.py": None})


def test_a_file_that_is_untracked_and_ignored_is_not_dead(found):
    files = {"CLAUDE.md": "- Keys are in `conf/local.toml`.", "conf/local.toml": "a = 1", "conf/base.toml": ""}
    assert not found("dead-path", files, {"conf/local.toml": None, "conf/.gitignore": "local.*\n"})


def test_renames_are_followed_to_the_end_at_each_place(found):
    text = "- Run `./bin/fares.py`.\n- Edit `./bin/fares.py` with care.\n"
    moves = {"bin/fares.py": None, "lib/fares.py": CODE}, {"lib/fares.py": None, "lib/prices.py": CODE}
    findings = found("dead-path", {"CLAUDE.md": text, "bin/fares.py": CODE}, *moves)
    assert [(one.line, one.renamed) for one in findings] == [(n, ("./bin/fares.py", "./lib/prices.py")) for n in (1, 2)]


def test_a_folder_is_renamed_with_its_files(found, root):
    files = {"CLAUDE.md": "- Jobs live in `cron/`.", "cron/a.py": CODE, "cron/b.py": CODE * 2}
    found("dead-path", files, {"cron/a.py": None, "cron/b.py": None, "jobs/a.py": CODE, "jobs/b.py": CODE * 2})
    (root / "cron").rmdir()
    assert [finding.renamed for finding in found("dead-path")] == [("cron/", "jobs/")]


@pytest.mark.parametrize(("before", "after"), [("", ""), (CODE, CODE.replace("fare_1", "price_1"))])
def test_a_doubtful_rename_is_not_followed(found, before, after):
    files = {"CLAUDE.md": "- See `src/a.py`.", "src/a.py": before}
    (finding,) = found("dead-path", files, {"src/a.py": None, "src/b.py": after})
    assert finding.renamed == ()


def test_a_staged_rename_is_found_before_it_is_committed(found, root):
    assert not found("dead-path", {"CLAUDE.md": "- See `src/a.py`.", "src/a.py": CODE})
    git(root, "mv", "src/a.py", "src/b.py")
    (finding,) = found("dead-path")
    assert ("not committed yet" in finding.message, finding.renamed) == (True, ("src/a.py", "src/b.py"))


def test_in_a_monorepo_a_path_may_be_meant_from_a_package(found):
    files = {"CLAUDE.md": "- The web app starts in `src/main.ts`.", "apps/web/src/main.ts": CODE}
    assert not found("dead-path", files | {"apps/web/src/other.ts": "", "src/tool.ts": ""})
    assert found("dead-path", {"apps/web/src/main.ts": None})


def test_files_outside_a_sparse_checkout_are_there(found, root):
    files = {"CLAUDE.md": "- Run `make seed`, see `src/a.py` and `src/b.py`.", "Makefile": "seed:\n", "src/a.py": CODE}
    commit(root, "2026-03-19", files)
    git(root, "sparse-checkout", "set", "--no-cone", "*.md")
    assert ["src/b.py" in finding.message for finding in found("dead-path") + found("dead-command")] == [True]


def test_a_withheld_file_gives_no_path_away(found):
    files = SOUL | {"USER.md": "- Her diary is `notes/divorce.txt`.", "notes/divorce.txt": CODE}
    (finding,) = found("dead-path", files, {"notes/divorce.txt": None, "notes/custody.txt": CODE})
    assert not any(word in repr(finding) for word in ("divorce", "custody"))


def test_a_change_to_code_alone_fails_a_check_since_its_parent(cli, root):
    commit(root, "2026-03-18", {"CLAUDE.md": "- See `src/a.py` and `src/gone.py`.", "src/a.py": CODE, "src/c.py": ""})
    commit(root, "2026-03-19", {"src/c.py": CODE})
    assert cli("check", "--since", "HEAD~1", "--fail-on", "warning").exit_code == 0
    commit(root, "2026-03-19", {"src/a.py": None})
    assert cli("check", "--since", "HEAD~1", "--fail-on", "warning").exit_code == 1


MANIFESTS = {
    "package.json": package(lint="eslint", e2e="playwright"),
    "apps/web/package.json": package("@ferry/web", dev="vite", build="vite build"),
    "apps/api/package.json": package("@ferry/api", dev="node ."),
    "Makefile": "FLAGS := -v\n.PHONY: test\ntest seed: deps\n\ttrue\ndocs-%:\n\ttrue\n",
    "justfile": "set shell := ['sh']\nalias f := format\n@format *files:\nship target='live': format\n  true\n",
}


@pytest.mark.parametrize(
    ("command", "is_dead"),
    [
        ("npm run lint -- --fix", False),
        ("npm run dev", False),
        ("npm run typecheck", True),
        ("npm run typecheck --if-present", False),
        ("npm run build -w apps/api", True),
        ("pnpm --filter @ferry/web build", False),
        ("pnpm --filter api run build", True),
        ("yarn workspace @ferry/web run build:all", True),
        ("cd apps/api && npm run build", True),
        ("cd elsewhere && npm run build", False),
        ("pnpm install", False),
        ("yarn tsc", False),
        ("make -j4 seed FLAGS=-q", False),
        ("make docs-html", False),
        ("make deploy", True),
        ("make <target>", False),
        ("make -f other.mk deploy", False),
        ("just f", False),
        ("just ship staging", False),
        ("just shell", True),
    ],
)
def test_commands_are_looked_up_where_they_would_run(found, command, is_dead):
    assert bool(found("dead-command", MANIFESTS | {"CLAUDE.md": f"- Run `{command}` first."})) == is_dead


def test_a_command_that_may_be_built_in_is_dead_once_its_script_is_renamed(found):
    renamed = {"package.json": package(lint="eslint", browser="playwright")}
    (finding,) = found("dead-command", MANIFESTS | {"CLAUDE.md": "- Run `yarn e2e` first."}, renamed)
    assert "renamed it to `browser` on 2026-03-19" in finding.message


def test_a_makefile_with_includes_may_define_anything_that_it_never_lost(found):
    files = {"CLAUDE.md": "- Run `make deploy`.\n- Run `make seed`.\n", "Makefile": "include ../shared\nseed:\n"}
    assert [finding.line for finding in found("dead-command", files, {"Makefile": "include ../shared\n"})] == [2]


def test_an_entry_whose_file_was_rewritten_is_the_one_to_verify(found):
    files = {"CLAUDE.md": "- `src/a.py` rounds down.\n- `src/b.py` rounds up.\n", "src/a.py": CODE, "src/b.py": CODE}
    (finding,) = found("stale", files, {"src/a.py": CODE * 3, "src/b.py": CODE.replace("fare", "price")})
    assert (finding.line, "100% of its lines, in 1 commit" in finding.message) == (2, True)
    assert not found("stale", {"CLAUDE.md": "- `src/a.py` rounds down.\n- `src/b.py` rounds to even.\n"})


def test_the_command_brings_overwritten_text_back(found, root):
    (finding,) = found("overwritten", SOUL | {"MEMORY.md": LESSONS}, {"MEMORY.md": ONE_LINE})
    assert "100% of its text, in 3 entries" in finding.message
    assert "grease its hinges" in finding.quotes[0].text
    subprocess.run(finding.command, shell=True, cwd=root, check=True)
    assert (root / "MEMORY.md").read_text() == ONE_LINE + LESSONS
    assert not found("overwritten")


@pytest.mark.parametrize(
    "change",
    [
        {"MEMORY.md": ONE_LINE, "memory/archive/old.md": LESSONS},
        {"MEMORY.md": ONE_LINE, "docs/running.md": LESSONS},
        {"MEMORY.md": None, "memory/lessons.md": LESSONS},
        {
            "MEMORY.md": "- Salt dries the ramp's hinges: grease them if it sticks.\n"
            "- Blank kiosk prints mean that the coated paper roll needs turning.\n"
            "- Refund tickets by noon in fog, when the strait closes.\n"
        },
    ],
)
def test_moving_archiving_and_rewording_are_no_loss(found, change):
    assert not found("overwritten", SOUL | {"MEMORY.md": LESSONS}, change)


def test_state_is_meant_to_be_replaced_and_old_notes_to_be_pruned(found):
    assert not found(
        "overwritten", SOUL | {"CONTEXT.md": LESSONS, day(1): LESSONS}, {"CONTEXT.md": ONE_LINE, day(1): None}
    )


def test_a_loss_is_found_before_its_commit_keeps_its_fingerprint_and_ages_out(found):
    (uncommitted,) = found("overwritten", SOUL | {"MEMORY.md": LESSONS}, edits={"MEMORY.md": ONE_LINE})
    (committed,) = found("overwritten", {})
    (later,) = found("overwritten", as_of=date(2026, 4, 10))
    assert uncommitted.fingerprint == committed.fingerprint == later.fingerprint
    assert later.points < committed.points
    assert not found("overwritten", as_of=date(2026, 4, 20))


@pytest.mark.parametrize(
    "before",
    [f"---\nprivate: true\n---\n{LESSONS}", f"{LESSONS}- <private>Pay</private>\n", f"{LESSONS}- ghp_{fake(1, 36)}\n"],
)
def test_nothing_is_quoted_of_a_file_that_held_private_text(found, before):
    (finding,) = found("overwritten", SOUL | {"MEMORY.md": before}, {"MEMORY.md": ONE_LINE})
    assert finding.quotes == ()


@pytest.mark.parametrize("wiped", [ONE_LINE, None])
def test_wiping_even_a_poor_memory_lowers_the_score(analyse, root, wiped):
    poor = "".join(f"- Sent {n} invoices to harbour {n} today.\n" for n in range(2, 30))
    notes = {day(19): "- Painted the ramp.\n- Oiled the winch.\n- Counted the jackets.\n"}
    commit(root, "2026-01-05", SOUL | notes | {"MEMORY.md": poor})
    before = analyse().report.score().value
    commit(root, "2026-03-20", {"MEMORY.md": wiped})
    assert analyse().report.score().value < before


def test_a_merge_conflict_is_one_finding_for_its_file(found):
    conflict = "<<<<<<< HEAD\n- Opens at six.\n=======\n- Opens at seven.\n>>>>>>> laptop\n\n"
    (finding,) = found("damaged-text", edits=SOUL | {"MEMORY.md": f"# Hours\n{conflict * 2}```\n{conflict}```\n"})
    assert (finding.line, finding.end_line, "2 unsettled conflicts" in finding.message) == (2, 6, True)


def test_a_note_is_misdated_when_far_ahead_or_long_out_of_order(found):
    notes = {path: f"- Note {path}.\n" for path in (day(17), "memory/2026-04-18.md", "memory/2025-07-01.md")}
    imported = {f"memory/2025-01-0{n}.md": f"- Old note {n}.\n" for n in (1, 2)}
    first, *others = ({path: text} for path, text in notes.items())
    paths = [finding.path for finding in found("misdated", SOUL | first, *others, imported)]
    assert paths == ["memory/2025-07-01.md", "memory/2026-04-18.md"]


def test_git_processes_do_not_grow_with_the_paths_named(analyse, root, monkeypatch):
    started = []
    start = process._start
    monkeypatch.setattr(process, "_start", lambda *words, **named: started.append(words) or start(*words, **named))

    def processes(numbers):
        names = [f"src/route_{number}.py" for number in numbers]
        commit(root, "2026-03-19", {"CLAUDE.md": "".join(f"- See `{name}`.\n" for name in names)})
        for name in names:
            commit(root, "2026-03-19", {name: name})
        for name in names:
            commit(write(root, {name: None}), "2026-03-19", {})
        started.clear()
        assert len(analyse().report.findings) == len(names)
        return len(started)

    assert processes(range(8)) <= processes(range(8, 10))


def test_one_commit_over_many_notes_is_one_finding_whose_command_restores_them(found, root):
    notes = dict(zip(map(day, (1, 2, 3)), LESSONS.splitlines(keepends=True), strict=True))
    (finding,) = found("overwritten", SOUL | notes, dict.fromkeys(notes, ONE_LINE))
    subprocess.run(finding.command, shell=True, cwd=root, check=True)
    assert [(root / path).read_text() for path in notes] == [ONE_LINE + text for text in notes.values()]


def test_a_topic_that_is_replaced_again_and_again_is_a_snapshot(found):
    first, *later = ({"memory/weather.md": text} for text in (*LESSONS.splitlines(), ONE_LINE))
    assert found("overwritten", SOUL | first, later[0])
    assert not found("overwritten", *later[1:])


@pytest.mark.parametrize(("name", "is_lost"), [("health-2026-03-0{}", False), ("2026-03-0{}", True)])
def test_a_report_that_is_replaced_all_day_is_a_snapshot_but_a_daily_note_is_not(found, name, is_lost):
    other, rolling = (f"memory/{name.format(number)}.md" for number in (1, 2))
    first, second, *later = ({rolling: text} for text in (*LESSONS.splitlines(), ONE_LINE))
    assert found("overwritten", SOUL | first | {other: LESSONS}, second | {other: ONE_LINE})
    assert bool(found("overwritten", *later)) is is_lost


def test_commands_for_another_project_are_left_alone(found):
    text = "- Before a pull request, run `npm run format && npm run types && npm run unit`."
    assert not found("dead-command", MANIFESTS | {"AGENTS.md": text})


def test_a_folder_whose_files_are_now_ignored_lives_on(found, root):
    found("dead-path", {"CLAUDE.md": "- Jobs are in `cron/`.", "cron/jobs.json": "{}"})
    (write(root, {"cron/jobs.json": None}) / "cron").rmdir()
    assert not found("dead-path", {".gitignore": "cron/jobs.json\n"})


def test_instructions_are_held_to_any_folder_of_the_project_and_memory_only_to_files_of_its_kind(found):
    text = "- Routes are in `src/routes/`.\n- Run `src/deploy.sh`.\n- Tides are in `src/tides.py`.\n"
    findings = found("dead-path", {"AGENTS.md": text, "MEMORY.md": text, "src/fares.py": CODE} | SOUL)
    assert [(one.path[0], one.line) for one in findings] == [("A", 1), ("A", 2), ("A", 3), ("M", 3)]


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("- Build from `Dockerfile`.", "Dockerfile"),
        ("- See `src\\fares.py`.", "src/fares.py"),
        ("- See `/src/fares.py`.", "src/fares.py"),
        ("- The cart is `app/(shop)/[id]/page.tsx`.", "app/(shop)/[id]/page.tsx"),
        ("- See `docs/Tide table.txt`.", "docs/Tide table.txt"),
        ("- See [the fares](mdc:src/fares.py).", "src/fares.py"),
        ("#[[file:src/fares.py]]", "src/fares.py"),
        ("```\nferry/\n├── src/\n│   ├── piers.py\n│   └── fares.py  # prices\n└── CLAUDE.md\n```", "src/fares.py"),
        ("- `src/fares.py` writes the fare table.", "src/fares.py"),
        ("- To create a release, run `bin/ship.sh`.", "bin/ship.sh"),
        ("- Use `bin/ship.sh` instead of kubectl.", "bin/ship.sh"),
        ("- If a fare is missing, check `src/fares.py`.", "src/fares.py"),
        ("- Never edit `src/fares.py` by hand.", "src/fares.py"),
    ],
)
def test_a_deleted_file_is_found_in_any_spelling_and_whatever_else_is_said(found, text, path):
    files = {"CLAUDE.md": text, "src/piers.py": "", path: CODE}
    assert not found("dead-path", files) + found("broken-link")
    assert len(found("dead-path", {path: None})) == 1


@pytest.mark.parametrize(
    "text",
    [
        "- We got rid of `src/fares.py`.",
        "- `src/fares.py` became `src/piers.py`.",
        "- Don't bring back `src/fares.py`.",
        "- Removed:\n  - `src/fares.py`",
        "## Removed files\n\n- `src/fares.py`",
        "- Run `git log -- src/fares.py`.",
        '- Run `"$HOME"/src/fares.py`.',
    ],
)
def test_an_entry_may_tell_of_the_deletion(found, text):
    assert not found("dead-path", {"src/fares.py": CODE, "src/piers.py": ""}, {"src/fares.py": None, "CLAUDE.md": text})


def test_an_entry_that_gives_both_names_is_not_renamed(found):
    files = {"CLAUDE.md": "- `src/a.py` is to become `src/b.py`.", "src/a.py": CODE}
    assert not found("dead-path", files, {"src/a.py": None, "src/b.py": CODE})


@pytest.mark.parametrize(("new", "renamed"), [("src/b.py", ("a.py", "b.py")), ("lib/a.py", ())])
def test_a_branch_of_a_tree_is_renamed_only_within_its_folder(found, new, renamed):
    files = {"CLAUDE.md": "```\nsrc/\n└── a.py\n```", "src/a.py": CODE, "src/c.py": ""}
    assert [finding.renamed for finding in found("dead-path", files, {"src/a.py": None, new: CODE})] == [renamed]


def test_what_was_never_here_needs_a_plain_claim(found):
    lines = (
        "Name them `src/ComponentName.ts`.",
        "Run one with `vitest src/test_file.ts`.",
        "Import `src/fares.js` with its extension.",
        "Never put code in `src/utils/`.",
        "There should be no `src/index.ts` barrel.",
        "Bad: `src/FareUtil.ts`",
        "In the billing repo, see `src/server.ts` and run `npm run migrate`.",
        "Never run `npm run deploy`.",
        "Run `npm run script-name`.",
        "Tides are in `src/tides.ts`.",
    )
    text = "".join(f"## {number}\n- {line}\n" for number, line in enumerate(lines))
    files = {"CLAUDE.md": text, "src/fares.ts": "", "package.json": package(lint="eslint")}
    assert [finding.line for finding in found("dead-path", files) + found("dead-command")] == [2 * len(lines)]


@pytest.mark.parametrize(
    ("text", "is_dead"),
    [
        ("Run npm run e2e before a release.", True),
        ("`make seed` creates the database.", True),
        ("Use `make seed` instead of psql.", True),
        ("Use psql instead of `make seed`.", False),
        ("```sh\ncd apps/web && npm run dev\nmake seed\n```", True),
        ("Run `npm start`.", False),
        ("Run `yarn tsc`.", False),
        ("Run `npm run tsc`.", True),
        ("Run `pnpm -r dev`.", False),
        ("Run `make image`.", False),
        ("Run `make shared`.", False),
    ],
)
def test_a_removed_command_may_still_be_supplied_from_elsewhere(found, text, is_dead):
    before = {
        "package.json": package(e2e="playwright", start="node server.js", tsc="tsc -b", dev="turbo dev"),
        "Makefile": "seed:\nimage:\nshared:\n",
    }
    after = {
        "package.json": package(),
        "Makefile": "KINDS = image\n$(KINDS):\ninclude Makefile.common\n",
        "Makefile.common": "shared:\n",
    }
    files = MANIFESTS | before | {"CLAUDE.md": text, "server.js": ""}
    assert bool(found("dead-command", files, after)) == is_dead


def test_text_may_move_in_another_commit_or_in_none_or_in_pieces(found):
    assert not found("overwritten", SOUL | {"MEMORY.md": LESSONS}, edits={"MEMORY.md": ONE_LINE, "docs/a.md": LESSONS})
    assert not found("overwritten", {"MEMORY.md": LESSONS}, {"MEMORY.md": ONE_LINE})


def test_a_section_may_be_distilled_into_several_entries(found):
    distilled = {day(17): ONE_LINE, "MEMORY.md": LESSONS}
    assert not found("overwritten", SOUL | {day(17): f"## 09:00 Work\n{LESSONS}"}, distilled)


@pytest.mark.parametrize(("text", "is_lost"), [(LESSONS, True), (LESSONS.replace("- ", "- [Tip](tips.md): "), False)])
def test_an_index_loses_only_what_it_held_itself(found, text, is_lost):
    index = ".claude/agent-memory/pilot/MEMORY.md"
    assert bool(found("overwritten", {index: text}, {index: ONE_LINE})) == is_lost


def test_an_import_of_last_years_notes_and_a_plan_are_not_misdated(found):
    imported = {f"memory/2025-03-{n}.md": f"- Old note {n}.\n" for n in range(15, 25)}
    later = {"memory/2026-04-18-regatta.md": ONE_LINE, "memory/2026-02-19.md": LESSONS}
    findings = found("misdated", SOUL | imported | {day(18): "- Oiled the winch.\n"}, later)
    assert [finding.path for finding in findings] == ["memory/2026-02-19.md"]


@pytest.mark.parametrize(
    ("text", "is_damaged"),
    [
        ("- Six.\n=======\n- Seven.\n>>>>>>> Stashed changes", True),
        ("     1|Pier 4 is shut.\n     2|Dogs ride free.", True),
        ("1 | # Memory\n2 | \n3 | - Dogs ride free.", True),
        ("1→2 is a move\n2→3 is a sale\n3→4 is a refund", False),
        ("2024:\n2025:\n2026:", False),
        ("Pier | Note\n--|--\n1 | -\n2 | Shut\n3 | Open", False),
    ],
)
def test_debris_is_told_from_what_people_number(found, text, is_damaged):
    assert bool(found("damaged-text", edits=SOUL | {"MEMORY.md": text})) == is_damaged


def test_a_relative_word_must_name_one_day(found):
    lines = (
        "Remember to call the pilot tomorrow.",
        "We moved the kiosk yesterday.",
        "The theme is Tomorrow Night.",
        "Tides come from the Tomorrow.io API.",
        "Invoices are due in 30 days.",
        "The export fetches the sales from yesterday.",
        "The brief must give the weather for tomorrow.",
    )
    findings = found("relative-date", SOUL | {"MEMORY.md": "".join(f"- {line}\n" for line in lines)})
    assert [finding.line for finding in findings] == [1, 2]


@pytest.mark.parametrize(
    ("end", "is_over"),
    [
        ("until at least ~2026-02-15", True),
        ("until 5 p.m. on Feb. 15, 2026", True),
        ("until next Monday", True),
        ("until next Monday, 2026-04-06", False),
        ("until Feb 15 each year", False),
    ],
)
def test_ends_of_a_period(found, root, end, is_over):
    commit(root, "2026-01-20", SOUL | {"MEMORY.md": f"- Pier 2 is closed {end}.\n"})
    assert bool(found("expired")) == is_over


def test_one_new_line_does_not_clear_a_stale_file(found, root):
    commit(root, "2026-01-05", SOUL | {"MEMORY.md": LESSONS})
    (before,) = found("stale")
    (after,) = found("stale", {"MEMORY.md": ONE_LINE + LESSONS})
    assert (after.line, after.extent, after.fingerprint) == (2, 0.75, before.fingerprint)
    assert not found("stale", {"MEMORY.md": ONE_LINE + LESSONS.replace("When", "If", 2)})
