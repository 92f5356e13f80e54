import pytest

from support import SOUL, commit

RULE = "- Always purge the CDN cache after a release, because customers see the old page.\n"
REWORDED = "- After each release purge the CDN cache, or customers get an old page.\n"
AGAIN = "- Purge the CDN cache once a release is out, so that no customer gets a stale page.\n"
OTHER = "- The pier closes at six on winter weekdays.\n"


@pytest.mark.parametrize(
    ("edits", "day"),
    [
        ([{"MEMORY.md": REWORDED}], 2),
        ([{"MEMORY.md": REWORDED}, {"MEMORY.md": AGAIN}], 2),
        ([{"MEMORY.md": "- Moor bow first.\n"}, {"MEMORY.md": RULE}], 2),
        ([{"MEMORY.md": "- The release calendar hangs in the pier office.\n"}], 10),
    ],
)
def test_a_line_keeps_its_day_through_rewording(root, analyse, edits, day):
    commit(root, "2026-03-02", {**SOUL, "MEMORY.md": RULE})
    for number, files in enumerate(edits):
        commit(root, f"2026-03-{10 + number}", files)
    assert analyse({}).memory.by_path["MEMORY.md"].line_origins[0].day == day


@pytest.mark.parametrize("left", [OTHER, None])
def test_a_line_keeps_its_day_in_another_file(root, analyse, left):
    commit(root, "2026-03-02", {**SOUL, "MEMORY.md": RULE + OTHER, "memory/mistakes.md": "# Mistakes\n"})
    commit(root, "2026-03-10", {"MEMORY.md": left, "memory/mistakes.md": "# Mistakes\n" + REWORDED})
    assert analyse({}).memory.by_path["memory/mistakes.md"].line_origins[1].day == 2
