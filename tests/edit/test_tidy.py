import json
import shutil

import pytest

from support import PROJECT, SOUL, commit, contents, day, fake, git

EXPIRED = "- Pier 2 is closed until 2026-02-15.\n"
STAYS = "- Pier 3 is shallow.\n"
HULL = "- Hull: painted grey at the Oban yard every second winter\n"
BACKUP = "- Back up the bookings database before every migration.\n"
STORY = (
    "On Monday I changed the fares and then went on to the timetable. Later a passenger called, and we found that the "
    "old prices were still shown. I spent an hour in the logs, and then I restarted the site twice and waited."
)
RULE = "Always run `fares flush` after changing a fare, because the **price cache** keeps old prices."


@pytest.fixture
def tidied(cli, given, root, report):
    """Tidies, checks what must always hold, and returns the files and the output."""

    def tidy(files, *words):
        before = contents(given({**SOUL, **files}))
        shown = cli("tidy", *words).stdout
        assert contents(root) == before
        output = cli("tidy", "--write", *words).stdout
        after = contents(root)
        assert output == shown.replace("To be archived", "Archived")
        kept = {line for data in after.values() for line in data.splitlines()}
        assert {line for data in before.values() for line in data.splitlines() if line.strip()} <= kept
        cli("tidy", "--write", *words)
        assert contents(root) == after
        assert all(found["rule"] == "secret" for found in report()["findings"] if "archive/" in found["path"])
        return {path: data.decode() for path, data in after.items()}, output

    return tidy


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("MEMORY.md", STAYS + EXPIRED, STAYS),
        ("MEMORY.md", STAYS + EXPIRED.rstrip(), STAYS),
        ("MEMORY.md", f"{EXPIRED}  {EXPIRED.replace('2 ', '4 ')}{STAYS}", STAYS),
        *(
            ("MEMORY.md", f"{STAYS}- {text}\n", STAYS)
            for text in (
                "Until Feb 15, 2026, use the north ramp.",
                "**Pier 2:** closed from 2026-02-01 to 2026-02-15 (2026-01-20)",
                "The deploy freeze ends on Sunday 15 February 2026.",
                "The cafe serves soup until 2026-02-15.",
                "Do not deploy until 2026-02-15 18:00 UTC.",
                "2026-02-15まで二番桟橋は閉鎖。",
            )
        ),
        *(
            ("CONTEXT.md", f"## In Progress\n- [ ] Ramp\n{text}\n", "## In Progress\n- [ ] Ramp\n")
            for text in (
                "- ~~Print the timetable~~",
                "- ✅ Print the timetable",
                "- Print the timetable — done (2026-03-02)",
                "- Done: print the timetable",
                "- [x] Order rope and paint\n  - [x] Ask for a quote",
                "- 打印时刻表：已完成",
            )
        ),
        (
            "MEMORY.md",
            f"# M\n\n## Works\n\n{EXPIRED}{EXPIRED.replace('2 ', '4 ')}\n## Depths\n{STAYS}",
            f"# M\n\n## Depths\n{STAYS}",
        ),
        ("MEMORY.md", f"## Piers\n{EXPIRED}### Depths\n{STAYS}", f"## Piers\n### Depths\n{STAYS}"),
        ("MEMORY.md", BACKUP + STAYS + BACKUP * 12, BACKUP + STAYS),
        ("memory/fleet.md", "- Hull painted grey at Oban yard\n" * 2, "- Hull painted grey at Oban yard\n"),
        ("MEMORY.md", BACKUP + "- back up the **bookings** database before every migration\n", BACKUP),
        ("MEMORY.md", "- 三号码头水浅。\n- 二号码头暂停使用，有效期至 2026-02-15。\n", "- 三号码头水浅。\n"),
        (
            "CONTEXT.md",
            "## In Progress\n- [x] Print it\n\n## Pending\n- [ ] Ramp\n",
            "## In Progress\n\n## Pending\n- [ ] Ramp\n",
        ),
        (
            "memories/MEMORY.md",
            f"{EXPIRED[2:]}§\nPier 3 is shallow.\n§\n{EXPIRED[2:].replace('2 ', '4 ')}",
            "Pier 3 is shallow.\n",
        ),
        ("mistakes.md", f"## Old fares (2026-03-02)\n\n{STORY} {RULE}\n", f"## Old fares (2026-03-02)\n\n- {RULE}\n"),
        ("mistakes.md", f"* 2026-03-02: {STORY} {RULE}\n", f"* {RULE} (2026-03-02)\n"),
        ("mistakes.md", f"- {RULE}\n- {STORY} {RULE}\n", f"- {RULE}\n"),
    ],
)
def test_what_is_sure_is_done(tidied, path, before, after):
    files, _ = tidied({path: before})
    assert files[path] == after


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"MEMORY.md": "- Pier 2 is closed until 2026-02-15. The harbour master is Ailsa.\n"}, "may still hold"),
        (
            {"memory/fleet.md": "".join(f"Boat {n}\n\n- Hull painted grey at Oban yard\n\n" for n in "AB")},
            "part of a record",
        ),
        (
            {"MEMORY.md": f"## Day A\n{HULL}- Two rafts\n## Day B\n{HULL}- One crane\n"},
            "part of a record",
        ),
        ({"USER.md": EXPIRED}, "Identity files are left to their author"),
        ({"mistakes.md": f"- {STORY}\n"}, "Write what to do next time"),
        ({"MEMORY.md": BACKUP, "memory/mistakes.md": BACKUP}, "loads this one at start-up"),
        ({"MEMORY.md": BACKUP, "BOOTSTRAP.md": BACKUP}, "deleted after the first run"),
        (
            {
                "MEMORY.md": BACKUP.replace("Back", "[Back](https://example.com/a)")
                + BACKUP.replace("Back", "[Back](https://example.com/b)")
            },
            "merge them by hand",
        ),
        ({"MEMORY.md": f"- <private>{EXPIRED[2:]}- Ailsa is away.</private>\n"}, "private passage"),
        ({"MEMORY.md": "- Berth " + "x" * 21_000}, "MEMORY.md:1"),
    ],
)
def test_what_is_unsure_is_listed_and_left(tidied, files, why):
    after, output = tidied(files)
    assert after == {**SOUL, **files}
    assert why in output.partition("Left for you")[2]


