import pytest

from recallboard.text.front_matter import lookup_text, read_front_matter


def test_values_stay_as_written_and_the_offset_is_kept():
    front = read_front_matter("---\nname: no\nversion: 1.10\nmetadata:\n  type: user\n---\n\nBody\n")
    assert (front.data["name"], front.data["version"], front.body_start, front.problem) == ("no", "1.10", 7, "")
    assert lookup_text(front.data, "type") == "user"


def test_an_unquoted_colon_is_repaired_and_its_line_reported():
    front = read_front_matter("---\nname: tides\ndescription: Use when: the tide turns\ntags: [a, b]\n---\nBody\n")
    assert front.data == {"name": "tides", "description": "Use when: the tide turns", "tags": ["a", "b"]}
    assert (front.problem_line, front.body_start) == (3, 6)


@pytest.mark.parametrize("rest", ["\n# Title\nBody\n", "\n# Title\nBody text here.\n\n---\nMore\n"])
def test_unclosed_front_matter_keeps_its_fields_and_the_body(rest):
    front = read_front_matter(f"---\nprivate: true\n{rest}")
    assert (front.data, front.body_start) == ({"private": "true"}, 3)
    assert "never closed" in front.problem


def test_broken_yaml_falls_back_to_simple_fields():
    front = read_front_matter("---\nname: tides\nlist: [a, b\n\tbad: {\nprivate: true\n---\nBody\n")
    assert (front.data["name"], front.data["private"], front.body_start) == ("tides", "true", 7)
    assert front.problem


def test_a_rule_above_prose_is_not_front_matter():
    front = read_front_matter("---\nJust some words.\n---\nMore\n")
    assert (front.data, front.body_start, front.problem) == ({}, 1, "")


@pytest.mark.parametrize(
    "yaml",
    [
        "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 45)),
        "a: &a x\nb: [" + "*a, " * 500 + "]\n",
        "a: " + "[" * 50_000 + "]" * 50_000 + "\n",
        "a:\n" + "- " * 50_000 + "x\n",
        "a: &a [*a]\n",
    ],
    ids=["doubling", "aliases", "brackets", "dashes", "loop"],
)
def test_yaml_bombs_are_reported_and_not_expanded(yaml):
    front = read_front_matter(f"---\nname: tides\n{yaml}---\nBody\n")
    assert front.problem
    assert front.data["name"] == "tides"
    assert len(repr(front.data)) < 300_000


@pytest.mark.parametrize("key", [".id", "$schema", "_id", "名前", '"quoted key"'])
def test_any_first_key_opens_front_matter(key):
    assert read_front_matter(f"---\n{key}: x\n\nname: tides\n---\nBody\n").data["name"] == "tides"
