import re

import pytest

from recallboard.text.tokens import estimate_tokens
from support import SOUL, day


def bullets(subject):
    return "".join(f"- {subject} number {number} has something to say.\n" for number in range(12))


IN_ORDER = {
    **SOUL,
    "AGENTS.md": bullets("Rule"),
    "mistakes.md": bullets("Mistake"),
    "CONTEXT.md": f"> Last updated: 2026-03-01\n\n{bullets('Task')}",
    day(20): bullets("Today"),
    day(19): bullets("Yesterday"),
    "MEMORY.md": f"## Piers (2026-03-18)\n{bullets('Fact')}",
    "memory/architecture.md": bullets("Part"),
}
LEFT_OUT = {day(18): bullets("Earlier"), day(21): bullets("Later"), "memory/archive/old.md": bullets("Old")}


def files_in(output):
    return re.findall(r"^--- (\S+) ", output, re.MULTILINE)


def test_the_order_is_the_immune_methods_and_stale_parts_are_marked(cli, given):
    given({**IN_ORDER, **LEFT_OUT})
    output = cli("brief").stdout
    assert files_in(output) == list(IN_ORDER)
    assert re.findall(r"--- (\S+) .*verify before acting", output) == ["CONTEXT.md"]
    assert "Dropped" not in output


@pytest.mark.parametrize("budget", [40, 90, 200, 333, 500, 700, 880])
def test_the_lowest_priority_is_dropped_first_and_named_within_the_budget(cli, given, budget):
    given(IN_ORDER)
    output = cli("brief", "--budget", budget).stdout
    kept, notice = files_in(output), output.splitlines()[-1]
    assert estimate_tokens(output) <= budget
    assert budget < 200 or estimate_tokens(output) > budget - 60
    assert kept == list(IN_ORDER)[: len(kept)]
    assert notice.startswith(f"Dropped to fit {budget} tokens")
    assert "architecture" in notice or "knowledge" in notice


def test_a_cut_daily_note_keeps_its_latest_entries(cli, given):
    given({day(20): bullets("Today")})
    output = cli("brief", "--budget", 90).stdout
    assert "number 11" in output
    assert "number 0" not in output
    assert f"of 12 entries in {day(20)}" in output


def test_a_budget_that_holds_nothing_is_an_error(cli, given):
    given(SOUL)
    assert cli("brief", "--budget", 3).exit_code == 2


def test_a_password_that_only_an_old_note_labels_is_still_masked(cli, given):
    value = "Zq7" + "kTw92mXv41pL"
    given({**SOUL, day(1): f"- The kiosk password: {value}\n", day(20): f"- Typed {value} into the kiosk.\n"})
    output = cli("brief").output
    assert "into the kiosk" in output
    assert value not in output


def test_memory_that_could_not_be_read_is_named(cli, given):
    given({**SOUL, "MEMORY.md": bytes(range(256)) * 8})
    assert "MEMORY.md was not read." in cli("brief").stderr
