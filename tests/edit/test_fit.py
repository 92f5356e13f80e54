import re

import pytest

from support import SOUL, commit, contents, git

RULE = "- Never weld near the diesel tank.\n"
BROKEN = {"truncated", "over-budget", "orphan", "broken-link", "overwritten", "junk-promoted", "front-matter"}


def racks(shed, number=6):
    return "".join(
        f"- Rack {shed}.{n} holds crate {shed * 977 + n * 31} of the winter stores.\n" for n in range(number)
    )


def shed(number, extra="", mark="##"):
    return f"\n{mark} Shed {number}\n\n{extra}{racks(number, 9)}"


def limited(limit=3000):
    return {**SOUL, "recallboard.toml": f"[runtimes.openclaw]\nfile_limit = {limit}\n"}


SHEDS = "".join(map(shed, range(8)))


@pytest.fixture
def fitted(cli, given, root, report):
    """Fits, checks what must always hold, and returns the files and the output."""

    def fit(files, *, fits=True):
        before = contents(given(files))
        cli("tidy", "--fit")
        assert contents(root) == before
        output = cli("tidy", "--fit", "--write").stdout
        after = contents(root)
        kept = {line for data in after.values() for line in data.splitlines()}
        old = {line for data in before.values() for line in data.splitlines()}
        assert not {line for line in old - kept if line.strip() not in (b"", "§".encode()) and b"](" not in line}
        assert cli("tidy", "--fit", "--write").stdout.startswith("Nothing to tidy.")
        assert contents(root) == after
        raised = {finding["rule"] for finding in report()["findings"]} & BROKEN
        assert not raised if fits else raised <= {"truncated", "over-budget"}
        return {path: data.decode() for path, data in after.items()}, output

    return fit


def test_old_detail_moves_first_and_rules_and_the_footer_stay(fitted, report):
    dated = "".join(shed(n).replace(f"Shed {n}", f"Shed {n} (2026-03-{9 - n:02})") for n in range(1, 7))
    files, _ = fitted({**limited(), "MEMORY.md": f"# Memory\n{shed(0, RULE)}{dated}\n---\nLast updated: 2026-03-19\n"})
    memory = files["MEMORY.md"]
    assert all(text in memory for text in (RULE, "## Shed 1", "- [Shed 6 (2026-03-03)](memory/topics/shed-6.md)\n"))
    assert memory.endswith("---\nLast updated: 2026-03-19\n")
    assert racks(6, 9) in files["memory/topics/shed-6.md"]
    assert not [finding for finding in report()["findings"] if finding["rule"] != "stale"]


def log(days, extra=""):
    return "".join(f"\n## Count {day} (2026-03-{day:02})\n\n{extra}{shed(day, mark='###')}" for day in days)


def test_a_log_shares_one_topic_file_and_goes_before_undated_sections(fitted):
    files, _ = fitted({**limited(), "MEMORY.md": shed(0) + log(range(1, 13))})
    assert [path for path in files if "topics/" in path] == ["memory/topics/dated-entries-from-memory-md.md"]
    assert shed(0) in files["MEMORY.md"]
    assert log([12]) in files["MEMORY.md"]
    assert "): Count 1; Count 2;" in files["MEMORY.md"]


@pytest.mark.parametrize(("line", "moves"), [("- Use the crane for crates.\n", True), (RULE, False)])
def test_a_record_moves_whole_unless_it_holds_a_firm_rule(fitted, line, moves):
    memory = "".join(log([day], line.replace(".", f" {day}.")) for day in range(1, 7))
    files, _ = fitted({**limited(), "MEMORY.md": memory})
    assert (line.replace(".", " 1.") not in files["MEMORY.md"]) is moves
    assert ("\n## Count 1 " not in files["MEMORY.md"]) is moves


def test_an_identity_file_loses_its_longest_section_and_not_its_first(fitted):
    soul = f"# Soul\n{shed(0)}{shed(1)}\n## Stock\n\n{racks(2, 20)}{shed(3)}{shed(4)}"
    files, _ = fitted({**limited(), "SOUL.md": soul})
    assert [path for path in files if "topics/" in path] == ["memory/topics/stock.md"]


