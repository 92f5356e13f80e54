"""Which skills each runtime accepts, and where a skill came from."""

import pytest

from support import SOUL, write

OPENCLAW = {**SOUL, ".openclaw/mark": ""}
PATH = "skills/refund/SKILL.md"
DESCRIBED = "description: Refund a ticket."


def skill(header=f"name: refund\n{DESCRIBED}", body="Open the ledger."):
    return f"---\n{header}\n---\n{body}\n"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (skill("description: Use when: a sailing is off\nsummary: Pay: back"), ""),
        (skill('description: "Refund" a ticket\nname: refund'), ""),
        (skill("description: *Refund* a ticket"), ""),
        (skill(f'{DESCRIBED}\nmetadata: {{"openclaw": {{"emoji": "x",}}}}'), ""),
        (skill(f"{DESCRIBED}\nargument-hint: [ticket] [reason]"), "not valid YAML (line 3)"),
        (skill(f"title: Refunds: how\n{DESCRIBED}"), "not valid YAML (line 2)"),
        (skill(f"{DESCRIBED}\nversion: 1\nversion: 2"), "same key twice"),
        ("\n" + skill(), "before its first"),
        (f"---\n{DESCRIBED}\n\n# Refund\n", "never closed"),
        (skill().encode("utf-16"), "UTF-16"),
        (skill().encode("utf-8-sig"), ""),
    ],
)
def test_openclaws_parser(read, text, fault):
    (found,) = read({**OPENCLAW, PATH: text}).skills
    reason = dict(found.unloadable).get("main", "")
    assert fault in reason and bool(reason) == bool(fault) and found.loads_for("main") != bool(fault)


@pytest.mark.parametrize(
    ("files", "path", "loads"),
    [
        (OPENCLAW, "skills/refund/skill.md", False),
        ({"CLAUDE.md": "a"}, ".claude/skills/ops/refund/SKILL.md", False),
        ({"CLAUDE.md": "a"}, "api/.claude/skills/refund/SKILL.md", True),
        (
            {"CLAUDE.md": "a", "plugins/pay/.claude-plugin/plugin.json": "{}"},
            "plugins/pay/skills/refund/SKILL.md",
            True,
        ),
        ({".clinerules/a.md": "a"}, ".clinerules/skills/refund/SKILL.md", True),
        ({".clinerules/a.md": "a"}, ".cline/skills/repay/SKILL.md", False),
        ({".clinerules/a.md": "a"}, PATH, False),
        ({".roo/rules/a.md": "a"}, ".roo/skills/refund/SKILL.md", True),
        ({".roo/rules/a.md": "a"}, ".agents/skills/repay/SKILL.md", False),
        ({"AGENTS.md": "a", ".codex/config.toml": ""}, PATH, False),
        ({"AGENTS.md": "a"}, PATH, True),
    ],
)
def test_where_and_under_which_name_a_skill_loads(read, files, path, loads):
    (found,) = read({**files, path: skill()}).skills
    assert (found.path, found.loads_for("main")) == (path, loads)


def test_only_the_workshop_is_read_from_an_agents_state(read):
    state = "agents/ops/agent"
    files = {"openclaw.json": "{}", "workspace/SOUL.md": "a", "workspace-ops/SOUL.md": "b", f"{state}/keys.md": "c"}
    workspace = read({**files, f"{state}/workshop-skills/refund/SKILL.md": skill()})
    (found,) = workspace.skills
    assert (found.source, found.offered_to) == ("home-grown", (("ops", "openclaw"),))
    assert [agent.id for agent in workspace.agents] == ["main", "ops"]
    assert "keys.md" not in repr(workspace)


@pytest.mark.parametrize(
    ("files", "source"),
    [
        ({PATH: skill()}, "unknown"),
        ({PATH: skill(f"{DESCRIBED}\nlicense: MIT")}, "unknown"),
        ({PATH: skill(f"{DESCRIBED}\nauthor: Tern <tern@example.org>")}, "unknown"),
        ({PATH: skill(), "skills/refund/LICENSE": "Copyright (c) 2026 Tern\n"}, "unknown"),
        ({PATH: skill(f"{DESCRIBED}\nmetadata:\n  author: Slidewright")}, "installed"),
        ({PATH: skill(f"{DESCRIBED}\nlicense: Proprietary")}, "installed"),
        ({PATH: skill(), "skills/refund/LICENSE.txt": "© 2025 Slidewright Inc.\n"}, "installed"),
        ({PATH: skill(body="<!-- recallboard:promoted v1 c-1 -->")}, "home-grown"),
        ({PATH: skill(), "skills/.usage.json": '{"refund": {"created_by": "agent"}}'}, "home-grown"),
    ],
)
def test_a_source_needs_evidence(read, files, source):
    (found,) = read(SOUL | files).skills
    assert (found.source, found.installed, bool(found.source_reason)) == (
        source,
        source == "installed",
        source != "unknown",
    )


def budget_findings(run):
    return [finding.severity for finding in run.report.findings if finding.rule == "skill-budget"]


def test_findings_on_a_shared_skill_say_whose_listing_is_full(analyse):
    shelf = {f"skills/s{n}/SKILL.md": skill(f"name: s{n}\ndescription: {'Count. ' * 140}") for n in range(20)}
    files = {f"workspace-{id}/{path}": text for id in ("bar", "till") for path, text in (SOUL | shelf).items()}
    messages = [one.message for one in analyse(files).report.findings if one.rule == "skill-budget"]
    assert sorted(message.split()[-1] for message in messages) == ["bar.", "till."]


def test_the_listing_counts_only_what_the_model_may_pick(analyse, root):
    def shelf(more=""):
        header = f"description: {'Count the stock. ' * 40}{more}"
        return {f".claude/skills/job-{n}/SKILL.md": skill(f"name: job-{n}\n{header}") for n in range(20)}

    assert budget_findings(analyse(shelf("\ndisable-model-invocation: true"))) == []
    assert budget_findings(analyse(shelf())) == ["warning"]
    write(root, {"recallboard.toml": "[runtimes.claude-code]\nskill_limit = 40000\n"})
    assert budget_findings(analyse({})) == []


def test_hermes_cuts_descriptions_short(analyse):
    files = {"memories/MEMORY.md": "Pier 2.\n", PATH: skill(f"{DESCRIBED} {'Use it for any cancelled sailing. ' * 2}")}
    assert budget_findings(analyse(files)) == []
    long = skill("description: Refund a ticket when a sailing is cancelled by weather, strikes or repairs.")
    assert budget_findings(analyse({PATH: long})) == ["note"]


def test_openclaw_follows_no_link_out_of_its_skills_folder(read, root):
    (found,) = read({**OPENCLAW, "library/refund/SKILL.md": skill(), "skills/refund": root / "library/refund"}).skills
    assert "no link out" in dict(found.unloadable)["main"]
