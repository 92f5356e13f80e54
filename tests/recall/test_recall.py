import json
import subprocess
import sys

import pytest

from recallboard.text.tokens import estimate_tokens
from support import SOUL, contents, day, fake

SKILL = "---\nname: tls\ndescription: Use for certificate renewal.\n---\n\nRun certbot.\n"
TIERS = {
    **SOUL,
    "memory/2026-01-05.md": "- Certificate renewal failed; certificate renewal was retried.\n",
    day(18): "- Asked about certificate renewal, fares, piers and the kiosk.\n- Painted the gangway.\n",
    "MEMORY.md": "## Upkeep (2026-02-01)\n- Pier 3 is shallow.\n- Certificate renewal is due each quarter.\n",
    "skills/tls/SKILL.md": SKILL,
    "skills/fares/SKILL.md": "---\nname: fares\ndescription: Season ticket renewal.\n---\n\nOpen the till.\n",
}


def test_the_order_of_tiers_is_strict_and_a_weak_skill_is_left_out(given, recalled):
    given(TIERS)
    paths = [hit["path"] for hit in recalled("certificate renewal")]
    assert paths == ["skills/tls/SKILL.md", "MEMORY.md", day(18), "memory/2026-01-05.md"]
    assert [hit["layer"] for hit in recalled("certificate renewal", "--limit", "1")] == ["skills"]


def test_only_the_relevant_lines_come_with_path_date_and_staleness(cli, given):
    given(TIERS)
    expected = "MEMORY.md:2 (longterm, 2026-02-01, stale: verify before acting)\n  - Pier 3 is shallow.\n"
    assert cli("recall", "shallow").stdout == expected
    assert cli("recall", "gangway").stdout == f"{day(18)}:2 (daily, 2026-03-18)\n  - Painted the gangway.\n"


def test_a_heading_finds_its_bullets_as_one_result(given, recalled):
    given(TIERS)
    assert [(hit["start"], hit["end"]) for hit in recalled("upkeep")] == [(2, 3)]


def test_archives_come_last_and_notes_after_today_not_at_all(given, recalled):
    given({**TIERS, "memory/archive/old.md": "- The gangway is red.\n", day(25): "- Gangway gone.\n"})
    assert [(hit["path"], hit["archived"]) for hit in recalled("gangway")] == [
        (day(18), False),
        ("memory/archive/old.md", True),
    ]


@pytest.mark.parametrize("budget", [40, 100, 400])
@pytest.mark.parametrize(
    "text",
    [
        "filler " * 3000 + "capstan" + " filler" * 3000,
        "filler\n" * 500 + "capstan\n" + "filler\n" * 500,
        "填充" * 900 + "capstan",
    ],
    ids=["line", "lines", "chinese"],
)
def test_the_budget_holds_and_the_match_is_in_it(cli, given, text, budget):
    given({day(number): f"{number} {text}\n" for number in range(1, 4)})
    output = cli("recall", "capstan", "--budget", budget).stdout
    assert "capstan" in output
    assert estimate_tokens(output) <= budget


def test_synonyms_come_from_the_settings_too(given, recalled):
    given(TIERS)
    assert not recalled("brow")
    given({"recallboard.toml": '[recall]\nsynonyms = [["brow", "gangway"]]\n'})
    assert [hit["path"] for hit in recalled("brow")] == [day(18)]


def test_nothing_is_withheld_but_credentials_and_escapes(cli, given, root):
    token = f"ghp_{fake(1, 36)}"
    files = {"USER.md": f"- Skipper: <private>Ailsa</private>, ailsa@example.com, \x1b[2J {token}\n"}
    before = contents(given({**files, "recallboard.toml": "[privacy]\npublic = true\n"}))
    for output in (cli("recall", "skipper").stdout, cli("brief").stdout):
        assert "Ailsa</private>, ailsa@example.com" in output
        assert token not in output
        assert "\x1b" not in output
    assert contents(root) == before


