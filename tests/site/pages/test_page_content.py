import json
import re
from datetime import date

import pytest

from recallboard.model.urls import entry_anchor
from recallboard.model.vocabulary import Outcome
from recallboard.site.pages.methods import method_checklists
from recallboard.site.pages.report_view import ReportView
from support import commit, day, fake

MAXIM = "## Lessons\n- Always be careful.\n"
TRICK = '<script>x()</script> "><i onclick=x()> {{ 6 * 7 }} @@body@@ @@root@@'


def text_of(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def test_memory_stays_text_on_every_page(site):
    built = site(
        {
            "MEMORY.md": f"---\ntitle: '{TRICK}'\ntags: ['{TRICK}']\n---\n# {TRICK}\n\n- Always do {TRICK}\n",
            "CONTEXT.md": f"- {TRICK}\n",
            'memory/"><i onclick=x()>.md': "- A name that is markup.\n",
            "skills/x/SKILL.md": f"---\nname: '{TRICK}'\ndescription: '{TRICK}'\n---\n{TRICK}\n",
            day(2): f"## {TRICK}\n- Project: {TRICK}\n- Lesson: when the relay fails, never run {TRICK} #promote\n",
            "recallboard.toml": f"[site]\ntitle = '{TRICK}'\n[agents.'.']\nname = '{TRICK}'\n",
        }
    )
    for url, html in built.pages().items():
        assert "<script>x" not in html, url
        assert "<i onclick" not in html, url
        assert html.count('<div id="rb">') == 1, url
    assert "{{ 6 * 7 }} @@body@@ @@root@@" in built.page_of("MEMORY.md")


def test_each_finding_has_a_row_that_links_to_its_entry(site):
    built = site({"MEMORY.md": MAXIM})
    (entry,) = built.report.memory.by_path["MEMORY.md"].entries
    (row,) = [row for row in built["_team/findings/index.html"].split("<li data-") if "gate-boundaries</a>" in row]
    assert built["_team/findings/index.html"].count("<li data-keys") == len(built.report.findings)
    assert f"memory.html#{entry_anchor(entry.id)}" in row


def test_verdicts_and_findings_follow_their_entry(site):
    page = text_of(site({"MEMORY.md": MAXIM + "- The ferry is called Petrel.\n"}).page_of("MEMORY.md"))
    assert re.search(r"Always be careful\..*✕ boundaries.*gate-boundaries.*The ferry is called Petrel", page)


def test_a_silenced_finding_stays_visible(site):
    built = site({"MEMORY.md": "- See [the map](gone.md). <!-- recallboard:ignore broken-link -->\n"})
    assert "Silenced by a comment" in built["_team/findings/index.html"]


def test_cut_lines_are_marked_in_the_document_and_in_the_budget(site):
    built = site(
        {"MEMORY.md": "".join(f"- Berth {number} takes ferries up to forty metres.\n" for number in range(600))}
    )
    ((start, end),) = built.report.memory.startups[0].files[-1].cut
    page = built.page_of("MEMORY.md")
    assert f"Lines {start}–{end} are cut off" in page
    assert len(re.findall(r'<li[^>]*class="[^"]*rb-cut', page)) == end - start + 1
    assert f"Never sees lines {start}–{end}" in text_of(built["main/index.html"])


def test_a_note_has_its_age_its_neighbours_its_backlinks_and_an_edit_link(site, root):
    commit(root, "2026-03-09", {day(number): f"- Sailing {number}.\n" for number in (2, 5, 9)})
    settings = '[site]\nrepo_url = "https://github.com/harbour/memory"\n'
    page = site({"MEMORY.md": f"- See [that day]({day(5)}).\n", "recallboard.toml": settings}).page_of(day(5))
    assert "Mar 5, 2026 From the file&#39;s name" in text_of(page)
    assert 'rel="prev" href="../../main/daily/2026-03-02.html"' in page
    assert 'rel="next" href="../../main/daily/2026-03-09.html"' in page
    assert "Linked from MEMORY.md:1" in text_of(page)
    assert f'href="https://github.com/harbour/memory/edit/main/{day(5)}"' in page


def test_a_withheld_file_is_listed_and_none_of_its_words_are(site):
    built = site({"USER.md": "# Quillon\n- Lives in Marrowgate. #marrowgate\n"})
    assert "USER.md" in built["_team/sources/withheld.html"]
    assert not [url for url, html in built.pages().items() if re.search("quillon|marrowgate", url + html, re.I)]


def test_a_lifted_safeguard_is_announced(site):
    assert "No safeguard is switched off" in site()["_team/sources/withheld.html"]
    built = site({"USER.md": "- Likes tea.\n", "recallboard.toml": '[privacy]\npublish = ["USER.md"]\n'})
    assert "Switched off." in built["_team/sources/withheld.html"]


def test_tags_that_differ_in_case_share_a_page(site):
    page = site({day(2): "- Moved the buoy. #Harbour\n", day(3): "- Painted the pier. #harbour\n"})[
        "_team/tags/harbour.html"
    ]
    assert page.index("Painted the pier") < page.index("Moved the buoy")


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("index.html", "recallboard note"),
        ("_team/skills/index.html", "recallboard promote"),
        ("_team/queue/index.html", "#promote"),
        ("main/mistakes/index.html", "--to mistakes"),
    ],
)
def test_an_empty_page_says_what_to_do(site, url, advice):
    assert advice in site()[url]


