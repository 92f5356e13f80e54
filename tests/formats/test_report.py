import json
from dataclasses import replace
from datetime import date
from xml.etree import ElementTree

import jsonschema
import pytest

import recallboard
from recallboard.formats.badge import badge
from recallboard.model.document import DateSource
from recallboard.model.findings import Score
from recallboard.model.vocabulary import RUNTIMES, Layer, Origin
from support import PROJECT, SOUL, commit, contents, fake, write

EXAMPLE = PROJECT / "examples" / "team"


@pytest.fixture(scope="module")
def example():
    return recallboard.build_report(EXAMPLE)


def closed(schema):
    """The schema lets later releases add keys. This one does not, so that none goes undescribed."""
    if not isinstance(schema, dict):
        return schema
    return {key: closed(value) for key, value in schema.items()} | (
        {"additionalProperties": False} if "required" in schema else {}
    )


def test_the_example_follows_the_schema(example):
    jsonschema.validate(example, closed(recallboard.report_schema()))
    assert all(example[key] for key in ("agents", "entries", "findings", "candidates", "skills", "weeks", "trend"))


def test_a_comparison_with_withheld_and_skipped_files_follows_the_schema(root, cli):
    commit(root, "2026-03-02", SOUL)
    private = f"---\nprivate: true\n---\nToken: ghp_{fake(1, 36)}\n"
    write(root, {"memory/gout.md": private, "USER.md": "- Tea\n", "memory/dump.md": bytes(range(256))})
    report = json.loads(cli("check", "--format", "json", "--since", "HEAD").stdout)
    jsonschema.validate(report, closed(recallboard.report_schema()))
    assert report["comparison"]["new"]
    assert report["skipped"]


def test_the_schema_knows_every_name():
    schema = recallboard.report_schema()
    assert schema["$defs"]["layer"]["enum"] == list(Layer)
    assert schema["$defs"]["origin"]["enum"] == list(Origin)
    assert schema["$defs"]["dateSource"]["enum"] == [*DateSource, None]
    assert schema["properties"]["agents"]["items"]["properties"]["runtime"]["enum"] == list(RUNTIMES)


def test_the_manual_names_every_key():
    manual = (PROJECT / "docs" / "report.md").read_text()
    assert [key for key in recallboard.report_schema()["properties"] if f"`{key}`" not in manual] == []


def test_the_report_holds_no_path_of_this_machine(example):
    assert str(PROJECT) not in json.dumps(example)


def test_the_api_returns_what_check_prints_and_writes_nothing(root, cli, capsys):
    before = contents(write(root, {**SOUL, "MEMORY.md": "- Ferries run hourly.\n"}))
    report = recallboard.build_report(str(root), as_of=date(2026, 3, 20))
    assert capsys.readouterr() == ("", "")
    assert contents(root) == before
    assert report == json.loads(cli("check", "--format", "json").stdout)


@pytest.mark.parametrize("options", [{}, {"as_of": "soon"}, {"config": "nowhere.toml"}])
def test_the_api_raises_for_a_wrong_call(root, options):
    with pytest.raises(recallboard.UsageError, match=r"memory|soon|nowhere"):
        recallboard.build_report(root, **options)


@pytest.mark.parametrize(("score", "shown"), [(0, "0/100"), (93, "93/100"), (None, "unknown")])
def test_the_badge_shows_the_score(analyse, score, shown):
    report = replace(analyse(SOUL).published, scores=(Score(None, score),))
    assert ElementTree.fromstring(badge(report)).get("aria-label") == f"memory health: {shown}"
