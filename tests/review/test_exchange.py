import json

import pytest

from recallboard.model.vocabulary import Gate, Kind, Outcome
from support import commit, contents, day, git, write


def outcomes(assessment):
    return [verdict.outcome.value for verdict in assessment.verdicts]


def test_a_review_replaces_the_guesses_in_a_language_without_word_lists(reviewer, assessed, cli):
    assert assessed("kratten").judged_by == "words"
    reviewer.all()
    count, fact = assessed("kratten"), assessed("kraan tilt")
    assert (count.kind, outcomes(count)) == (Kind.EVENT, ["fail", "fail", "na", "pass", "pass"])
    assert (fact.kind, outcomes(fact)) == (Kind.FACT, ["pass", "na", "na", "pass", "fail"])
    assert (count.why, count.reviewer.who, str(count.reviewer.day)) == ("A zqcount.", "rote", "2026-03-20")
    report = json.loads(cli("check", "--format", "json").stdout)
    assert "gate-reusable" in {finding["rule"] for finding in report["findings"]}
    assert cli("review").stdout.startswith("Reviewed: 4 of 4 entries.")


def test_printing_a_packet_writes_nothing_and_is_repeatable(reviewer, root, cli):
    before = contents(root)
    packet = reviewer.next()
    assert packet == reviewer.next() and cli("review", "--next").stdout == packet["prompt"]
    assert [(item["path"], item["date"]) for item in packet["items"]][-2:] == [
        (day(2), "2026-03-02"),
        (day(9), "2026-03-09"),
    ]
    assert "tokens" in cli("review").stdout and contents(root) == before


def test_an_item_that_is_left_out_is_no_lesson_and_its_gates_are_unknown(reviewer, root, assessed):
    write(root, {day(3): "- Lesson: always run migrations before the deploy, or the workers crash.\n"})
    assert assessed("migrations").kind is Kind.LESSON
    reviewer.all(read=lambda packet: {"entries": [], "episodes": []})
    assert (assessed("migrations").kind, assessed("migrations").verdicts) == (Kind.EVENT, ())
    assert outcomes(assessed("kratten")) == ["unknown"] * 4 + ["pass"]


def test_a_lesson_in_a_daily_note_gains_all_five_gates(reviewer, assessed):
    reviewer.all(read=lambda packet: {"entries": [{"n": [3], "kind": "lesson", "subject": "poort"}], "decisions": [4]})
    lesson = assessed("Het hek")
    assert lesson.passes and lesson.subject == "poort" and "Het hek" in lesson.takeaway
    assert assessed("Alweer").is_decision and not lesson.is_decision


def test_moving_an_entry_keeps_its_verdict_and_editing_asks_for_it_alone(reviewer, root, assessed):
    write(root, {"MEMORY.md": "- Vandaag twaalf kratten verstuurd.\n- De kraan tilt twaalf ton.\n"})
    reviewer.all()
    moved = "\n\n1. Vandaag twaalf  kratten verstuurd. <!-- verified 2026-03-19 -->\n2. De kraan tilt tien ton.\n"
    write(root, {"MEMORY.md": None, "mistakes.md": moved})
    assert [(item["path"], item["start"]) for item in reviewer.next()["items"]] == [("mistakes.md", 4)]
    assert assessed("kratten").outcome(Gate.REUSABLE) is Outcome.FAIL


def test_what_was_passed_over_in_a_note_is_asked_again_once_it_is_curated(reviewer, root, analyse):
    reviewer.all()
    write(root, {"mistakes.md": reviewer.notes[day(2)]})
    assert [item["path"] for item in reviewer.next()["items"]] == ["mistakes.md"]
    reviewer.all(read=lambda packet: {"entries": [{"n": 1, "kind": "lesson"}]})
    assert [episode.path for episode in analyse().memory.review.episodes] == [day(2), day(9)]


def test_identical_text_is_asked_once_and_a_copy_is_no_fresh_episode(reviewer, root, analyse):
    write(root, {day(number): reviewer.notes[day(2)] for number in (3, 4)})
    assert len(reviewer.next()["items"]) == 4 and "same words on 3 days" in reviewer.prompts[0]
    reviewer.all()
    review = analyse().memory.review
    assert [episode.day.day for episode in review.episodes] == [2, 9] and review.coverage_of().waiting == 0


