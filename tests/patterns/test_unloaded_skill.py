"""A skill that does not load covers nothing, and teaches nobody."""

import pytest

ONE = "- When a release changes a page, always purge the CDN cache first, because customers see the old page.\n"
OTHER = "- Always purge the CDN cache after a release, or customers get the old page.\n"
SKILL = f"---\nname: purge-cdn-cache\ndescription: {OTHER[2:]}---\n\n{ONE}"


@pytest.mark.parametrize("loads", [True, False])
def test_a_lesson_that_two_agents_hold(analyse, loads):
    files = {
        "agents/desk/skills/purge-cdn-cache/SKILL.md": SKILL
        if loads
        else SKILL.replace("---\n\n", "a: [b] [c]\n---\n\n")
    }
    for name, lesson in (("desk", ONE), ("pier", OTHER)):
        files |= {f"agents/{name}/SOUL.md": f"You run the {name}.\n", f"agents/{name}/memory/mistakes.md": lesson}
    (candidate,) = analyse(files).report.promotion.candidates
    assert (candidate.covered_by is not None) == loads