def test_a_section_that_is_headed_as_rules_outlasts_detail(fitted):
    rules = "## Yard rules\n\n" + racks(9, 5)
    assert rules in fitted({**limited(), "MEMORY.md": rules + SHEDS})[0]["MEMORY.md"]


def test_a_file_with_room_is_left_alone(fitted):
    assert fitted({**limited(9000), "MEMORY.md": SHEDS})[1] == "Nothing to tidy.\n"


def test_a_later_fit_adds_to_the_same_index(fitted):
    files, _ = fitted({**limited(), "MEMORY.md": SHEDS})
    memory = files["MEMORY.md"].replace("\n## More", "".join(map(shed, range(8, 11))) + "\n## More")
    files, _ = fitted({"MEMORY.md": memory})
    files, _ = fitted({"MEMORY.md": files["MEMORY.md"] + "".join(map(shed, range(11, 14)))})
    assert files["MEMORY.md"].count("## More, in topic files") == 1
    assert all(f"({path})" in files["MEMORY.md"] for path in files if "topics/" in path)


def test_links_from_and_to_moved_text_work(fitted):
    links = "- Maps: [the plan](memory/plan.md), ![map](./map.png), [shed 7](#shed-7), `[x](y)` and [the web](https://a.example).\n"
    files, _ = fitted(
        {
            **limited(),
            "MEMORY.md": shed(0, f"{links}- The owner is [the yard][yard].\n")
            + "".join(map(shed, range(1, 8)))
            + "\n[yard]: memory/plan.md\n",
            "memory/plan.md": "- The stores are in [shed 1](../MEMORY.md#shed-1).\n",
            "map.png": "",
        }
    )
    moved = files["memory/topics/shed-0.md"]
    assert "[the plan](../plan.md), ![map](../../map.png), [shed 7](../../MEMORY.md#shed-7), `[x](y)`" in moved
    assert "(https://a.example)" in moved
    assert "[yard]: ../plan.md" in moved
    assert "## Shed 1\n\n- [Shed 1](memory/topics/shed-1.md)\n" in files["MEMORY.md"]


def test_subsections_keep_the_heading_that_they_stood_under(fitted):
    files, _ = fitted(
        {**limited(), "MEMORY.md": f"## Oban only\n\n{RULE}" + "".join(shed(n, mark="###") for n in range(8))}
    )
    assert "## Oban only\n\n### Shed 0" in files["memory/topics/oban-only.md"]
    assert "- [Oban only](memory/topics/oban-only.md): Shed 0; Shed 1" in files["MEMORY.md"]


@pytest.mark.parametrize(
    "text", [racks(1, 40) + RULE + racks(2, 40), "".join(shed(n, RULE.replace("tank", f"tank {n}")) for n in range(8))]
)
def test_long_lists_lose_their_detail_and_keep_their_rules(fitted, text):
    files, _ = fitted({**limited(), "MEMORY.md": text})
    assert files["MEMORY.md"].count("Never weld") == text.count("Never weld")


def test_rules_move_only_from_a_file_that_is_cut_and_it_says_so(fitted):
    rules = "".join(
        f"\n## Hold {n}\n\n" + "".join(f"- Never stack crate {n}{m} on drum {m}{n}.\n" for m in range(12))
        for n in range(7)
    )
    _, output = fitted({**limited(len(rules) + 10), "MEMORY.md": rules}, fits=False)
    assert re.search(r"Nothing to tidy.*What remains is rules.*Shorten it by \d+ ", output, re.DOTALL)
    _, output = fitted({**limited(len(rules) - 100)})
    assert "12 rules that the agent must now look up" in output


def test_a_prohibition_is_the_last_to_move(fitted):
    habits = "".join(f"- Use the crane {n} for crate {n}{n}.\n" for n in range(12))
    memory = f"## Limits\n\n{RULE}{racks(1, 7)}\n" + "".join(
        f"## Habits {name}\n\n{habits.replace('crate', name)}\n" for name in ("ropes", "nets", "oars")
    )
    memory = memory.replace(racks(1, 7), "".join(f"  {line}" for line in racks(1, 7).splitlines(keepends=True)))
    assert RULE in fitted({**limited(len(memory) - 20), "MEMORY.md": memory})[0]["MEMORY.md"]