def test_a_logged_failure_counts_on_each_day_and_on_later_ones_without_asking(reviewer, root, analyse):
    write(root, {day(9): None, day(3): reviewer.notes[day(2)]})
    reviewer.all(read=lambda packet: reviewer.read(packet, each_copy=True))
    [pattern] = analyse({day(5): reviewer.notes[day(2)]}).memory.review.patterns
    assert [episode.day.day for episode in pattern.episodes] == [2, 3, 5] and reviewer.next("--task", "read") is None


def test_a_later_round_adds_to_a_pattern_and_shows_only_new_notes(reviewer, root, analyse):
    reviewer.all()
    [before] = analyse().memory.review.patterns
    write(root, {day(16): "- Slagboom klem na spanningsdip.\n"})
    reviewer.prompts.clear()
    reviewer.all()
    [after] = analyse().memory.review.patterns
    assert (after.id, after.title, len(after.episodes)) == (before.id, "The zqtitle", 3)
    assert not any(words in prompt for prompt in reviewer.prompts for words in ("kratten", "Het hek", "Alweer"))


def test_an_episode_without_a_pattern_is_offered_again_beside_new_ones(reviewer, root, analyse):
    reviewer.all(group=lambda packet: {"patterns": []})
    write(root, {day(16): "- Slagboom klem na spanningsdip.\n"})
    reviewer.all(group=lambda packet: {"patterns": [{"n": [1, 3], "title": "Dicht"}]})
    assert [episode.day.day for episode in analyse().memory.review.patterns[0].episodes] == [2, 16]


def test_merged_patterns_keep_the_older_id_and_answer_to_the_other(reviewer, root, analyse):
    write(root, {day(3): "- Pomp lekt.\n", day(10): "- Pomp lekt weer.\n"})
    reviewer.all(group=lambda packet: {"patterns": [{"n": [1, 3], "title": "Hek"}, {"n": [2, 4], "title": "Pomp"}]})
    older, newer = analyse().memory.review.patterns
    write(root, {day(16): "- Alles stuk.\n"})
    reviewer.all(group=lambda packet: {"patterns": [{"n": [1], "known": ["P2", "P1"], "title": "Stroom"}]})
    [merged] = analyse().memory.review.patterns
    assert (merged.id, merged.former_ids, merged.title, len(merged.episodes)) == (older.id, (newer.id,), "Stroom", 5)


def test_a_pattern_that_loses_a_source_loses_its_title_and_is_asked_for_a_new_one(reviewer, root, analyse):
    write(root, {day(16): "- Slagboom klem na spanningsdip.\n"})
    reviewer.all()
    [before] = analyse().memory.review.patterns
    [lapsed] = analyse({day(2): None}).memory.review.patterns
    assert lapsed.id == before.id and "zqtitle" not in lapsed.title
    reviewer.all(group=lambda packet: {"patterns": [{"n": [1, 2], "title": "Nieuw"}]})
    assert [(one.id, one.title) for one in analyse().memory.review.patterns] == [(before.id, "Nieuw")]


def test_episodes_of_one_day_make_no_pattern(reviewer, root, analyse):
    write(root, {"memory/2026-03-02-avond.md": "- Nog steeds dicht.\n"})
    reviewer.all(group=lambda packet: {"patterns": [{"n": [1, 2], "title": "Dicht"}]})
    assert analyse().memory.review.patterns == ()