def test_daily_notes_and_silenced_findings_are_left_alone(tidied):
    files = {day(2): EXPIRED + BACKUP * 2, "MEMORY.md": f"<!-- recallboard:ignore expired -->\n{EXPIRED}"}
    assert tidied(files) == ({**SOUL, **files}, "Nothing to tidy.\n")


def test_the_archive_gives_the_origin_and_a_rows_header(tidied):
    table = "## Works\n\n| Pier | State |\n|---|---|\n| 3 | open |\n| 2 | closed until 2026-02-15 |\n"
    files, _ = tidied({"MEMORY.md": table})
    assert files["memory/archive/recallboard/longterm.md"] == (
        "# Archive\n\n<!-- recallboard:archive v1 -->\n\n## `MEMORY.md:6` (2026-03-20)\n\n"
        "Its period ended on 2026-02-15, 33 days ago. It stood under `Works`.\n\n"
        "```markdown\n| Pier | State |\n|---|---|\n| 2 | closed until 2026-02-15 |\n```\n"
    )


def test_the_diff_is_one_that_git_applies(cli, root):
    filler = "".join(f"- Shelf {number} holds rope.\n" for number in range(9))
    commit(root, "2026-03-19", {"MEMORY.md": EXPIRED + filler + BACKUP * 2, "mistakes.md": f"- {STORY} {RULE}\n"})
    (root.parent / "tidy.diff").write_text(cli("tidy").stdout)
    git(root, "apply", "../tidy.diff")
    assert contents(root) == {"MEMORY.md": (filler + BACKUP).encode(), "mistakes.md": f"- {RULE}\n".encode()}


