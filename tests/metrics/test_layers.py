from support import SOUL, day

GOOD = "## Ramp (2026-03-01)\n- When the ramp jams in frost, grease the hinge with Lithex, because it binds.\n"


def test_layers_are_measured_for_each_agent_and_the_team(analyse):
    memory = f"{GOOD}\n## Lessons\n- Always be careful.\n"
    report = analyse({"agents/a/MEMORY.md": memory, "agents/b/MEMORY.md": "- Two ferries sail daily.\n"}).report
    rows = {row.agent: row for row in report.layers}
    assert (rows["a"].files, rows["a"].entries, rows["a"].stale, rows["a"].gate_pass_rate) == (1, 2, 1, 0.5)
    assert (rows["b"].stale, rows["b"].undated) == (0, 1)
    assert (rows[None].files, rows[None].tokens) == (2, rows["a"].tokens + rows["b"].tokens)


def test_only_authored_text_is_activity(analyse):
    full = "## 09:00 Fares\n- Project: ferry\n- Result: raised them #pricing\n- Next step: tell the port\n"
    full += "\n## Pier\n- Swept it.\n"
    activity = analyse({**SOUL, day(3): full, day(4): "## Heartbeat\n- 3 new mails\n"}).report.activity[0]
    assert [bool(count) for count in activity.entries_by_day.values()] == [True, False]
    assert (activity.sections, activity.elements["next-step"], activity.tier_fields["hashtags"]) == (2, 0.5, 0.5)
