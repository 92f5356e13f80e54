from recallboard.formats.report_json import report_json
from recallboard.pipeline import Run
from support import SOUL, commit, contents, day, fake, write


def test_a_rerun_reuses_unchanged_documents_and_gives_the_cold_result(root, analyse):
    commit(root, "2026-03-03", {**SOUL, day(3): "- Painted the pier.\n", "MEMORY.md": "- Two ferries.\n"})
    first = analyse()
    kept = first.report.memory.by_path[day(3)]
    write(root, {"MEMORY.md": "- Three ferries.\n"})
    second = Run([root], first.settings, previous=first)
    assert second.memory.by_path[day(3)] is kept
    assert report_json(second.published) == report_json(analyse().published)


def test_a_rerun_masks_an_unchanged_file_when_a_value_turns_out_to_be_secret(root, analyse):
    value = fake(1, 18)
    first = analyse({**SOUL, day(3): f"- Tried {value} on the kiosk.\n"})
    assert value in first.memory.by_path[day(3)].text
    write(root, {day(4): f"- Kiosk password: {value}\n"})
    assert value not in Run([root], first.settings, previous=first).memory.by_path[day(3)].text


def test_a_credential_in_a_file_name_reaches_no_output(root, cli):
    token = f"ghp_{fake(2, 36)}"
    write(root, {**SOUL, f"memory/{token}.md": "- A topic.\n", f"agents/{token}/SOUL.md": "You help.\n"})
    result = cli("build", "-o", "../site")
    site = contents(root.parent / "site")
    assert result.exit_code == 0
    assert token[4:].lower() not in f"{result.output}{site}".lower()


def test_a_value_labelled_only_in_history_is_a_credential_in_every_format(root, cli):
    value = fake(3, 18)
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": f"- Kiosk password: {value}\n"})
    commit(root, "2026-03-11", {"MEMORY.md": f"- The kiosk opens with {value} until 2026-03-15.\n"})
    for form in ("text", "json", "sarif"):
        result = cli("check", "--format", form)
        assert (result.exit_code, value in result.output) == (1, False)
    assert cli("check", "--since", "HEAD").exit_code == 0
