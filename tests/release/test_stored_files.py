"""What release 26af6cc wrote keeps opening. Never regenerate the files beside this one."""

import json
import shutil
from pathlib import Path

import jsonschema
import pytest

from recallboard import report_schema
from recallboard.recall.search.vector_cache import VectorCache

RELEASE = Path(__file__).with_name("26af6cc")
OLD = json.loads((RELEASE / "report.json").read_text())


@pytest.fixture
def report(root, cli):
    shutil.copytree(RELEASE / "workspace", root, dirs_exist_ok=True)
    return json.loads(cli("check", "--format", "json").stdout)


def keys(value, at=""):
    if isinstance(value, list):
        return {key for item in value for key in keys(item, at)}
    members = value.items() if isinstance(value, dict) else ()
    return {key for name, member in members for key in (f"{at}.{name}", *keys(member, f"{at}.{name}"))}


def test_its_report_follows_the_schema_and_keeps_its_keys_and_ids(report):
    jsonschema.validate(OLD, report_schema())
    # A rule is listed only where a failure is tied to it, and none is tied to this workspace's.
    assert keys(OLD) - keys(report) == keys({"kept_rules": OLD["kept_rules"]}) - {".kept_rules"}
    assert set(OLD["kept_rules"][0]) <= set(report_schema()["properties"]["kept_rules"]["items"]["required"])
    assert [entry["id"] for entry in report["entries"]] == [entry["id"] for entry in OLD["entries"]]


def test_its_dismissal_and_its_promotion_hold(report):
    assert report["dismissed"] == OLD["dismissed"] == ["052642be20b0"]
    (candidate,) = report["candidates"]
    assert candidate["id"] == "bba37d5d19ac"
    assert [(step["path"], step["basis"]) for step in candidate["lineage"]] == [("memory/observations.md", "link")]


def test_its_baseline_passes(report, cli):
    assert cli("check", "--baseline", RELEASE / "baseline.json", "--fail-on", "warning").exit_code == 0


def test_its_archive_is_recalled(report, cli):
    assert "closed until 2026-02-15" in cli("recall", "north pier").stdout


def test_its_recall_log_is_read(report, analyse):
    assert [(recall.path, recall.start) for recall in analyse().memory.recalls] == [("MEMORY.md", 5)]


def test_its_site_is_replaced_by_one_with_every_page(report, cli, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    shutil.copy(RELEASE / "site-marker.json", site / ".recallboard-site")
    assert cli("build", "-o", site).exit_code == 0
    assert [page for page in (RELEASE / "pages.txt").read_text().split() if not (site / page).is_file()] == []


def test_its_vector_cache_is_read(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    vectors = VectorCache("model")
    vectors.location.parent.mkdir(parents=True)
    shutil.copy(RELEASE / "vectors.sqlite", vectors.location)
    assert vectors.get(["ferry"], 4) == {"ferry": b"1234"}