def test_a_miss_is_recorded_once_privately_and_is_no_answer(cli, given, root, recalled, report):
    given({**SOUL, day(18): "- Painted the gangway.\n"})
    assert recalled("gangway", "--record-miss")
    assert not (root / "memory/observations.md").exists()
    for _ in range(2):
        assert recalled("zeppelin</private> mooring", "--record-miss") == []
    assert (root / "memory/observations.md").read_text().count("zeppelin") == 1
    assert "mooring" not in json.dumps(found := report())
    assert not found["findings"]


@pytest.mark.parametrize("query", ["飞艇的系泊方法", "飛行船のつなぎかた", "dirigible"])
def test_a_blind_spot_raises_no_finding_in_any_language(cli, given, report, query):
    given({**SOUL, day(18): "- Painted the gangway.\n"})
    assert "Added memory/observations.md" in cli("recall", query, "--record-miss").stderr
    assert not report()["findings"]


def test_a_credential_in_a_missed_query_is_not_recorded(cli, given, root):
    before = contents(given(SOUL))
    assert cli("recall", f"ghp_{fake(1, 36)}", "--record-miss").exit_code == 1
    assert contents(root) == before


def test_weak_matches_are_flagged_and_still_a_miss(given, root, recalled):
    given(TIERS)
    assert [hit["weak"] for hit in recalled("who owns the steel gangway", "--record-miss")] == [True]
    assert "steel gangway" in (root / "memory/observations.md").read_text()


def test_the_log_feeds_usage_and_holds_no_query(cli, given, root, analyse):
    given({f"agents/{name}/{path}": text for name in ("skua", "tern") for path, text in TIERS.items()})
    cli("recall", "shallow", "--log", "--agent", "tern")
    line = {"version": 1, "date": "2026-03-20", "results": [{"path": "MEMORY.md", "start": 2, "end": 2}]}
    assert json.loads((root / "agents/tern/.recallboard/recalls.jsonl").read_text()) == line
    assert [(recall.agent, recall.start) for recall in analyse().memory.recalls] == [("tern", 2)]


def test_an_agent_recalls_its_own_memory_and_a_team_all(given, recalled):
    given({f"agents/{name}/MEMORY.md": f"- The gangway is {name}'s.\n" for name in ("skua", "tern")})
    assert [hit["path"] for hit in recalled("gangway", "--agent", "tern")] == ["agents/tern/MEMORY.md"]
    assert len(recalled("gangway")) == 2


def test_without_the_extra_semantic_says_how_to_install_it(cli, given, monkeypatch):
    given(SOUL)
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    result = cli("recall", "ferry", "--semantic")
    assert result.exit_code == 2
    assert "pip install '.[semantic]'" in result.stderr


@pytest.mark.parametrize("words", [("recall", "ferry"), ("brief",)])
def test_the_quick_commands_import_nothing_heavy(given, words):
    command = [sys.executable, "-X", "importtime", "-m", "recallboard", *words]
    imports = subprocess.run(command, cwd=given(SOUL), capture_output=True, text=True, check=True).stderr
    assert not [
        name for name in ("mkdocs", "jinja2", "numpy", "recallboard.rules", "recallboard.patterns") if name in imports
    ]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        *((query, "trays") for query in ("March 3", "3 March 2026", "2026年3月3日", "20260303", "trays on Mar 3")),
        ("December 9", "salt"),
        ("kiosk", "dim"),
    ],
)
def test_a_note_is_found_by_its_day_in_any_form_and_a_topic_by_its_folder(given, recalled, query, found):
    notes = {"memory/2026-03-03.md": "- Counted trays.\n", "memory/2025-12-09.md": "- Spread salt.\n"}
    given({**notes, "memory/projects/kiosk/notes.md": "- The screen is dim.\n"})
    first = recalled(query)[0]
    assert (found in first["text"], first["weak"]) == (True, False)
