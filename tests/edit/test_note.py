import re

import pytest
from click.testing import CliRunner

from recallboard.analyze.fields import role_of
from recallboard.cli import main
from recallboard.edit.notes.note import PARTS
from recallboard.text.lexicon import table
from support import SOUL, contents, day, fake

RULE = "When pier 2 is closed, always reroute the Skye ferry to pier 4, because pier 3 is too shallow."
FACT = "The booking database runs PostgreSQL 16 on the host gannet."
STATE = """# Context
> Last updated: 2026-03-01 09:00

## 🔴 In Progress
- Import the summer fares
- Import the winter fares

## 🟡 Pending Confirmation

## 📌 Recent Decisions
- Keep the summer fares

---
Kept by Tern.
"""


def test_a_daily_note_is_not_gated_and_starts_an_empty_folder(cli, root):
    assert cli("note", "Always be careful.").stdout == f"Added {day(20)}:5\n"
    cli("note", "Printed the timetable.")
    expected = "# 2026-03-20\n\n## Notes\n\n- Always be careful.\n- Printed the timetable.\n"
    assert contents(root) == {day(20): expected.encode()}


def test_the_clock_gives_the_time_where_no_date_stands_in(root):
    CliRunner().invoke(main, ["note", "Moored.", "--title", "Arrival", "--workspace", str(root)])
    (text,) = contents(root).values()
    assert re.fullmatch(r"# [\d-]{10}\n\n## \d\d:\d\d Arrival\n\n- Moored.\n", text.decode())


def test_the_parts_are_read_back_as_one_entry(cli, analyse):
    parts = ("--context", "PDF export", "--conclusion", "A font was missing", "--next-step", "Install Noto first")
    cli("note", "Printed the timetable.")
    cli("note", "Tickets came out blank.", *parts, "--project", "kiosk", "--tag", "pdf,fonts", "--tag", "#print")
    _, entry = analyse().memory.documents[0].entries
    assert (entry.projects, entry.tags) == (("kiosk",), ("pdf", "fonts", "print"))
    assert len(entry.assessment.elements) == 4


@pytest.mark.parametrize("language", ["en", "zh", "ja"])
def test_every_label_is_one_that_the_parser_knows(language):
    assert [role_of(table("notes", language)[part]) for part in (*PARTS, "tags")] == [*PARTS, "tags"]


def test_notes_of_one_day_stay_separate_entries(cli, analyse):
    texts = ["证书续期失败了。", "打印了时刻表。", "Problem: the kiosk froze.", "Fix: raised the ferry's fare cap."]
    for text in texts:
        cli("note", text)
    assert [entry.plain.rpartition("\n")[2] for entry in analyse().memory.documents[0].entries] == texts


def test_text_cannot_break_out_of_its_entry(cli, given, analyse):
    given({day(20): "# Today\n\n```\nan unclosed log"})
    cli("note", "# First\n## Second\n§\n```sh\n# a comment")
    cli("note", "Printed the timetable.")
    (document,) = analyse().memory.documents
    assert [heading.text for heading in document.headings] == ["Today", "Notes"]
    assert "\n  # a comment\n" in document.text
    assert document.entries[-1].plain == "Printed the timetable."


@pytest.mark.parametrize("layer", ["longterm", "mistakes", "observations"])
def test_a_curated_note_is_dated_and_raises_no_finding(cli, given, report, layer):
    given(SOUL)
    assert cli("note", RULE, "--to", layer, "--tag", "piers").exit_code == 0
    found = report()
    (entry,) = (entry for entry in found["entries"] if entry["path"] != "SOUL.md")
    assert entry["date"] == "2026-03-20"
    assert {document["layer"] for document in found["documents"]} == {"identity", layer}
    assert not found["findings"]


@pytest.mark.parametrize(
    ("memory", "text", "said"),
    [
        (None, "Always be careful.", "Fails the retrievable gate"),
        (None, "Sent 14 tickets this morning.", "Fails the reusable gate"),
        (f"- {FACT}\n", FACT, "duplicates MEMORY.md:1"),
        (
            "- Back up the bookings database before every migration.\n",
            "Prior to a migration, back up the bookings DB.",
            "duplicates",
        ),
        ("- Berth " + "x" * 19_950 + "\n", FACT, "of 20,000 allowed"),
    ],
    ids=["maxim", "event", "copy", "rewording", "limit"],
)
def test_a_refusal_says_what_to_change_and_force_overrides_it(cli, given, root, memory, text, said):
    before = contents(given({**SOUL, "MEMORY.md": memory} if memory else SOUL))
    refused = cli("note", text, "--to", "longterm")
    assert (refused.exit_code, contents(root)) == (1, before)
    assert said in refused.stderr
    assert cli("note", text, "--to", "longterm", "--force").exit_code == 0
    assert text in (root / "MEMORY.md").read_text()