@pytest.mark.parametrize(
    ("files", "outcome"),
    [
        ({}, Outcome.NA),
        ({"CONTEXT.md": "> Last updated: 2026-03-19\n\n- Fitting the new ramp.\n"}, Outcome.PASS),
        ({"CONTEXT.md": "> Last updated: 2026-03-01\n\n- Fitting the new ramp.\n"}, Outcome.FAIL),
        ({"CONTEXT.md": "- Fitting the new ramp.\n"}, Outcome.UNKNOWN),
    ],
)
def test_a_method_tells_absent_and_undated_from_fresh(site, files, outcome):
    built = site(files)
    by_name = {method.name: method for method in method_checklists(ReportView(built.report, built.settings), "main")}
    assert list(by_name) == ["fenglei", "immune", "soul", "three-tier", "five-layer"]
    assert next(check.outcome for check in by_name["immune"].checks if check.claim == "State is fresh") is outcome


def test_a_skill_is_unused_only_where_a_log_says_so(site):
    skill = {"skills/moor/SKILL.md": "---\nname: moor\ndescription: Moor a ferry.\n---\nTie the bow first.\n"}
    assert "Uses Unknown" in text_of(site(skill).page_of("skills/moor/SKILL.md"))
    recall = {"version": 1, "date": "2026-03-18", "results": [{"path": "skills/moor/SKILL.md", "start": 5, "end": 5}]}
    logged = site({".recallboard/recalls.jsonl": json.dumps(recall) + "\n"})
    assert "Uses 1 last on Mar 18, 2026" in text_of(logged.page_of("skills/moor/SKILL.md"))


def test_the_next_actions_name_a_rule_once(site):
    keys = {day(number): f"- token: ghp_{fake(number, 36)}\n" for number in range(14, 20)}
    titles = re.findall(r'class="action">\s*<p><a[^>]*>([^<]+)', site({**keys, "MEMORY.md": MAXIM})["index.html"])
    assert titles == ["Remove a credential"]


def test_a_very_long_file_says_whose_verdicts_it_leaves_out(site, monkeypatch):
    monkeypatch.setattr("recallboard.site.pages.note_context._MOST_VERDICTS", 1)
    facts = "## Fleet (2026-03-19)\n- The `Petrel` has two decks.\n- Berth 4 uses PostgreSQL 16.\n\n"
    page = site({"MEMORY.md": facts + MAXIM}).page_of("MEMORY.md")
    assert page.count('class="verdicts"') == 2
    assert "The verdicts on 1 later entry" in page


def test_a_note_page_does_not_change_with_the_date_or_with_unrelated_notes(site):
    before = site(
        {day(2): "## Ramp\n- Lesson: when the `ramp` jams, always grease it first. #ramp\n", day(3): "- Sailed.\n"}
    )
    after = site({day(9): "- Painted the ramp. #ramp\n", "MEMORY.md": MAXIM}, as_of=date(2026, 5, 1))
    url = "main/daily/2026-03-02.html"
    assert before.files[url].page.context() == after.files[url].page.context()
    assert before[url] == after[url]
    assert before.page_of(day(3)) != after.page_of(day(3))


def test_scattered_cuts_read_as_one_summary(site):
    lines = [
        f"- Never moor at berth {n}." if n % 40 == 0 else f"- Berth {n} takes ferries of forty metres."
        for n in range(900)
    ]
    built = site({"AGENTS.md": "\n".join(lines)})
    (cut,) = [file.cut for file in built.report.memory.startups[0].files if file.cut]
    (sign,) = re.findall(r'class="cut-sign">([^<]+)', built.page_of("AGENTS.md"))
    assert len(cut) > 1
    assert sign.startswith(f"{sum(end - start + 1 for start, end in cut)} lines in {len(cut)} places")


def test_entries_below_a_heading_that_names_the_project_share_a_row(site):
    note = "## 09:00 [harbour] Jobs\n\n- Moved it.\n- [ ] Paint it\n\n| Pier | Depth |\n|-|-|\n| north | 9 |\n"
    page = site({day(2): note})["_team/projects/harbour.html"]
    assert page.count("<li data-keys") == 1
    assert "3 entries with this project" in page
    assert "task (1)" in page


