"""Reading what people have shared."""

import hashlib
from datetime import date

from recallboard.model.share import MANIFEST_NAME, Manifest, SharedAgent, SharedFile, manifest_text
from recallboard.model.vocabulary import Layer, Role

INDEX = "memory/MEMORY.md"
TEXT = "- Migrate the test database first.\n- Pier 2 takes freight.\n"
WRITTEN = date(2026, 2, 3)


def shared(person, **more):
    record = SharedFile(
        hashlib.sha256(TEXT.encode()).hexdigest(), Layer.LONGTERM, Role.INDEX, WRITTEN, ((2, 2, WRITTEN),)
    )
    agent = SharedAgent("claude-code", "till", "memory", {INDEX: record, **dict.fromkeys(more, record)})
    folder = f"docs/team/{person.lower()}"
    files = {f"{folder}/till/{path}": text for path, text in {INDEX: TEXT, **more}.items()}
    return {f"{folder}/{MANIFEST_NAME}": manifest_text(Manifest(1, person, {"till": agent})), **files}


def test_each_persons_agent_has_a_readable_name_and_keeps_its_dates(read):
    workspace = read({"CLAUDE.md": "- Use tabs.\n", **shared("Ana")})
    agent = workspace.agents[1]
    assert (agent.id, agent.name, agent.person, agent.project) == ("ana-till", "Ana · till", "Ana", "till")
    assert workspace.startups[1].files[0].line_limit == 200
    dates = workspace.dates[f"docs/team/ana/till/{INDEX}"]
    assert (dates.committed, dates.line_days[:2]) == (WRITTEN, (None, WRITTEN))


def test_an_edited_copy_loses_the_manifests_dates(read):
    path = f"docs/team/ana/till/{INDEX}"
    assert read({**shared("Ana"), path: "- Changed by hand.\n"}).dates[path].committed is None


def test_only_listed_prose_is_read(read):
    workspace = read({**shared("Ana", **{".env": "A=1\n"}), "docs/team/ana/till/memory/stray.md": "- Left over.\n"})
    assert [file.local_path for file in workspace.files] == [INDEX]
    assert [row.path for row in workspace.skipped] == ["docs/team/ana/till/memory/stray.md"]


def test_a_broken_manifest_is_reported_and_the_others_are_read(read):
    broken = f"docs/team/bo/{MANIFEST_NAME}"
    workspace = read({**shared("Ana"), **shared("Bo"), broken: '{"version": 9}'})
    assert [agent.id for agent in workspace.agents] == ["ana-till"]
    assert [(row.path, "version 9" in row.reason) for row in workspace.skipped if row.unreadable] == [(broken, True)]


def test_two_people_whose_indexes_read_alike_each_keep_theirs(read):
    assert [file.agents for file in read({**shared("Ana"), **shared("Bo")}).files] == [("ana-till",), ("bo-till",)]
