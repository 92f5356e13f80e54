import re
import tomllib
from dataclasses import fields, is_dataclass
from datetime import date

import pytest

from recallboard.config import Settings, load_settings
from recallboard.errors import UsageError
from support import PROJECT, SOUL, write


def errors(root, text):
    write(root, {"recallboard.toml": text})
    with pytest.raises(UsageError) as raised:
        load_settings([root])
    return str(raised.value).split("\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("day", ["2026-03-01", '"2026-03-01"'])
def test_settings_open_however_they_were_saved(root, encoding, day):
    write(root, {"recallboard.toml": f'version = 1\r\nas_of = {day}\r\n[site]\r\ntitle = "渡轮"\r\n'.encode(encoding)})
    settings = load_settings([root])
    assert (settings.as_of, settings.site.title) == (date(2026, 3, 1), "渡轮")


def test_the_named_file_wins_over_the_first_path_and_that_over_the_current_folder(tmp_path, monkeypatch):
    write(tmp_path, {f"{name}/recallboard.toml": f'site.title = "{name}"' for name in ("named", "first", "here")})
    monkeypatch.chdir(tmp_path / "here")
    assert load_settings([tmp_path / "first"], tmp_path / "named/recallboard.toml").site.title == "named"
    assert load_settings([tmp_path / "first"]).site.title == "first"
    assert load_settings([tmp_path, tmp_path / "first"]).site.title == "here"


def test_all_errors_come_at_once_with_suggestions(root):
    top = 'exclud = []\ntimezone = "Europe/Olso"\nstale_days = 3\n'
    found = errors(root, top + '[layers]\n"a/*" = "dialy"\n[audit]\nignore = ["stael"]\n')
    assert len(found) == 5
    for hint in ("'exclude'", "'Europe/Oslo'", "under [audit]", "'daily'", "'stale'"):
        assert any(hint in line for line in found)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("version = 2", "reads version 1"),
        ('as_of = "soon"', "as_of: must be a date"),
        ("as_of = 0001-01-01", "between 1970 and 2999"),
        ("audit.stale_days = true", "audit.stale_days: must be a whole number"),
        ("audit.stale_days = 0", "at least 1"),
        ("audit.stale_days = 99999999999", "at most"),
        ('exclude = "drafts"', "exclude: must be a list"),
        ('audit.silence = [{path = "a.md"}]', "needs 'rule'"),
        ('agents.ops.id = "../up"', "lower-case letters"),
        ('site.repo_url = "javascript:go()"', "site.repo_url"),
        ("as_of = ", "not valid TOML"),
    ],
)
def test_a_bad_setting_is_named(root, text, named):
    (line,) = errors(root, text)
    assert named in line


def test_a_bad_setting_exits_2_with_one_line(root, cli):
    write(root, {**SOUL, "recallboard.toml": "colour = 1"})
    result = cli("check")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "'colour'" in result.stderr


def test_the_manual_shows_every_setting_in_a_valid_file(root):
    (example,) = re.findall(r"```toml\n(.*?)```", (PROJECT / "docs/settings.md").read_text(), re.DOTALL)
    write(root, {"recallboard.toml": example})
    settings, shown = load_settings([root]), tomllib.loads(example)
    assert set(shown) == {field.name for field in fields(Settings)} - {"files"}
    for name, table in shown.items():
        if is_dataclass(section := getattr(settings, name)):
            assert set(table) == {field.name for field in fields(section)}