def test_the_limit_counts_what_earlier_files_have_spent(cli, given):
    given(dict.fromkeys(("AGENTS.md", "SOUL.md", "IDENTITY.md"), "x" * 19_975))
    assert "would fit in the start-up total" in cli("note", FACT, "--to", "longterm").stderr


@pytest.mark.parametrize("layer", ["daily", "longterm", "state"])
@pytest.mark.parametrize("place", [(), ("Deployed.", "--context"), ("Deployed.", "--title"), ("Deployed.", "--tag")])
def test_a_credential_is_refused_everywhere_even_by_force(cli, root, layer, place):
    token = f"ghp_{fake(1, 36)}"
    result = cli("note", *place, token, "--to", layer, "--force")
    assert (result.exit_code, list(root.iterdir())) == (1, [])
    assert "credential" in result.stderr
    assert token not in result.output


def test_a_credential_that_only_another_file_labels_is_refused(cli, given):
    given({"TOOLS.md": f"- Kiosk password: {fake(2, 18)}\n"})
    assert cli("note", f"Signed in with {fake(2, 18)} today.").exit_code == 1


@pytest.mark.parametrize(
    "words", [(" ",), ("a\0b",), ("a\udcffb",), ("x", "--done", "--pending"), ("x", "--done", "--to", "longterm")]
)
def test_a_wrong_call_is_an_error(cli, root, words):
    assert (cli("note", *words).exit_code, contents(root)) == (2, {})


def test_state_and_the_daily_note_change_together(cli, given, root, report):
    given({**SOUL, "CONTEXT.md": STATE})
    cli("note", "Repaint the kiosk", "--to", "state")
    cli("note", "Quote for the ramp", "--pending")
    cli("note", "Refunds go through Tillpoint", "--decision")
    cli("note", "Imported the summer fares", "--done")
    assert (root / "CONTEXT.md").read_text() == (
        STATE.replace("2026-03-01 09:00", "2026-03-20")
        .replace("- Import the summer fares\n", "")
        .replace("winter fares\n", "winter fares\n- Repaint the kiosk (2026-03-20)\n")
        .replace("Confirmation\n", "Confirmation\n\n- Quote for the ramp (2026-03-20)\n")
        .replace("Keep the summer fares\n", "Keep the summer fares\n- Refunds go through Tillpoint (2026-03-20)\n")
    )
    daily = (root / day(20)).read_text()
    assert all(said in daily for said in ("Repaint", "Pending: Quote", "Decision: Refunds", "Done: Imported"))
    assert "- Import the summer fares" in (root / "memory/archive/recallboard/state.md").read_text()
    assert not report()["findings"]


def test_done_never_guesses(cli, given, root):
    given({"CONTEXT.md": STATE})
    assert cli("note", "Import fares", "--done").stdout.count("recallboard forget") == 2
    assert "No open task" in cli("note", "Import the autumn fares", "--done").stdout
    assert (root / "CONTEXT.md").read_text() == STATE


def test_a_new_state_file_has_the_three_sections_in_the_notes_language(cli, root):
    cli("note", "退款改用新的支付渠道", "--decision")
    assert (
        (root / "CONTEXT.md")
        .read_text()
        .endswith("## 🟡 待确认\n\n## 📌 近期决策\n\n- 退款改用新的支付渠道 (2026-03-20)\n")
    )


@pytest.mark.parametrize(
    ("task", "report"),
    [
        ("Paint pier 2 and then the ramp", "Paint pier 2"),
        ("Pay invoice", "Could not pay invoice; fixed the printer"),
        ("Paint pier A", "Paint pier B"),
        ("Paint pier A", "Paint pier"),
        ("Paint the ramp", "Painted the ramp, but only one side"),
        ("Move the till from Oban to Troon", "Moved the till from Troon to Oban"),
        ("Email Bo\n  - Then order the steel", "Email Bo"),
        ("Deploy", "Wrote the deploy checklist"),
        ("Order rope", "Order rope?"),
        ("Refund $50", "Refund €50"),
        ("Set retries to -1", "Set retries to 1"),
    ],
)
def test_done_leaves_a_task_that_is_still_open(cli, given, root, task, report):
    given({**SOUL, "CONTEXT.md": f"## In Progress\n- {task}\n"})
    cli("note", report, "--done")
    assert task in (root / "CONTEXT.md").read_text()


