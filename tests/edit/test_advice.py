"""A finding's command, run as it is shown, clears that finding."""

import inspect
import shlex
import subprocess

import pytest

from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.rules.catalogue import rule_check
from support import SOUL, commit, day, git

STORY = (
    "On Monday I changed the fares and then went on to the timetable. Later a passenger called, and we found that the "
    "old prices were still shown. I spent an hour in the logs, and then I restarted the site twice and waited. "
    "Always run `fares flush` after changing a fare, because the price cache keeps old prices."
)
BACKUP = "- Back up the bookings database before every migration.\n"
SHEDS = "".join(
    f"\n## Shed {shed}\n\n" + "".join(f"- Rack {shed}.{n} holds crate {shed}{n} of the stores.\n" for n in range(12))
    for shed in range(4)
)
LESSON = "- When importing fares, always strip the BOM first, because `fareload` reads it as a price.\n"
NOTES = {day(n): f"- Repainted berth {n} and replaced {n + 2} fenders on the north quay.\n" for n in range(2, 19)}
SERVER = "print('serving the till')\n"


def limit(size):
    return {"MEMORY.md": SHEDS, "recallboard.toml": f"[runtimes.openclaw]\nfile_limit = {size}\n"}


# For each rule, the files of an early commit and of a later one.
FAULTS = [
    ("expired", {"MEMORY.md": "- Pier 2 is closed until 2026-02-15.\n"}, {}),
    ("done-in-state", {"CONTEXT.md": "## In Progress\n- [x] Print the timetable\n"}, {}),
    ("duplicate", {"MEMORY.md": BACKUP * 2}, {}),
    ("story-not-rule", {"mistakes.md": f"- {STORY}\n"}, {}),
    ("truncated", limit(1500), {}),
    ("over-budget", limit(len(SHEDS) + 10), {}),
    ("over-budget", {"mistakes.md": SHEDS, "recallboard.toml": "[audit]\nmistakes_tokens = 400\n"}, {}),
    ("over-budget", {"MEMORY.md": SHEDS, "recallboard.toml": "[audit]\ntoken_budget = 400\n"}, {}),
    (
        "junk-promoted",
        {
            "MEMORY.md": "## Promoted From Short-Term Memory (2026-03-04)\n"
            "- assistant: NO_REPLY [score=0.84 recalls=0 avg=0.60 source=memory/2026-03-01.md:7-7]\n"
        },
        {},
    ),
    *(
        (
            "dead-path",
            {"AGENTS.md": f"- Start the till with {named}.\n", "scripts/serve.py": SERVER},
            {"scripts/serve.py": None, "tools/serve.py": SERVER},
        )
        for named in ("`python scripts/serve.py`", "`./scripts/serve.py --port 1`", "[this](scripts/serve.py)")
    ),
    ("overwritten", {"MEMORY.md": SHEDS}, {"MEMORY.md": "- Pier 3 is shallow.\n"}),
    (
        "silent-agent",
        {day(2): NOTES[day(2)]},
        {f"agents/skua/{path}": text for path, text in {**SOUL, **NOTES}.items()},
    ),
    ("undistilled", {"MEMORY.md": "- Pier 3 is shallow.\n"}, {**NOTES, day(19): LESSON}),
    ("undistilled", {"MEMORY.md": "- Pier 3 is shallow.\n"}, NOTES),
]
OWN_WORDS = {
    "What happened today": "Repainted the kiosk and replaced the lock on its till drawer.",
    "What these days taught": LESSON[2:].strip(),
}
"""What the agent would say where a command asks for its words."""


def test_every_rule_with_a_command_is_tried():
    sources = {rule: inspect.getsource(inspect.getmodule(rule_check(rule))) for rule in DEFAULT_SEVERITY}
    assert {rule for rule, source in sources.items() if "command=" in source} == {rule for rule, _, _ in FAULTS}


@pytest.mark.parametrize(("rule", "early", "late"), FAULTS, ids=[rule for rule, _, _ in FAULTS])
def test_the_command_clears_the_finding(cli, root, report, rule, early, late):
    commit(root, "2026-01-05", {**SOUL, **early})
    commit(root, "2026-03-19", {"README": "A ferry.\n", **late})
    (finding,) = (finding for finding in report()["findings"] if finding["rule"] == rule)
    program, *words = shlex.split(finding["command"])
    if program == "recallboard":
        assert words[0] != "explain"
        shows_first = ["--write"] if words[0] in ("tidy", "promote") else []
        assert cli(*(OWN_WORDS.get(word, word) for word in words), *shows_first).exit_code == 0
    else:
        subprocess.run(finding["command"], shell=True, cwd=root, check=True)
    assert git(root, "status", "--short")
    after = {finding["rule"] for finding in report()["findings"]}
    assert after.isdisjoint({rule, "broken-link", "orphan", "overwritten", "over-budget"})
