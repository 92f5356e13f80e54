import re
from html import unescape

import pytest

from recallboard.site.pages.knowledge.names import key_of, name_in
from support import day, write

INDEX = "_team/knowledge/index.html"
RULE = "Never deploy the ticket shop on a Friday, because nobody watches it at the weekend."


def rows(html):
    found = re.findall(r"<li data-keys=.*?>(.*?)</li>", html, re.DOTALL)
    return [" ".join(unescape(re.sub(r"<[^>]*>", " ", row)).split()) for row in found]


def subject_page(built, name):
    (url,) = set(re.findall(rf'href="../../(_team/knowledge/[^"]+)">{re.escape(name)} <', built[INDEX]))
    return built[url]


@pytest.mark.parametrize(
    "spellings",
    [
        ("Billing Service", "billing-service", "billing_services", "BillingService", "Billing service rules"),
        ("Deploys", "deploy", "Deployment notes"),
        ("Café", "cafe"),
        ("部署", "部署规则"),
    ],
)
def test_spellings_of_one_subject_share_a_key(spellings):
    assert len(set(map(key_of, spellings))) == 1


def test_signs_keep_subjects_apart():
    assert len(set(map(key_of, ["C++", "c#", "C", "F#"]))) == 4


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("🚢 Ferries (2026-03-02)", "Ferries"),
        ("2. C++", "C++"),
        ("Tides, March 5, 2026", "Tides"),
        ("2026-03-02 09:15 Tides", "Tides"),
        ("Backups: what we keep and for how long", "Backups"),
        ("补货点（2026-01-30）", "补货点"),
        ("Lessons learned", ""),
        ("📌 Recent Decisions", ""),
        ("2026-03-02", ""),
        ("The afternoon on which the disk filled up", ""),
    ],
)
def test_what_a_heading_names(heading, name):
    assert name_in(heading) == name


def test_one_page_answers_what_the_team_knows_about_a_subject(tmp_path, site_of):
    files = {
        "agents/ada/SOUL.md": "You are Ada.\n",
        "agents/ada/MEMORY.md": f"# Memory\n\n## Deploys (2026-03-19)\n- {RULE}\n\n## Tides\n- High water is at 6.\n",
        "agents/bo/SOUL.md": "You are Bo.\n",
        "agents/bo/MEMORY.md": f"# Memory\n\n## Shop (2026-03-01)\n- {RULE}\n- The staging host is `pier-2`. #deploy\n"
        "\n## Crew\n- The deploy key is kept in the harbour safe.\n",
        "agents/bo/CONTEXT.md": "## Deploys\n- [ ] Deploy the timetable\n- We decided to ship from the main branch.\n",
        "agents/bo/skills/ship/SKILL.md": "---\nname: ship\ndescription: Deploy the shop.\n---\nPush.\n",
        f"agents/bo/{day(18)}": "- Lesson: when a deploy hangs, always clear the lock first.\n- Deployed twice.\n",
    }
    built = site_of(write(tmp_path / "team", files))
    page = subject_page(built, "Deploys")
    rule, decision, fact, mention, skill = rows(page)
    assert rule.startswith(f"{RULE} rule not reviewed ada , bo Mar 19, 2026 ada/MEMORY.md:4 bo/MEMORY.md:4")
    assert "main branch. decision" in decision
    assert "pier-2" in fact
    assert "stale" in fact
    assert "harbour safe" in mention
    assert skill.startswith("ship Deploy the shop. skill")
    assert "clear the lock" in page
    assert not re.search("timetable|High water|Deployed twice", page)
    assert built[INDEX].count(RULE) == 1


def test_both_sides_of_a_conflict_are_marked(site):
    facts = [f"- The nightly database backup runs at {time} on kettle.\n" for time in ("02:00", "03:30")]
    built = site({"MEMORY.md": f"## Backups\n{facts[0]}- The ferry has two decks.\n\n## Schedules\n{facts[1]}"})
    assert [("in conflict" in row, "backup runs" in row) for row in rows(built[INDEX])].count((True, True)) == 2
    assert "in conflict (2)" in built[INDEX]
    assert built[INDEX].count("in conflict, guessed") == 2