def test_skipped_items_keep_their_guesses_until_the_user_asks_again(reviewer, cli, assessed):
    assert reviewer.all(read=lambda packet: {"skip": True}) == ["read"]
    assert assessed("kratten").judged_by == "words" and "Skipped: 4 items" in cli("review").stdout
    assert cli("review", "--again").exit_code == 0
    assert len(reviewer.next()["items"]) == 4


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("I could not do this.", "no JSON object"),
        ('{"packet": "read-1", "entries": [{"n": [1], "kind"', "cut off"),
        ('{"packet": ["x"]}', "not the id of a packet"),
        pytest.param('{"packet": ' + "[" * 100_000, "broken", id="deep"),
        pytest.param("x" * 1_000_001, "longer than", id="long"),
        ({"packet": "read-00000000-4-28000-000000"}, "no longer waits"),
        ({"patterns": []}, "neither"),
        ({"entries": [{"n": [9], "kind": "fact"}]}, "no item 9"),
        ({"entries": [{"n": [0], "kind": "fact"}]}, "no item 0"),
        ({"entries": [{"n": [], "kind": "fact"}]}, "empty"),
        ({"entries": [{"n": [True], "kind": "fact"}]}, "entries[0].n"),
        ({"entries": [{"n": [1], "kind": "poem"}]}, "entries[0].kind"),
        ({"entries": [{"n": [1], "kind": "fact", "fails": ["secret"], "why": "x"}]}, "fails"),
        ({"entries": [{"n": [1], "kind": "fact", "fails": ["reusable"]}]}, '"why"'),
        ({"entries": [{"n": [1], "kind": "fact"}, {"n": [1], "kind": "task"}]}, "Item 1 stands in two"),
        ({"entries": [{"n": [1], "kind": "fact"}], "episodes": [{"n": [3], "summary": "…"}]}, '"summary"'),
        ({"episodes": [{"n": [3], "summary": f"Again {n}."} for n in range(50)]}, "far more episodes"),
    ],
)
def test_a_bad_answer_says_what_to_mend_and_stores_nothing(reviewer, root, body, says):
    packet, before = reviewer.next(), contents(root)
    result = reviewer.answer(packet, body)
    assert (result.exit_code, contents(root)) == (1, before) and says in result.stderr


