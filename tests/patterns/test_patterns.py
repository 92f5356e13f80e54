import tomllib
from pathlib import Path

import pytest

from recallboard.config import Settings
from recallboard.pipeline import Run
from support import SOUL, TODAY, day, write

KINDS = tomllib.loads(Path(__file__).with_name("patterns.toml").read_text(encoding="utf-8"))
RECURRING = {**KINDS["incident"], **KINDS["lesson"]}
GATEWAY = KINDS["incident"]["gateway-down"]
CACHE = KINDS["lesson"]["stale-cache"]


def notes(texts, first=2):
    return {day(first + 5 * number): text + "\n" for number, text in enumerate(texts)}


def places(candidates):
    return [[quote.path for quote in candidate.evidence] for candidate in candidates]


@pytest.fixture
def queue(analyse):
    return lambda files: analyse({**SOUL, **files}).report.promotion.candidates


@pytest.mark.parametrize("name", RECURRING)
def test_the_same_trouble_in_other_words_is_one_pattern(queue, name):
    files = notes(RECURRING[name])
    (candidate,) = queue(files)
    assert places([candidate]) == [list(files)]
    assert candidate.days == len(candidate.timeline) == len(files)
    assert candidate.kind == ("lesson" if name in KINDS["lesson"] else "incident")


@pytest.mark.parametrize("name", KINDS["none"])
def test_look_alikes_are_no_pattern(queue, name):
    assert queue(notes(KINDS["none"][name])) == ()


def test_patterns_in_one_workspace_stay_apart(queue):
    names = ("gateway-down", "disk-fills", "stale-cache", "chinese-timeout", "japanese-encoding")
    groups = [notes(RECURRING[name], first=1 + shift) for shift, name in enumerate(names)]
    found = queue({path: text for files in groups for path, text in files.items()})
    assert sorted(places(found)) == sorted(map(list, groups))


def test_more_days_rank_higher_and_the_reasons_say_so(queue):
    often, twice = queue({**notes(RECURRING["disk-fills"], first=1), **notes(GATEWAY)})
    assert (often.days, twice.days) == (3, 2)
    assert often.reasons[0] == "It came up on 3 days, from 2026-03-02 to 2026-03-12."


def test_evidence_is_the_line_and_not_the_whole_note(queue):
    (candidate,) = queue(notes(RECURRING["one-line-in-a-long-note"]))
    assert [(quote.start, quote.end) for quote in candidate.evidence] == [(4, 4), (4, 4)]
    assert candidate.evidence[0].text == "- The timetable import timed out after 60 s."


def test_one_day_is_once(queue):
    assert queue({day(2): GATEWAY[0], "memory/2026-03-02-evening.md": GATEWAY[1]}) == ()


def test_a_repair_that_runs_into_the_next_day_is_once(queue):
    files = {
        day(2): "- The seat map crashed on tablets.\n",
        day(3): "- Continued with the crash of the tablet seat map.\n",
    }
    assert queue(files) == ()
    assert len(queue({day(3): "- On tablets the seat map crashed again.\n"})) == 1


def test_machine_written_text_is_no_evidence(queue):
    dream = f"<!-- openclaw:dreaming:light:start -->\n{GATEWAY[1]}\n<!-- openclaw:dreaming:light:end -->\n"
    chat = f"# Session: 2026-03-09\n\n- **Session Key**: agent:main:main\n\nuser: hi\nassistant: {GATEWAY[2]}\n"
    files = {day(2): GATEWAY[0], day(5): dream, day(9): chat, "memory/dreaming/rem/2026-03-12.md": GATEWAY[2]}
    assert queue(files) == ()


@pytest.mark.parametrize("hide", ["<private>\n{}\n</private>\n", "---\nprivate: true\n---\n{}\n"])
def test_private_text_is_no_evidence(queue, hide):
    assert queue({day(2): GATEWAY[0], day(9): hide.format(GATEWAY[1])}) == ()


def test_evidence_never_spans_a_private_line(queue):
    story = "## Adyen outage\n- Adyen gave 502; card payments failed.\n- <private>Quillon</private>\n- Fix: wait."
    assert "Quillon" not in repr(queue({day(2): story, day(9): GATEWAY[1]}))


def test_notes_after_the_as_of_date_do_not_count(queue):
    assert queue({day(2): GATEWAY[0], day(25): GATEWAY[1]}) == ()


def test_a_pattern_spans_agents(queue):
    files = {
        f"agents/{agent}/{path}": text
        for agent, (path, text) in zip(("desk", "pier"), notes(CACHE).items(), strict=True)
    }
    (candidate,) = queue({**files, "agents/desk/SOUL.md": "You sell.\n", "agents/pier/SOUL.md": "You moor.\n"})
    assert candidate.agents == ("desk", "pier")


def test_the_id_survives_moved_lines_and_new_evidence(queue):
    (before,) = queue(notes(GATEWAY[:2]))
    (after,) = queue({**notes(GATEWAY), day(2): f"# Monday\n\n## Post\n- Sorted the post.\n\n{GATEWAY[0]}\n"})
    assert (after.id, after.days) == (before.id, 3)