def test_thousands_of_twins_become_one(cli, given, root):
    given({"MEMORY.md": BACKUP * 2000})
    cli("tidy", "--write")
    assert (root / "MEMORY.md").read_text() == BACKUP
    assert (root / "memory/archive/recallboard/longterm.md").read_text().count(BACKUP) == 1999


def test_the_original_is_written_and_the_masked_text_shown(tidied):
    old, current = f"ghp_{fake(1, 36)}", f"ghp_{fake(2, 36)}"
    files, output = tidied({"MEMORY.md": f"- CI token: {current}\n- Use the token {old} until 2026-02-15.\n"})
    assert files["MEMORY.md"] == f"- CI token: {current}\n"
    assert old in files["memory/archive/recallboard/private.md"]
    assert old not in output
    assert current not in output


@pytest.mark.parametrize(
    "memory",
    ["---\nprivate: true\n---\n{}", "<private>\n\n- Ailsa is away.\n{}- She is back soon.\n\n</private>\n"],
)
def test_private_text_stays_private_in_the_archive(tidied, report, memory):
    files, _ = tidied({"MEMORY.md": memory.format(EXPIRED)})
    assert EXPIRED in files["memory/archive/recallboard/private.md"]
    assert [each["path"] for each in report()["documents"] if each["url"] and each["path"] != "MEMORY.md"] == [
        "SOUL.md"
    ]


@pytest.mark.parametrize(("words", "changed"), [((), {"skua", "tern"}), (("--agent", "tern"), {"tern"})])
def test_each_copy_of_a_shared_file_is_tidied_by_its_own_agent(tidied, words, changed):
    names = ("skua", "tern")
    team = {
        f"agents/{name}/{path}": text for name in names for path, text in {**SOUL, "MEMORY.md": STAYS + EXPIRED}.items()
    }
    files, _ = tidied(team, *words)
    assert {name for name in names if files[f"agents/{name}/MEMORY.md"] == STAYS} == changed
    assert {name for name in names if f"agents/{name}/memory/archive/recallboard/longterm.md" in files} == changed


def test_a_period_counted_from_a_commit_follows_its_line(tidied, root):
    commit(root, "2026-01-05", {"MEMORY.md": "- Pier 2 is closed for the next two weeks.\n"})
    commit(
        root,
        "2026-03-18",
        {"MEMORY.md": "- Pier 2 is closed for the next two weeks.\n- The cafe is shut for the next two weeks.\n"},
    )
    assert tidied({})[0]["MEMORY.md"] == "- The cafe is shut for the next two weeks.\n"