def test_no_more_rules_move_than_it_takes(fitted):
    def hold(name, number):
        return f"\n## {name}\n\n" + "".join(f"- Never stack {name} {n} on drum {n}{n}.\n" for n in range(number))

    memory = hold("nets", 4) + hold("ropes", 40) + hold("oars", 42) + hold("sails", 42)
    assert hold("nets", 4) in fitted({**limited(len(memory) - 20), "MEMORY.md": memory})[0]["MEMORY.md"]


def test_an_old_subsection_goes_before_a_new_section(fitted):
    past = "".join(shed(n, mark="###").replace(f"Shed {n}", f"Shed {n} (2026-01-0{n})") for n in range(1, 8))
    current = f"## Current (2026-03-19)\n\n{racks(9, 9)}"
    assert current in fitted({**limited(), "MEMORY.md": f"{current}\n## Stores\n{past}"})[0]["MEMORY.md"]


def test_whole_sections_go_before_parts_of_one_and_a_divider_stays(fitted):
    mixed = f"## Oban\n\n{RULE}{shed(9, mark='###')}\n---\n\n## Troon\n\n- Never moor at pier 2.\n"
    mixed += "".join(f"- Never stack crate {n} on drum {n}{n}.\n" for n in range(25))
    assert mixed in fitted({**limited(), "MEMORY.md": mixed + SHEDS})[0]["MEMORY.md"]
    files, _ = fitted({**limited(len(mixed) + 10), "MEMORY.md": mixed})
    assert f"{RULE}\n---\n\n## Troon" in files["MEMORY.md"]


@pytest.mark.parametrize(
    ("heading", "listed"),
    [
        (
            "Stock count (2026-03-0{} 16:24 GMT+8)",
            "- [Stock count](memory/topics/stock-count.md): Stock count (2026-03-01",
        ),
        ("2026-03-0{}", "- [More from MEMORY.md](memory/topics/more-memory.md): 2026-03-01; 2026-03-02"),
    ],
)
def test_sections_that_differ_only_by_their_day_share_a_file(fitted, heading, listed):
    files, _ = fitted(
        {**limited(), "MEMORY.md": "".join(f"\n## {heading.format(n)}\n\n{racks(n, 9)}" for n in range(1, 9))}
    )
    assert listed in files["MEMORY.md"]
    assert sum("topics/" in path for path in files) == 1


def test_scraps_are_archived_before_anything_moves(fitted):
    scraps = "".join(
        f"<!-- openclaw-memory-promotion:k{n} -->\n"
        f"- assistant: NO_REPLY {n} [score=0.8 recalls=0 avg=0.6 source=memory/2026-03-01.md:7-7]\n"
        for n in range(30)
    )
    files, _ = fitted(
        {**limited(), "MEMORY.md": f"{shed(0)}\n## Promoted From Short-Term Memory (2026-03-04)\n\n{scraps}"}
    )
    assert files["MEMORY.md"] == shed(0)
    assert not [path for path in files if "topics/" in path]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("MEMORY.md", f"---\nprivate: true\n---\n{SHEDS}"),
        ("USER.md", SHEDS),
        ("MEMORY.md", f"# Memory\n\n- The yard is in Oban.\n\n<private>\n{SHEDS}\n</private>\n"),
        ("MEMORY.md", re.sub(r"(?m)^(- |## )(.*)", r"\1<private>\2</private>", SHEDS)),
    ],
    ids=["marked", "user", "passage", "lines"],
)
def test_private_text_stays_private(cli, fitted, root, path, text):
    files, _ = fitted({**limited(), path: text})
    assert not [name for name in files if "shed" in name]
    cli("build", "-o", "../site")
    assert not any(b"winter stores" in data or b"Shed 1" in data for data in contents(root.parent / "site").values())


