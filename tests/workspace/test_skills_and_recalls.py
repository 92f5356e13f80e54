import json
from datetime import date
from pathlib import Path

import pytest

from support import SOUL, day

PATH = "skills/refund/SKILL.md"
SKILL = "---\nname: refund\ndescription: Refund a ticket.\n---\nOpen the booking.\n"
BARE = "# Refund\nOpen the booking.\n"
HERMES = {"memories/MEMORY.md": "Tides."}


def test_a_skills_folder_is_listed_and_its_samples_are_not_read(read):
    inside = ["assets/SOUL.md", "references/fees.md", "run.py", "sub/SKILL.md"]
    workspace = read({PATH: SKILL, **{f"skills/refund/{path}": "text" for path in inside}})
    (skill,) = workspace.skills
    assert (skill.folder_name, skill.files, skill.installed, skill.use_count) == (
        "refund",
        ("SKILL.md", *inside),
        False,
        None,
    )
    assert [file.role for file in workspace.files] == ["skill", "skill-reference", "skill-reference"]


def test_retired_skills_are_passed_over(read):
    paths = ["skills/.archive/a/SKILL.md", "skills/old/a/SKILL.md", "skills/backup/SKILL.md"]
    assert [skill.path for skill in read(dict.fromkeys(paths, SKILL)).skills] == ["skills/backup/SKILL.md"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("skills/refund/_meta.json", "{}"),
        ("skills/refund/.clawhub/origin.json", "{}"),
        ("skills/refund/.git/HEAD", ""),
        (".clawhub/lock.json", '{"skills": {"refund": {}}}'),
        ("skills-lock.json", '{"skills": {"refund": {}}}'),
        ("skills/.hub/lock.json", '{"installed": {"refund": {}}}'),
        ("skills/.bundled_manifest", "other:1\nrefund:2\n"),
    ],
)
def test_signs_of_an_installed_skill(read, path, text):
    (skill,) = read({**SOUL, PATH: SKILL, path: text}).skills
    assert skill.installed and skill.source_reason


@pytest.mark.parametrize(
    ("runtime", "path", "text", "fault"),
    [
        (SOUL, PATH, BARE, "no description"),
        (SOUL, PATH, SKILL.replace("Refund a", "Use when: a"), ""),
        (SOUL, PATH, SKILL + "x" * 256_000, "256,000 bytes"),
        (SOUL, "skills/a/b/c/d/e/f/SKILL.md", SKILL, ""),
        (SOUL, "skills/a/b/c/d/e/f/g/SKILL.md", SKILL, "6 folders"),
        (SOUL, f".claude/{PATH}", BARE, ""),
        ({"CLAUDE.md": "x"}, f".claude/{PATH}", BARE, ""),
        (HERMES, PATH, BARE, ""),
        ({"memories/memory_summary.md": "x"}, f".agents/{PATH}", BARE, "no description"),
    ],
    ids=range(9),
)
def test_whether_a_skill_loads_depends_on_the_runtime(read, runtime, path, text, fault):
    (skill,) = read({**runtime, path: text}).skills
    assert [(agent, fault in reason) for agent, reason in skill.unloadable] == [("main", True)] * bool(fault)


@pytest.mark.parametrize("text", [SKILL, SKILL + "Then call.\n"], ids=["copy", "different"])
def test_the_skill_of_lower_precedence_is_shadowed(read, text):
    loser, winner = read({**SOUL, PATH: SKILL, ".agents/skills/other/SKILL.md": text}).skills
    assert (loser.shadowed_by, winner.shadowed_by) == ((("main", PATH),), ())


def test_a_link_to_a_skill_does_not_shadow_it(read):
    workspace = read({**SOUL, f".agents/{PATH}": SKILL, "skills/refund": Path("../.agents/skills/refund")})
    assert [(skill.path, skill.shadowed_by) for skill in workspace.skills] == [(f".agents/{PATH}", ())]


def test_an_agents_own_skill_shadows_a_common_one_for_it_alone(read):
    files = {"workspace/SOUL.md": "a", "workspace-b/SOUL.md": "b", PATH: SKILL, f"workspace-b/{PATH}": SKILL + "More."}
    assert read(files).skills[0].shadowed_by == (("b", f"workspace-b/{PATH}"),)


def test_use_is_summed_over_copies(read):
    files = {**HERMES, "profiles/b/SOUL.md": "b"}
    for folder, count, last in (("", 2, "2026-03-04T10:00:00+00:00"), ("profiles/b/", 3, "2026-04-01T10:00:00Z")):
        usage = {"refund": {"use_count": count, "last_used_at": last, "created_by": "agent"}}
        files |= {f"{folder}skills/desk/refund/SKILL.md": SKILL, f"{folder}skills/.usage.json": json.dumps(usage)}
    (skill,) = read(files).skills
    assert (skill.use_count, skill.last_used, skill.installed) == (5, date(2026, 3, 4), False)


def event(stamp, path="MEMORY.md"):
    results = [{"path": path, "startLine": 1, "endLine": 2}]
    return json.dumps({"type": "memory.recall.recorded", "timestamp": stamp, "query": "tides", "results": results})


def test_recall_logs_of_both_kinds(read):
    own = json.dumps({"version": 1, "date": "2026-03-05", "results": [{"path": day(2), "start": 3, "end": 3}]})
    first = event("2026-03-04T10:00:00Z")
    events = [first, "{broken", "[]", event("2026-03-04T11:00:00Z", "gone.md"), event("2026-04-01T10:00:00Z")]
    workspace = read(
        {
            "MEMORY.md": "a\nb\n",
            day(2): "a\nb\nc\n",
            ".recallboard/recalls.jsonl": own,
            "memory/.dreams/events.jsonl": "\n".join(events),
            "memory/events/export/memory-host-events.jsonl": first,
            "agents/quiet/SOUL.md": "q",
        }
    )
    assert [(each.day.day, each.path, each.start, each.end) for each in workspace.recalls] == [
        (5, day(2), 3, 3),
        (4, "MEMORY.md", 1, 2),
    ]
    assert workspace.recall_logged == {"main"} and not workspace.skipped