def test_tags_with_signs_get_a_subject_each(site):
    facts = ["The gate uses CMake. #C++", "The ramp uses Conan. #c++", "The kiosk uses NuGet. #c#", "It is new. #C#"]
    built = site({"MEMORY.md": "".join(f"- {fact}\n" for fact in facts)})
    assert [row.split()[3] for row in rows(subject_page(built, "c++"))] == ["CMake.", "Conan."]
    assert "CMake" not in subject_page(built, "c#")


def test_short_facts_under_different_headings_are_different_facts(site):
    built = site({"MEMORY.md": "## Gate\n- Port: 8080\n\n## Kiosk\n- Port: 8080\n"})
    assert sum("8080" in row for row in rows(built[INDEX])) == 2


def test_nothing_withheld_names_a_subject(site):
    private = "## Piers\n- The north pier is long.\n- <private>The code is zqsecret.</private> #zqtag\n"
    built = site({"USER.md": "## Zqhobby\n- Likes tea.\n", "MEMORY.md": private})
    assert not [url for url, html in built.pages().items() if "zq" in (url + html).lower() and "/knowledge/" in url]
    assert "north pier" in built[INDEX]


def test_a_tables_row_names_its_columns(site):
    built = site({"memory/piers.md": "# Piers\n\n| Pier | Depth |\n|---|---|\n| North | 9 m |\n"})
    assert rows(built[INDEX])[0].startswith("Pier: North · Depth: 9 m fact")


def subjects(built):
    return re.findall(r'class="chip" href="[^"]*">([^<]+) <span', built[INDEX])


def test_a_subject_gathers_joined_and_narrower_headings(site):
    notes = "## Git & Deployment\n- Merge first.\n\n## Deploy window\n- Watch the log.\n\n## Git\n- Sign each tag.\n"
    built = site({"MEMORY.md": notes})
    assert [row.partition(".")[0] for row in rows(subject_page(built, "Deployment"))] == [
        "Merge first",
        "Watch the log",
    ]
    assert len(rows(subject_page(built, "Git"))) == 2


def test_what_was_learned_ranks_above_a_heading_of_every_persona_and_single_things_come_last(tmp_path, site_of):
    files = {
        f"agents/{name}/SOUL.md": f"# Soul\n\n## Voice\n- Always sign as {name}.\n- Never shout at {name}'s crew.\n"
        for name in ("ada", "bo", "cy", "di")
    }
    files["agents/ada/MEMORY.md"] = f"## General\n- {RULE}\n\n## Tides\n- High water is at 6.\n- The range is 4 m.\n"
    assert subjects(site_of(write(tmp_path / "team", files))) == ["Tides", "Voice", "General"]


def test_a_sentence_shows_the_code_that_it_leads_to(site):
    built = site({"MEMORY.md": "## Gate\nThe gate opens with:\n\n```sh\ngate open --north\n```\n"})
    assert rows(built[INDEX])[0].startswith("The gate opens with: gate open --north")


def test_tags_and_projects_get_a_tab_only_if_there_are_any(site):
    assert "tags/index.html" not in site({"MEMORY.md": "- The pier is long.\n"})[INDEX]
    page = site({"MEMORY.md": "- The pier is long. #pier\n"})[INDEX]
    assert "tags/index.html" in page and "projects/index.html" not in page


def test_lines_without_a_stop_do_not_run_together(site):
    notes = "## Gate\n- The gate has two motors.\n  - North: 3 kW\n  - South: 2 kW (spare).\n  - Both are grey\n"
    row = rows(site({"MEMORY.md": notes})[INDEX])[0]
    assert row.startswith("The gate has two motors. North: 3 kW · South: 2 kW (spare). Both are grey fact")


def test_an_entry_of_unknown_age_is_stale_only_by_its_file(site):
    notes = "# Piers\n\n## North (2025-01-05)\n- The north pier is long.\n\n## South\n- The south pier is short.\n"
    north, south = (row for row in rows(site({"memory/piers.md": notes})[INDEX]) if "piers.md" in row)
    assert "not reviewed stale Jan 5, 2025" in north
    assert "in a stale file age unknown" in south


def test_the_overview_says_how_many_kinds_are_guessed(site):
    skill = "---\nname: ship\ndescription: Deploy the shop.\n---\nPush.\n"
    built = site({"SOUL.md": f"- {RULE}\n- The pier is long.\n", "skills/ship/SKILL.md": skill})
    assert "For 2 of these, the kind is a guess." in built["index.html"]
