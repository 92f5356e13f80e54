import pytest

from support import SOUL, day

FILES = {
    **SOUL,
    "memory/Tide Tables.md": "---\nname: tides\n---\nHigh water is at six.\n",
    "memory/潮汐.md": "满潮六点。\n",
    "skills/rope-care/SKILL.md": "---\nname: rope-care\ndescription: Look after ropes.\n---\nRinse them.\n",
    "skills/paint/SKILL.md": "---\nname: paint\ndescription: Paint a hull.\n---\nTwo coats.\n",
    "charts/bay.png": b"\x89PNG",
}


def links(analyse, text):
    return analyse({**FILES, day(3): text}).memory.links.get(day(3), ())


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("[t](Tide%20Tables.md#six)", "memory/Tide Tables.md"),
        ("[t](<memory/tide tables.md>)", "memory/Tide Tables.md"),
        ("[[tide-tables|the tables]]", "memory/Tide Tables.md"),
        ("[[tides]]", "memory/Tide Tables.md"),
        ("[[潮汐]]", "memory/潮汐.md"),
        ("[[rope-care]]", "skills/rope-care/SKILL.md"),
        ("[r](../skills/rope-care/)", "skills/rope-care/SKILL.md"),
        ("See @../SOUL.md.", "SOUL.md"),
        ("Read `SOUL.md` first", "SOUL.md"),
        ("先读SOUL.md。", "SOUL.md"),
    ],
)
def test_a_link_finds_its_document_and_leaves_a_backlink(analyse, text, target):
    memory = analyse({**FILES, day(3): text}).memory
    assert [link.source for link in memory.backlinks[target]] == [day(3)]


@pytest.mark.parametrize("text", ["[g](gone.md)", "[[gone]]", "![g](gone.png)", "[g](a%00b.md)"])
def test_a_missing_target_is_broken(analyse, text):
    assert [link.broken for link in links(analyse, text)] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "[w](https://example.com/a.md)",
        "[o](../../../out.md)",
        "[h](/etc/hosts)",
        "`[[gone]]`",
        "```\n@SOUL.md\n```",
        "`gone.md`",
    ],
)
def test_what_lies_elsewhere_or_in_code_is_left_alone(analyse, text):
    assert links(analyse, text) == ()


def test_a_file_that_is_not_memory_is_found_on_disk(root, analyse):
    assert [link.file for link in links(analyse, "![bay](../charts/bay.png)")] == [root / "charts/bay.png"]


def test_a_skill_is_mentioned_by_name_but_not_by_an_everyday_word(analyse):
    text = "- Ran rope-care today.\n- Bought paint.\n- Used the paint skill.\n"
    skills = {skill.name: skill.mentions for skill in analyse({**FILES, day(3): text}).memory.skills}
    assert skills == {"rope-care": ((day(3), 1),), "paint": ((day(3), 3),)}


def test_names_that_would_collide_get_addresses_of_their_own(analyse):
    names = ["a b", "a-b", "A_B", "a#b", "a/b", "index", "🚢", "⚓", "x" * 200, "x" * 201]
    documents = analyse(
        {**SOUL, **{f"memory/{name}.md": f"Note {n}." for n, name in enumerate(names)}}
    ).memory.documents
    urls = [document.url for document in documents]
    assert len(set(urls)) == len(names) + 1
    assert "main/knowledge/index.html" not in urls


def test_prose_in_a_tags_field_makes_no_tags(analyse):
    text = "- Tags: fares, some words (piers, etc.), keep them few. Two at most\n"
    assert analyse({**SOUL, day(3): text}).memory.by_path[day(3)].tags == ("fares",)


def test_tags_and_projects(analyse):
    text = "## 09:00 [Ferry] Fares\n- [DONE] Raised them #pricing #票价, #ff0000, #FFF/#F5F, bug #12, `#code`\n"
    (entry,) = analyse({**SOUL, day(3): text}).memory.by_path[day(3)].entries
    assert (entry.tags, entry.projects) == (("pricing", "票价"), ("ferry",))