def test_the_example_team_loses_nothing(tidied, root):
    shutil.copytree(PROJECT / "examples/team", root, dirs_exist_ok=True)
    archived, _, left = tidied({})[1].partition("Left for you")
    assert all(reason in archived for reason in ("is finished", "period ended"))
    assert "says the same" in left  # In other words, which only a review can vouch for.
    assert "By the review" in tidied({}, "--reviewed")[1].partition("Left for you")[0]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        *(
            ("MEMORY.md", "".join(f"- {frame.format(value)}\n" for value in values))
            for frame, *values in [
                ("Alert when the fuel level of the ferry is {} 20 percent.", ">", "<"),
                ("The ramp is lowered when status {} ready in the controller.", "==", "!="),
                ("Set retries to {} for the booking queue worker.", "-1", "1"),
                ("Write the fare module in {} for the new kiosk.", "C++", "C#"),
                ("The booking worker writes its daily logs to `/var/log/{}`.", "App", "app"),
            ]
        ),
        ("MEMORY.md", "- We used Oban until 2026-01-10, and since then all refits are at Troon.\n"),
        ("MEMORY.md", "- Do not upgrade the kiosk until 2026-02-15, and never use the beta channel.\n"),
        ("MEMORY.md", "- The pier licence expires on 2026-03-01 and must be renewed by hand.\n"),
        *(
            ("MEMORY.md", f"{STAYS}- {text}\n")
            for text in (
                "The day fare is 9 euros until 2026-01-31 and 11 euros from February.",
                "Use the old ramp until 2026-02-01, the new one from then on.",
                "Use the old ramp until 2026-02-01 → new ramp",
                "Use the old ramp until 2026-02-01.\n- After that, use the new one.",
                "Ailsa runs the harbour and is away until 2026-02-01.",
                "The kiosk (by gate 4) is closed until 2026-02-01.",
                "The pier is closed every year from December 24 to January 2.",
                "Ailsa's licence expires 2026-02-10.",
                "Ailsa's licence is valid until 2026-02-10.",
                "The refit is postponed until 2026-02-15.",
                "Deadline: hand in the fuel returns until 2026-02-28.",
                "The old fare of 9 euros applied until 2026-01-31.",
                "The tide table only has rows until 2026-02-01.",
                "Passenger counts are wrong from 2026-02-01 to 2026-02-05.",
                "Passenger counts are wrong until 2026-02-05. (2026-03-01)",
                "Pier 2 is closed until 2026-02-15 <!-- Bo has the key -->",
                "船舶执照，有效期至 2026-02-10。",
                "Pier 2 is closed until 2026-02-15.\n  - Freight always needs a permit.",
                "Pier 2 is closed until 2026-02-15.\n  ```\n  harbour close 2\n  ```",
            )
        ),
        ("MEMORY.md", "| Boat | Yard | Insured until |\n|---|---|---|\n| Skua | Oban | 2026-02-01 |\n"),
        ("MEMORY.md", "| Pier | Depth | State |\n|---|---|---|\n| 2 | 4 m | closed until 2026-02-01 |\n"),
        ("MEMORY.md", BACKUP + BACKUP.replace("migration", "migration on weekdays")),
        ("MEMORY.md", BACKUP + "- Prior to a migration, always back up the bookings DB.\n"),
        ("MEMORY.md", "".join(f"- The fare cap for the island route is {sign}50 a day.\n" for sign in "$€")),
        ("MEMORY.md", "".join(f"- Freight {word} be booked through the harbour office.\n" for word in ("can", "must"))),
        ("MEMORY.md", f"## Oban\n{BACKUP}{STAYS}## Troon\n{BACKUP}- Pier 1 is deep.\n"),
        (
            "MEMORY.md",
            "1. Restart the booking queue worker.\n2. Clear the cache.\n3. Restart the booking queue worker.\n",
        ),
        ("memory/papers.md", "### Paper\n- Passengers board faster when the gangway is lit.\n- DOI: 10.0/a\n\n" * 2),
        *(
            ("CONTEXT.md", f"## In Progress\n- {text}\n")
            for text in (
                "Ask Bo whether the ramp is done",
                "~~Friday~~ Monday: call the insurer",
                "Pier 2: closed",
                "✅ backend / frontend to go",
                "✅ The spare key is under the till",
                "[x] Move the database\n  - The old host must stay up",
                "[x] Move the database (old host stays up)",
                "Ramp: done, railing: ordered",
                "Step 1 of 3: done",
                "✅ Ready to launch",
                "[x] Decided to use Postgres",
                "Status: done",
                "Design: done\n- Build: open",
                "[x] Order rope\n- But the wrong kind came",
            )
        ),
        ("mistakes.md", f"## Fares (2026-03-02)\n{STORY} On the island route only, the cache is used. {RULE}\n"),
        ("mistakes.md", f"## Fares (2026-03-02)\n{STORY} Always pass `--flush`.\n"),
        ("CONTEXT.md", "## In Progress\n1. [x] Back up the till\n2. [ ] Restore what step 1 saved\n"),
        ("CONTEXT.md", "## Daily checklist\n- [x] Sound the horn\n"),
        ("CONTEXT.md", "## In Progress\n| Task | Design | Build |\n|---|---|---|\n| Ramp | done | |\n"),
        ("MEMORY.md", f"{BACKUP}{STAYS}{BACKUP}- But skip that on the test ferry.\n"),
        ("MEMORY.md", BACKUP + STAYS + BACKUP.replace("\n", " <!-- Bo insists -->\n")),
        ("CONTEXT.md", "## Done\n- TODO: tell the harbour master\n"),
        ("CONTEXT.md", "- [x] Order rope. Remember to pay the invoice by Friday.\n"),
        ("mistakes.md", f"## Fares (2026-03-02)\n{STORY} Never deploy without these:\n\n```\nfares flush\n```\n"),
        ("mistakes.md", f"## Fares (2026-03-02)\n{STORY} Always delete them first.\n"),
        ("mistakes.md", f"## Fares (2026-03-02)\n{STORY} {RULE} The exception is the freight fare.\n"),
    ],
)
def test_what_would_change_the_meaning_is_left(tidied, path, text):
    assert tidied({path: text})[0][path] == text


