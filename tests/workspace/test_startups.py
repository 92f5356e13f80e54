import re

import pytest

from recallboard.workspace.mentions import ritual
from support import SOUL, day

INDEX = ".claude/agent-memory/clerk/MEMORY.md"


def rows(count, width=50):
    return "".join(f"- Berth {n} ".ljust(width - 1, ".") + "\n" for n in range(count))


@pytest.fixture
def loaded(read):
    return lambda files: {file.path: file for startup in read(files).startups for file in startup.files}


def test_openclaw_loads_in_its_own_order(loaded):
    order = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "BOOTSTRAP.md", "memory.md"]
    assert list(loaded(dict.fromkeys([*order, "TOOLS.md", "CONTEXT.md"], "text"))) == order


@pytest.mark.parametrize(
    ("name", "text", "size", "kept"),
    [
        ("MEMORY.md", "x" * 25_000, 25_000, 14_917 + 4_972),
        ("USER.md", "x" * 5_000, 5_000, 2_922 + 974),
        ("MEMORY.md", "x" * 20_000 + " \n\n", 20_000, 20_000),
        ("MEMORY.md", "🚢" * 10_001, 20_002, 14_916 + 4_972),
    ],
    ids=["memory", "user", "exactly full", "emoji"],
)
def test_openclaw_keeps_what_its_loader_keeps(loaded, name, text, size, kept):
    file = loaded({**SOUL, name: text})[name]
    assert (file.size, file.loaded, bool(file.cut)) == (size, kept, kept < size)


def test_openclaw_cuts_the_middle_lines(loaded):
    assert loaded({**SOUL, "MEMORY.md": rows(500)})["MEMORY.md"].cut == ((299, 401),)


@pytest.mark.parametrize(("identity", "kept", "spent"), [(19_000, 670 + 223, 60_000), (19_950, 0, 59_950)])
def test_memory_starves_when_the_total_is_spent(read, identity, kept, spent):
    sizes = {"AGENTS.md": 20_000, "SOUL.md": 20_000, "IDENTITY.md": identity, "MEMORY.md": 3_000}
    (startup,) = read({name: "x" * size for name, size in sizes.items()}).startups
    memory = startup.files[-1]
    assert (memory.loaded, memory.cut) == (kept, ((1, 1),)) and "earlier files" in memory.cut_reason
    assert spent - 1 <= startup.spent <= spent


def test_the_digest_rescues_policy_lines_of_agents_md(loaded):
    prose = ["The pier is long and the morning is grey and the gulls are loud."] * 300
    file = loaded({**SOUL, "AGENTS.md": "\n".join([*prose, "", "Never sail in fog.", "", *prose])})["AGENTS.md"]
    assert file.cut == ((139, 300), (304, 557))


def test_settings_override_the_profile(loaded):
    settings = '[runtimes.openclaw]\nfile_limit = 12000\nalso_load = ["TOOLS.md"]\nfiles = { "soul.md" = 300 }\n'
    files = loaded({**SOUL, "USER.md": "u", "TOOLS.md": "t", "MEMORY.md": "m", "recallboard.toml": settings})
    assert {path: file.limit for path, file in files.items()} == {
        "SOUL.md": 300,
        "USER.md": 4_000,
        "TOOLS.md": 12_000,
        "MEMORY.md": 12_000,
    }


@pytest.mark.parametrize(
    ("text", "cut"),
    [
        (rows(200) + "\n\n", ()),
        (rows(203), ((201, 203),)),
        ("---\nname: a\n---\n<!--\nhidden\n-->\n" + rows(200), ()),
        ("<!-- hidden -->\n" + rows(201), ((202, 202),)),
        (rows(130, 200), ((126, 130),)),
        (("潮" * 200 + "\n") * 120, ()),
    ],
    ids=["full", "lines", "uncounted", "offset", "size", "characters"],
)
def test_claude_code_cuts_the_end_of_its_index(loaded, text, cut):
    assert loaded({INDEX: text})[INDEX].cut == cut