def test_the_prompt_itself_is_no_answer(reviewer):
    packet = reviewer.next()
    assert reviewer.answer(packet, packet["prompt"]).exit_code == 1
    assert (
        reviewer.answer(packet, packet["prompt"].replace('"packet": "…"', f'"packet": "{packet["packet"]}"')).exit_code
        == 1
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_answer_is_read_as_windows_saves_it(reviewer, cli, encoding):
    packet = reviewer.next()
    reviewer.file.write_text(json.dumps({"packet": packet["packet"], **reviewer.read(packet)}), encoding=encoding)
    assert cli("review", "--answer", reviewer.file).exit_code == 0


def test_an_answer_holds_while_other_notes_change_but_not_its_own_and_only_once(reviewer, root):
    packet = reviewer.next()
    write(root, {day(2): "- Anders.\n"})
    assert "no longer waits" in reviewer.answer(packet, reviewer.read(packet)).stderr
    write(root, {day(2): reviewer.notes[day(2)], day(10): "- Nieuwer.\n"})
    assert reviewer.answer(packet, reviewer.read(packet)).exit_code == 0
    assert reviewer.answer(packet, reviewer.read(packet)).exit_code == 1


def test_packets_keep_to_their_size_and_cover_each_entry_once(reviewer, root):
    write(root, {day(n): "".join(f"- Ronde {n}.{i}: {'lang ' * 20}\n" for i in range(12)) for n in range(10, 16)})
    seen = []

    def read(packet):
        seen.extend((item["path"], item["start"]) for item in packet["items"])
        return {"entries": []}

    assert len(reviewer.all("--size", "8000", read=read)) > 3
    assert len(seen) == len(set(seen)) == 76 and max(map(len, reviewer.prompts)) <= 8000


def test_past_weeks_and_commits_are_judged_by_the_same_answers(reviewer, root, cli, analyse):
    commit(root, "2026-03-10", {})
    reviewer.all()
    rates = [
        point.gate_pass_rate for point in analyse().report.trend if point.agent is None and point.week > "2026-W10"
    ]
    assert rates and set(rates) == {0}
    assert cli("check", "--since", "HEAD", "--fail-on", "warning").exit_code == 0


def test_unreviewed_documents_stay_the_same_objects_from_run_to_run(reviewer, analyse):
    from recallboard.pipeline import Run

    first = analyse({"knowledge/getij.md": "- Hoogwater om zes uur.\n"})
    assert first.memory
    packet = reviewer.next()
    reviewer.answer(packet, reviewer.read(packet))
    second = Run(first.paths, first.settings, previous=first)
    assert second.memory.by_path["SOUL.md"] is first.memory.by_path["SOUL.md"]
    assert second.memory.by_path["MEMORY.md"] is not first.memory.by_path["MEMORY.md"]
    assert Run(first.paths, first.settings, previous=second).memory is second.memory


def test_two_branches_that_review_different_notes_merge_cleanly(reviewer, root, analyse):
    commit(root, "2026-03-10", {})
    reviewer.all()
    commit(root, "2026-03-10", {})
    for branch, number in (("one", 11), ("two", 12)):
        git(root, "checkout", "-q", "-b", branch, "main")
        write(root, {day(number): f"- Storing {number}.\n"})
        reviewer.all()
        commit(root, "2026-03-12", {})
    git(root, "merge", "-q", "--no-edit", "one")
    review = analyse().memory.review
    assert review.coverage_of().waiting == 0 and [len(pattern.episodes) for pattern in review.patterns] == [4]


def test_answers_are_found_from_the_team_and_from_one_agent(reviewer, root, cli):
    write(root, dict.fromkeys(reviewer.notes))
    write(root, {f"workspace-a/{path}": text for path, text in reviewer.notes.items()})
    write(root, {"workspace-b/SOUL.md": "# Soul\n\nYou are Gull.\n", f"workspace-b/{day(4)}": "- Ook hier dicht.\n"})
    reviewer.all("--agent", "a")
    assert [item["path"] for item in reviewer.next()["items"]] == [f"workspace-b/{day(4)}"]
    reviewer.all()
    assert cli("review", "workspace-b").stdout.startswith("Reviewed: 1 of 1 entry.")
    assert cli("review", "workspace-a", "workspace-b").stdout.startswith("Reviewed: 5 of 5 entries.")


@pytest.mark.parametrize("words", [("--next", "--prune"), ("--why", "x"), ("--answer", "missing"), ("--with", "")])
def test_a_wrong_call_exits_2(reviewer, cli, words):
    assert cli("review", *words).exit_code == 2


def test_numbers_may_be_given_as_ranges(reviewer, assessed):
    packet = reviewer.next()
    for wrong, says in (("4-2", "neither a number"), ("all", "neither a number"), ("3-9", "no item 5")):
        assert says in reviewer.answer(packet, {"entries": [{"n": [wrong], "kind": "task"}]}).stderr
    twice = [{"n": "1-3", "kind": "task"}, {"n": 2, "kind": "fact"}]
    assert "Item 2 stands in two" in reviewer.answer(packet, {"entries": twice}).stderr
    assert reviewer.answer(packet, {"entries": [{"n": ["1", "2 - 3"], "kind": "task"}]}).exit_code == 0
    assert [assessed(words).kind is Kind.TASK for words in ("kratten", "tilt", "hek", "Alweer")] == [1, 1, 1, 0]


def test_recent_notes_come_first_and_each_before_its_recaps(reviewer, root):
    days = ["2025-11-03", "2025-11-04", "2026-02-01", "2026-03-02", "2026-03-09"]
    write(root, {f"memory/{one}.md": f"- {one}: {'lang ' * 400}\n" for one in days} | {"MEMORY.md": None})
    seen = []
    reviewer.all("--size", "8000", read=lambda packet: seen.append(packet["items"][0]["date"]) or {"entries": []})
    assert seen == [*days[2:], *days[:2]]


def test_no_packet_is_left_with_only_the_tail_of_a_note(reviewer, root):
    for lines in range(20, 32):
        write(root, {day(9): "".join(f"- Ronde {i}: {'lang ' * 20}\n" for i in range(lines))})
        assert lines + 3 - len(reviewer.next("--size", "8000")["items"]) not in (1, 2, 3)
    assert len(reviewer.next("--size", "8000")["items"]) < lines


def test_subjects_are_offered_again_unless_their_note_is_kept_out_of_git(reviewer, root):
    write(root, {".gitignore": "MEMORY.md\n"})
    git(root, "init", "-q")

    def read(packet):
        subject = "zqwerf" if packet["items"][0]["path"] == "MEMORY.md" else "zqpoort"
        return {"entries": [{"n": 1, "kind": "fact", "subject": subject}]}

    reviewer.all(read=read)
    write(root, {day(16): "- Slagboom klem.\n"})
    assert "Subjects so far: zqpoort\n" in reviewer.next()["prompt"]


def test_a_curated_episode_counts_on_the_day_that_it_tells_of_and_never_on_that_of_a_stamp(reviewer, root, analyse):
    curated = (
        "## 2026-03-15\n\n- Op de dertiende lekte de pomp.\n\n## Kraan\n\n- Kraan stuk. Last updated: 2026-03-18\n"
    )
    write(root, {"MEMORY.md": curated})
    episodes = [{"n": n, "summary": f"Trouble {n}.", "day": "2026-03-13"} for n in (1, 2, 3, 4)]
    reviewer.all("--task", "read", read=lambda packet: {"episodes": episodes})
    assert [episode.day.day for episode in analyse().memory.review.episodes] == [2, 9, 13]
    assert "2026-03-13, curated: Trouble 1." in reviewer.next()["prompt"]


def test_written_rules_are_shown_by_what_they_say_under_their_heading(reviewer, root):
    record = (
        "## [LRN-1] Tide gate\n\n**Logged**: 2026-03-01\n**Priority**: high\n**Status**: pending\n\n"
        f"### Details\n\n{'The gate stayed shut for an hour. ' * 12}\n\nAlways reset the breaker after a power cut.\n"
    )
    write(root, {"MEMORY.md": "## When not to call the harbour master\n\n- Short outages\n", "mistakes.md": record})
    reviewer.all(
        "--task", "read", read=lambda packet: reviewer.read(packet) | {"entries": [{"n": "1-3", "kind": "lesson"}]}
    )
    prompt = reviewer.next()["prompt"]
    assert "When not to call the harbour master > Short outages" in prompt
    assert "Tide gate > Always reset the breaker" in prompt and "Priority" not in prompt


def test_the_hint_after_an_answer_counts_what_waits_and_repeats_the_options(reviewer, cli):
    packet = reviewer.next("--size", "9000")
    words = "--public", "--task", "read", "--task", "group"
    said = reviewer.answer(packet, reviewer.read(packet), *words).stdout
    again = "recallboard review --as-of 2026-03-20 --public --size 9000 --task read --task group --next"
    assert "Still waiting: 1 packet (1 group). Answers open packets of later tasks." in said and again in said
    assert again in cli("review", "--size", "9000", *words).stdout
    packet = reviewer.next(*words)
    done = "Nothing waits for review in read or group."
    assert done in reviewer.answer(packet, reviewer.group(packet), *words).stdout
    assert cli("review", "--next", *words).stdout == f"{done}\n"
    assert cli("review", "--next", "--agent", "main", *words).stdout == f"{done[:-1]} for main.\n"
    assert "Waiting: " in cli("review").stdout


@pytest.mark.parametrize(
    ("summaries", "passages"),
    [
        (["The pump leaked.", "The crane jammed."], [(3, 19), (21, 37)]),
        (["The pump leaked."], [(1, 37)]),
        (["Ein Leck.", "Eine Klemme."], [(1, 37), (1, 37)]),
    ],
)
def test_each_trouble_of_a_long_entry_is_quoted_where_it_is_told(reviewer, root, analyse, summaries, passages):
    parts = [f"### {name}\n\n" + "- One more step.\n" * 15 for name in ("The pump leaked", "The crane jammed")]
    write(root, {"MEMORY.md": None, day(2): None, day(9): "\n".join(["## [ERR-20260309-001] Yard\n", *parts])})
    reviewer.all("--task", "read", read=lambda _: {"episodes": [{"n": 1, "summary": one} for one in summaries]})
    assert [(one.start, one.end) for one in analyse().memory.review.episodes] == passages