def test_what_is_left_cites_the_lines_as_they_were(tidied):
    _, output = tidied({"MEMORY.md": f"{BACKUP * 3}- Always use pnpm in the kiosk.\n- Never use pnpm in the kiosk.\n"})
    assert "MEMORY.md:5: This says the opposite of line 4" in output


def test_a_link_that_only_begins_like_the_kept_one_is_left(tidied):
    text = "".join(BACKUP.replace("Back", f"[Back](https://example.com/{page})") for page in ("steps-2", "steps"))
    assert tidied({"MEMORY.md": text})[0]["MEMORY.md"] == text


@pytest.mark.parametrize(
    ("older", "newer", "relation"),
    [
        ("- The booking API listens on port 8080.\n", "- The booking API listens on port 9090.\n", "conflict"),
        ("- Prior to a migration, always back up the bookings DB.\n", BACKUP, "duplicate"),
    ],
)
@pytest.mark.parametrize("is_settled", [True, False])
def test_only_reviewed_acts_on_what_a_review_has_settled(
    cli, given, tidied, report, older, newer, relation, is_settled
):
    given({**SOUL, "MEMORY.md": older + newer})
    packet = json.loads(cli("review", "--next", "--task", "compare", "--format", "json").stdout)
    keep = {"keep": "A" if packet["items"][0]["start"] == 2 else "B"} if is_settled else {}
    pairs = [{"n": 1, "relation": relation, "why": "It is the later one.", **keep}]
    given({"../answer.json": json.dumps({"packet": packet["packet"], "pairs": pairs})})
    assert cli("review", "--answer", "../answer.json", "--by", "rote").exit_code == 0
    assert tidied({})[0]["MEMORY.md"] == older + newer
    assert tidied({}, "--reviewed")[0]["MEMORY.md"] == (newer if is_settled else older + newer)
    assert (relation in {finding["rule"] for finding in report()["findings"]}) != is_settled


@pytest.mark.parametrize(
    ("description", "more", "is_archived"),
    [
        ("Flushes the price cache after a fare has changed.", "", True),
        ("", "", False),
        ("Flushes the price cache after a fare has changed.", " Ailsa signs it off.", False),
    ],
)
def test_a_skill_covers_an_entry_only_if_it_loads_and_says_all_of_it(tidied, description, more, is_archived):
    skill = f"---\nname: flush-fares\ndescription: {description}\n---\n\n# Flush fares\n\n{RULE}\n"
    files, _ = tidied({"MEMORY.md": f"{STAYS}- {RULE}{more}\n", "skills/flush-fares/SKILL.md": skill})
    assert (files["MEMORY.md"] == STAYS) == is_archived