def test_claude_code_loads_instructions_whole_and_scoped_rules_later(loaded):
    scoped = "---\npaths: [src/**]\n---\nRule\n"
    files = loaded(
        {"CLAUDE.md": rows(900), ".claude/rules/all.md": "Rule", ".claude/rules/src.md": scoped, "CLAUDE.local.md": "x"}
    )
    assert list(files) == ["CLAUDE.md", ".claude/rules/all.md", "CLAUDE.local.md"] and not files["CLAUDE.md"].cut


def test_hermes_overflows_without_cutting(loaded):
    files = loaded({"memories/MEMORY.md": rows(50), "memories/USER.md": "Ada"})
    assert [(file.limit, file.size > file.limit, file.cut) for file in files.values()] == [
        (2200, True, ()),
        (1375, False, ()),
    ]


def test_codex_loads_its_home_whole_and_only_searches_memory_md(loaded):
    files = loaded(
        {"AGENTS.md": ("潮" * 33 + "\n") * 400, "memories/memory_summary.md": "a", "memories/MEMORY.md": "b"}
    )
    assert list(files) == ["AGENTS.md", "memories/memory_summary.md"] and not files["AGENTS.md"].cut


def test_cline_reads_the_whole_bank(loaded):
    order = [".clinerules", "memory-bank/projectbrief.md", "memory-bank/activeContext.md", "memory-bank/api.md"]
    files = loaded(dict.fromkeys(order, rows(900)))
    assert list(files) == order and not any(file.cut for file in files.values())


def test_plain_files_have_a_limit_only_if_one_is_set(loaded):
    assert loaded({"MEMORY.md": rows(900)})["MEMORY.md"].cut == ()
    assert loaded({"recallboard.toml": "[runtimes.plain]\nline_limit = 800\n"})["MEMORY.md"].cut == ((801, 900),)


def test_the_ritual_adds_files_outside_the_budget(read):
    agents = "## Every session\n1. Read `SOUL.md`, CONTEXT.md and `HOUSE.md`\n"
    agents += "2. Read memory/YYYY-MM-DD.md (today and yesterday)\n"
    asked = ["CONTEXT.md", "HOUSE.md", day(20), day(19)]
    (startup,) = read({**SOUL, "AGENTS.md": agents, day(18): "x", **dict.fromkeys(asked, rows(900))}).startups
    assert [file.path for file in startup.files if file.on_request and "ritual in AGENTS.md" in file.reason] == asked
    assert startup.spent < 300 and not any(file.cut for file in startup.files)


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("Before doing anything else:\n\n- A.md\n- `b c.md`, the rules\n\nLater, read D.md.", ("A.md", "b c.md")),
        ("## Startup\n### Main\nRead A.md\nDo not read B.md\nUpdate C.md\n## Other\nRead D.md", ("A.md",)),
        ("## End of each session\n- Review A.md", ()),
        ("## Startup\n```\nread A.md\n```", ()),
        ("## 每次会话\n1. 先读取CONTEXT.md和memory/教训.md\n2. 详见 B.md", ("CONTEXT.md", "memory/教训.md")),
        ("## セッション開始時\n1. `A.md`を読む\n2. `B.md`を更新する", ("A.md",)),
    ],
)
def test_what_a_ritual_asks_for(text, asked):
    assert ritual(text) == asked


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({"SOUL.md": "a", "MEMORY.md": "- Locker.\n" * 2500}, "MEMORY.md"),
        (
            {
                "SOUL.md": "a" * 17_900,
                "AGENTS.md": "b" * 17_900,
                "IDENTITY.md": "c" * 17_000,
                "MEMORY.md": "- Locker.\n" * 900,
            },
            "MEMORY.md",
        ),
        ({".claude/agent-memory/a/MEMORY.md": "- Locker.\n" * 230}, ".claude/agent-memory/a/MEMORY.md"),
    ],
)
def test_the_advised_cut_does_not_land_in_over_budget(analyse, files, path):
    (finding,) = (finding for finding in analyse(files).report.findings if finding.rule == "truncated")
    amount, unit = re.search(r"([\d,]+) (line|character)", finding.fix).groups()
    text = files[path].rstrip()[: -int(amount.replace(",", "")) * (10 if unit == "line" else 1)]
    assert finding.command == "recallboard tidy --fit"
    assert not {"truncated", "over-budget"} & {finding.rule for finding in analyse({path: text}).report.findings}