def test_a_dismissal_outlasts_an_earlier_note(analyse):
    (candidate,) = analyse({**SOUL, **notes(GATEWAY[1:], first=7)}).report.promotion.candidates
    files = {"recallboard.toml": f'[promotion]\ndismissed = ["{candidate.id}"]\n', day(2): GATEWAY[0]}
    promotion = analyse(files).report.promotion
    assert (promotion.candidates, len(promotion.dismissed)) == ((), 1)


def counted(count, status="pending"):
    return {
        ".learnings/ERRORS.md": f"## [ERR-20260303-001] tides\n**Status**: {status}\n\n### Summary\n"
        "The tide import rejects negative heights.\n\n### Metadata\n"
        f"- Recurrence-Count: {count}\n- First-Seen: 2026-03-03\n- Last-Seen: 2026-03-17\n"
    }


def test_a_recurrence_count_is_honoured(queue):
    assert queue(counted(1)) == ()
    (twice,) = queue(counted(2))
    (often,) = queue(counted(5))
    assert (often.id, often.days, often.title) == (twice.id, 5, "The tide import rejects negative heights")
    assert queue(counted(5, "promoted")) == ()


def test_log_entries_are_not_alike_for_their_form(queue):
    form = "## [ERR-202603{:02}-001] {}\n**Logged**: today\n**Priority**: high\n**Area**: backend\n\n### Error\n{}\n\n"
    log = form.format(3, "tides", "The tide import failed.") + form.format(9, "mail", "The newsletter bounced.")
    assert queue({".learnings/ERRORS.md": log}) == ()
    (candidate,) = queue(
        {".learnings/ERRORS.md": "".join(form.format(3 + 5 * n, "pay", GATEWAY[n + 1].split("\n")[-1]) for n in (0, 1))}
    )
    assert candidate.days == 2


def test_a_promote_tag_queues_a_single_note(queue):
    (candidate,) = queue(
        {day(2): "- Sorted the post.\n- The harbour office answers by fax within the hour. #promote\n"}
    )
    assert (candidate.days, candidate.title) == (1, "The harbour office answers by fax within the hour")
    assert any("#promote" in reason for reason in candidate.reasons)


@pytest.mark.parametrize(
    ("texts", "title"),
    [
        (
            [
                "## 09:40 Kiosk printer jammed ❌\n- The kiosk printer failed at boarding.",
                "- The printer in the kiosk jammed again.",
            ],
            "Kiosk printer jammed",
        ),
        (
            [
                "## [09:40] Kiosk printer jammed\n- The kiosk printer failed at boarding.",
                "- The printer in the kiosk jammed again.",
            ],
            "Kiosk printer jammed",
        ),
        (
            [
                "- **Problem:** `tidesync` timed out (third try).",
                "- 14:05 `tidesync` hung while it fetched all the long tables.",
            ],
            "tidesync timed out",
        ),
    ],
)
def test_titles_lose_times_labels_and_marks(queue, texts, title):
    assert [candidate.title for candidate in queue(notes(texts))] == [title]


def test_thousands_of_like_lines_and_one_huge_line_are_read(queue):
    lines = "".join(f"- Berth sensor {n} failed its reading.\n" for n in range(1500))
    assert queue({day(2): lines, day(9): lines, day(12): "- failed " + "again " * 50_000}) == ()


def test_the_id_survives_another_path(tmp_path, root, queue):
    (alone,) = queue(notes(GATEWAY))
    other = write(tmp_path / "other", {**SOUL, day(1): "- The kiosk printer jammed.\n"})
    (joined,) = Run([root, other], Settings(as_of=TODAY)).report.promotion.candidates
    assert (joined.id, joined.evidence[0].path) == (alone.id, f"workspace/{day(2)}")


def test_a_days_other_troubles_do_not_hide_the_one_that_returns(queue):
    restart = "- Restarting the harbour kiosk on the pier with systemctl failed: SIGTERM killed the session."
    others = [
        "- The harbour kiosk on the pier failed to print boarding cards for the morning ferries.",
        "- Card payments failed at the harbour kiosk on the pier during the morning rush.",
    ]
    later = "- The deploy failed when systemctl sent SIGTERM and killed my own session."
    (candidate,) = queue(notes(["\n".join([*others, restart]), later]))
    assert [quote.text for quote in candidate.evidence] == [restart, later]


def test_the_next_days_write_up_of_a_fix_is_no_second_day(queue):
    fixed = "- The receipt script had a bug: it read the field `ack_to`. Fixed by reading `sender`.\n"
    retold = "- Bug in the receipt script: the field `ack_to` should have been `sender`.\n"
    assert queue({day(2): fixed, day(3): retold}) == ()
    assert len(queue({day(3): "- The receipt script failed again on the field `ack_to`.\n"})) == 1


def test_a_banner_in_every_note_ties_nothing_together(queue):
    banner = "*Truncated by the nightly archiver, full history in the git mirror*"
    story = f"## Kiosk crash\n{banner}\n\nThe kiosk crashed on a malformed fare table from the ticket office."
    story += "\n\nThe printer queue was stuck behind it, so boarding cards failed for an hour."
    assert queue(notes([banner, story])) == ()


def test_a_failure_and_later_advice_are_only_possible(queue):
    advice = "- Always keep the tide bulletin export under ten pages."
    (candidate,) = queue(notes(["- The tide bulletin export failed at forty pages.", advice]))
    assert not candidate.is_sure