LESSON = "## Oven\n- Lesson: when the deck oven smokes, clean its tray, because flour burns there.\n"


def test_the_overview_shows_the_last_full_week_and_the_running_one_only_until_there_is_one(site):
    monday = date(2026, 3, 16)
    assert "This week so far" in site({day(16): "- Opened up.\n"}, monday)["index.html"]
    page = text_of(site({day(11): LESSON}, monday)["index.html"])
    assert re.search(r"The last full week .*Mar 9 to Mar 15.*clean its tray", page)


def test_the_overview_does_not_deny_an_error_that_the_digest_lists(site):
    page = text_of(site({day(11): "- Counted the trays.\n", "skills/ship/SKILL.md": "Push.\n"})["index.html"])
    assert "names no pattern, lesson or decision" in page


def test_instructions_alone_show_no_empty_layer_or_panel(site):
    built = site()
    page = text_of(built["index.html"])
    assert "What it knows" in page
    assert not re.search("Long-term|Mistakes|Activity|Learning funnel|Trend", page)
    assert "Mistakes" not in built["main/identity/index.html"]


def test_the_overview_gives_a_finding_once(site):
    page = text_of(site({day(11): "- Counted the trays.\n", "skills/ship/SKILL.md": "Push.\n"})["index.html"])
    assert "The last full week" in page
    assert page.count("This skill will not load") == 1


def test_a_guess_says_so_and_how_to_overrule_it(site):
    built = site({"MEMORY.md": MAXIM})
    (entry,) = built.report.memory.by_path["MEMORY.md"].entries
    page = built.page_of("MEMORY.md")
    assert "<i>guessed</i>" in page
    assert f"recallboard review --overrule {entry.id} --pass " in page


def test_a_pass_rate_says_how_much_it_leaves_out(site):
    built = site({"MEMORY.md": MAXIM + "\n## Misc (2026-03-19)\n- Whatever floats best.\n"})
    results = [entry.assessment.passes for entry in built.report.memory.by_path["MEMORY.md"].entries]
    assert results == [False, None]
    assert "0% of 1 judged; 1 more unknown" in text_of(built["main/longterm/index.html"])


def test_a_new_line_renews_no_other(site):
    memory = (
        "## Piers (2026-01-05)\n- The north pier is 90 m long.\n\n## Fleet (2026-03-19)\n- `Petrel` has two decks.\n"
    )
    page = text_of(site({"MEMORY.md": memory}).page_of("MEMORY.md"))
    assert re.search(r"Verify before acting 1 of 2 entries\..* The north pier is 90 m long\. Jan 5, 2026", page)


def test_an_entry_whose_file_has_changed_since_is_the_one_to_verify_first(site, root):
    steps = [f"step {number}\n" for number in range(60)]
    rules = "- Moor with `scripts/moor.sh`, which ties the bow first.\n"
    commit(root, "2026-03-02", {"AGENTS.md": rules, "scripts/moor.sh": "".join(steps)})
    commit(root, "2026-03-10", {"scripts/moor.sh": "".join(steps).upper()})
    built = site()
    for page in (built.page_of("AGENTS.md"), built["_team/knowledge/index.html"]):
        assert "scripts/moor.sh has changed since this was written: 100% of its lines, last on Mar 10" in text_of(page)


def test_a_week_with_only_a_decision_shows_it_and_a_plain_one_claims_nothing(site):
    assert "Its digest names no pattern" in site({day(11): "- Counted the trays.\n"})["index.html"]
    page = text_of(site({day(11): "- We decided to buy rye flour from the east mill.\n"})["index.html"])
    assert re.search(r"The last full week .*Decided .*east mill.* guessed", page)


def test_a_rule_that_is_due_is_next_though_its_failure_is_recent(site):
    lessons = {
        5: "The deck oven failed with `E42 tray blocked`. When E42 shows, always clean the tray, because flour burns.",
        11: "Rye was late: the deck oven failed, `E42 tray blocked`. Always clean its tray when flour has burnt there.",
        18: "`E42 tray blocked` again, and the deck oven failed. Always clean the tray after flour is spilt.",
    }
    built = site({day(number): f"- {lesson}\n" for number, lesson in lessons.items()})
    (candidate,) = built.report.promotion.candidates
    assert candidate.is_open
    assert "Turn a pattern into" in built["index.html"]
    assert "The rule, guessed from the notes" in built[f"_team/queue/{candidate.id}.html"]


def test_instructions_alone_get_no_empty_review_figures_and_one_agent_no_team_tab(site):
    built = site()
    assert "Entries reviewed" not in built["_team/sources/review.html"]
    assert "Across the team" not in built["_team/queue/index.html"]


def test_the_calendar_names_a_month_that_begins_in_its_last_week(site):
    assert ">Mar</text>" in site({day(2): "- Counted the trays.\n"}, date(2026, 3, 4))["index.html"]