@pytest.mark.parametrize("stamp", ["March 1, 2026", "2026/03/01 9:30", "2026年3月1日"])
def test_a_stamp_in_any_form_is_renewed(cli, given, root, stamp):
    given({**SOUL, "CONTEXT.md": f"*Last updated: {stamp}*\n\n## In Progress\n- Paint\n"})
    cli("note", "Grease the ramp", "--to", "state")
    assert (root / "CONTEXT.md").read_text().startswith("*Last updated: 2026-03-20*\n")


@pytest.mark.parametrize("folder", ["memory", "skills/paint"])
def test_a_note_from_a_part_of_the_workspace_goes_to_its_agent(given, root, monkeypatch, folder):
    given({**SOUL, f"{folder}/ropes.md": "- Hemp rots.\n"})
    monkeypatch.chdir(root / folder)
    CliRunner().invoke(main, ["note", "Greased the ramp", "--as-of", "2026-03-20"], catch_exceptions=False)
    assert "Greased the ramp" in (root / day(20)).read_text()


@pytest.mark.parametrize(
    ("task", "report"),
    [
        ("[ ] Paint pier A (2026-03-02)", "Painted pier A, with two coats."),
        ("Import the fares", "Fares imported"),
        ("Pending: Quote for the ramp", "Quote for the ramp"),
        ("打印时刻表", "已打印时刻表"),
    ],
)
def test_done_takes_a_task_that_is_named_in_full(cli, given, root, task, report):
    given({**SOUL, "CONTEXT.md": f"## In Progress\n- {task}\n- Grease the winch\n"})
    cli("note", report, "--done")
    assert (root / "CONTEXT.md").read_text() == "## In Progress\n- Grease the winch\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Last updated: Sunday, March 1, 2026 at 3:15pm", "Last updated: 2026-03-20"),
        ("**Last updated:** 2026-03-01T09:00:00+01:00 | Owner: Bo", "**Last updated:** 2026-03-20 | Owner: Bo"),
        ("_(Last updated: 2026-03-01 (Sun) 09:00 CET)_", "_(Last updated: 2026-03-20)_"),
        ("最后更新：2026年3月1日 星期日 下午3:15", "最后更新：2026-03-20"),
        (
            '---\ncreated: 2026-01-05\nupdated: "2026-03-01"\n---',
            '---\ncreated: 2026-01-05\nupdated: "2026-03-20"\n---',
        ),
    ],
)
def test_no_part_of_a_stamp_is_left_behind(cli, given, root, before, after):
    given({**SOUL, "CONTEXT.md": f"{before}\n\n## In Progress\n- Paint\n"})
    cli("note", "Grease the ramp", "--to", "state")
    assert (root / "CONTEXT.md").read_text().startswith(f"{after}\n")
    assert not (root / "memory/archive").exists()


def test_a_remark_on_the_last_update_goes_to_the_archive(cli, given, root):
    stamp = "Last updated: 2026-03-01 (after the storm)"
    given({**SOUL, "CONTEXT.md": f"{stamp}\n\n## In Progress\n- Paint\n"})
    cli("note", "Grease the ramp", "--to", "state")
    assert (root / "CONTEXT.md").read_text().startswith("Last updated: 2026-03-20\n")
    assert stamp in (root / "memory/archive/recallboard/state.md").read_text()


@pytest.mark.parametrize(("layer", "path"), [("daily", day(20)), ("longterm", "MEMORY.md"), ("state", "CONTEXT.md")])
@pytest.mark.parametrize(
    "left_open", ["<!-- old\n- old", "````\n```\nlog", "~~~\nlog", "<pre>\nlog", "- Run:\n  ```sh\n  make", "<div>"]
)
def test_a_note_lands_outside_whatever_is_left_open(cli, given, recalled, layer, path, left_open):
    given({**SOUL, path: f"## In Progress\n\n- Pier 3 is shallow.\n\n{left_open}\n"})
    assert cli("note", FACT, "--to", layer).exit_code == 0
    (hit,) = (hit for hit in recalled("PostgreSQL gannet") if hit["path"] == path)
    assert FACT in hit["text"]
    assert "log" not in hit["text"]


@pytest.mark.parametrize(
    ("files", "text"), [({"recallboard.toml": 'exclude = ["memory/"]\n'}, FACT), ({}, f"<!-- {FACT} -->")]
)
def test_a_note_that_could_never_be_recalled_is_refused(cli, given, root, files, text):
    before = contents(given({**SOUL, **files}))
    assert (cli("note", text).exit_code, contents(root)) == (1, before)