def test_text_of_an_ignored_and_closed_file_stays_so(fitted, given, root):
    commit(root, "2026-03-01", {**limited(), ".gitignore": "/MEMORY.md\n"})
    (given({"MEMORY.md": SHEDS}) / "MEMORY.md").chmod(0o600)
    fitted({})
    assert not git(root, "status", "--short")
    assert {file.stat().st_mode & 0o077 for file in root.glob("memory/topics/*.md")} == {0}


def test_moved_text_is_no_loss_and_no_fresher(fitted, root, report):
    commit(root, "2026-01-05", {**limited(), "MEMORY.md": SHEDS})
    fitted({})
    commit(root, "2026-03-20", {})
    found = report()
    assert {entry["stale"] for entry in found["entries"] if "topics/" in entry["path"]} == {True}
    assert "overwritten" not in {finding["rule"] for finding in found["findings"]}


def test_a_managed_block_and_an_import_stay(fitted):
    managed = f"\n<!-- yard:start -->\n{shed(0)}{shed(1)}\n<!-- yard:end -->\n"
    files, _ = fitted(
        {
            **limited(),
            "MEMORY.md": managed
            + shed(2, "@memory/plan.md\n\n")
            + SHEDS.replace("Shed", "Barn").replace("Rack", "Bin"),
            "memory/plan.md": "- Plan.\n",
        }
    )
    assert all(text in files["MEMORY.md"] for text in (managed, "@memory/plan.md"))


@pytest.mark.parametrize(
    "files",
    [
        {"memories/MEMORY.md": "\n§\n".join(line[2:] for line in racks(1, 50).splitlines())},
        {
            ".codex/config.toml": "",
            "AGENTS.md": "".join(f"\n## 仓库 {n}\n\n" + f"{n}号仓库存放冬季物资。" * 150 + "\n" for n in range(9)),
        },
        {
            ".claude/agent-memory/tern/MEMORY.md": "".join(f"- [Crate {n}](crate_{n}.md)\n" for n in range(210)),
            **{f".claude/agent-memory/tern/crate_{n}.md": f"Crate {n} holds rope.\n" for n in range(210)},
        },
        {
            **SOUL,
            "recallboard.toml": "[runtimes.openclaw]\ntotal_limit = 6000\n",
            "AGENTS.md": SHEDS.replace("Rack", "Bin"),
            "MEMORY.md": SHEDS,
        },
        {**SOUL, "recallboard.toml": "[audit]\nmistakes_tokens = 600\n", "memory/mistakes.md": SHEDS},
    ],
    ids=["hermes", "codex", "auto-memory", "total", "mistakes"],
)
def test_each_kind_of_limit_is_met(fitted, files):
    assert "Moved:" in fitted(files)[1]


def test_a_new_topic_is_added_to_in_a_later_round_among_several_agents(fitted):
    # The index line's hint is longer than was planned for, so one round is not enough.
    names = (f"Shed {n} at the far end of the north quay by the slip" for n in range(14))
    memory = "".join(f"\n## {name}\n\n{racks(n, 1)}" for n, name in enumerate(names))
    team = {f"workspace-{name}/SOUL.md": f"# {name}\n" for name in ("yard", "desk")}
    files, output = fitted(
        {**team, "recallboard.toml": limited(700)["recallboard.toml"], "workspace-yard/MEMORY.md": memory}
    )
    assert [path for path in files if "topics/" in path] == ["workspace-yard/memory/topics/more-memory.md"]
    assert output.count("to workspace-yard/memory/topics/more-memory.md") > 1


def test_the_rules_of_a_log_go_before_those_that_stand(fitted):
    def habits(name, number):
        return "".join(f"- Use crane {name} for crate {name}{n} of the winter stores.\n" for n in range(number))

    standing = f"## Lifting\n\n{habits(0, 4)}{racks(0, 3)}"
    records = "".join(f"\n## Count {day} (2026-03-{day:02})\n\n{habits(day, 8)}" for day in range(1, 10))
    assert standing in fitted({**limited(), "MEMORY.md": standing + records})[0]["MEMORY.md"]
