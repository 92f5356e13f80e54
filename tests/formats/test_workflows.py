"""The CI files are linted, and their shell steps run against a local repository.

The install steps run with a stand-in for pip, so that the tests need no network.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from importlib.resources import files

import jsonschema
import pytest
import yaml

from recallboard.errors import UsageError
from recallboard.formats.workflows import workflow_advice, workflow_files
from support import PROJECT, SOUL, commit, fake, git, write

SOURCE = "git+https://git.example/tools/recallboard.git@v1"
KNOWN = f"- Mail token: ghp_{fake(1, 36)}\n"
HARMFUL = {"team a/MEMORY.md": f"{KNOWN}- Chat token: ghp_{fake(2, 36)}\n"}
NO_COMMIT = "0" * 40
ACTION = yaml.safe_load((PROJECT / "action.yml").read_text())

needs_bash = pytest.mark.skipif(os.name == "nt", reason="runs shell steps")


def workflow(ci, pages=False, source=SOURCE):
    (text,) = workflow_files(ci, source, pages, "team a").values()
    return text


def vendored_schema(name):
    return json.loads((files("check_jsonschema.builtin_schemas.vendor") / f"{name}.json").read_text())


def linter(name):
    if not shutil.which(name) and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    return name


@pytest.fixture
def base(root):
    commit(root, "2026-03-02", {"team a/SOUL.md": SOUL["SOUL.md"], "team a/MEMORY.md": KNOWN})
    return git(root, "rev-parse", "HEAD")


@pytest.fixture
def runner(root, tmp_path):
    """Runs a script as a CI runner would."""
    programs = {
        "bin/python": '#!/bin/sh\necho "python $*"\n',
        "bin/recallboard": f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m recallboard "$@"\n',
    }
    for name in programs:
        (write(tmp_path, programs) / name).chmod(0o755)
    provided = {
        "PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
        "GITHUB_OUTPUT": str(tmp_path / "outputs"),
    }

    def run(lines, variables):
        command = ["bash", "-eo", "pipefail", "-c", "\n".join(lines)]
        return subprocess.run(command, cwd=root, env=os.environ | provided | variables, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(("pages", "source"), [(False, SOURCE), (True, None)])
def test_actionlint_accepts_the_workflow(pages, source):
    text = workflow("github", pages, source)
    done = subprocess.run([linter("actionlint"), "-"], input=text, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_shellcheck_accepts_the_action():
    script = "\n".join(step.get("run", "") for step in ACTION["runs"]["steps"])
    done = subprocess.run([linter("shellcheck"), "-s", "bash", "-"], input=script, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_action_and_the_gitlab_files_follow_their_schemas():
    jsonschema.validate(ACTION, vendored_schema("github-actions"))
    gitlab = jsonschema.Draft7Validator(vendored_schema("gitlab-ci"))
    for pages in (False, True):
        gitlab.validate(yaml.safe_load(workflow("gitlab", pages)))


@pytest.mark.parametrize("ci", ["github", "gitlab"])
def test_pages_is_a_choice_that_masks_more_and_warns(ci):
    assert "pages" not in workflow(ci).lower()
    assert "--public" in workflow(ci, pages=True)
    assert "usually public" in workflow_advice(ci, SOURCE, True)[0]


def test_the_workflow_has_history_a_schedule_and_least_permissions():
    parsed = yaml.safe_load(workflow("github", pages=True))
    assert "schedule" in parsed[True]  # YAML 1.1 reads the key `on` as true.
    assert parsed["permissions"] == {"contents": "read"}
    assert [name for name, job in parsed["jobs"].items() if "permissions" in job] == ["pages"]
    assert all(parsed["jobs"][name]["steps"][0]["with"]["fetch-depth"] == 0 for name in ("check", "site"))


@pytest.mark.parametrize(
    "source", ["recallboard", "", "-e x/y", "a/b\nc", "${{ x }}/y", "git+https://me:pw@x.example/r"]
)
def test_a_bad_source_is_refused(source):
    with pytest.raises(UsageError, match="--source"):
        workflow("github", source=source)


@needs_bash
def test_github_steps(root, base, runner, tmp_path):
    parsed = yaml.safe_load(workflow("github"))

    def job(name, **variables):
        steps = parsed["jobs"][name]["steps"]
        stated = {key: value for part in (parsed, *steps) for key, value in part.get("env", {}).items()}
        return runner([step.get("run", "") for step in steps], stated | variables)

    commit(root, "2026-03-03", {"team a/MEMORY.md": f"# Memory\n\n{KNOWN}"})
    assert job("check", BASE=base).returncode == 0
    assert job("check", BASE=NO_COMMIT).returncode == 1
    commit(root, "2026-03-04", HARMFUL)
    harmful = job("check", BASE=base)
    assert harmful.returncode == 1
    assert f"pip install --quiet {SOURCE}" in harmful.stdout
    assert "::error file=team a/MEMORY.md,line=2," in harmful.stdout
    assert "## Recallboard: failed" in (tmp_path / "summary").read_text()
    assert job("site").returncode == 0
    assert (tmp_path / "site" / "index.html").is_file()
    assert "RECALLBOARD_SOURCE: is not set" in job("site", RECALLBOARD_SOURCE="").stderr


@needs_bash
def test_gitlab_steps(root, base, runner):
    parsed = yaml.safe_load(workflow("gitlab", pages=True))
    shared = parsed[".recallboard"]

    def job(name, **variables):
        return runner(shared["before_script"] + parsed[name]["script"], shared["variables"] | variables)

    commit(root, "2026-03-04", HARMFUL)
    assert job("recallboard-check", CI_PIPELINE_SOURCE="schedule").returncode == 0
    harmful = job("recallboard-check", CI_PIPELINE_SOURCE="merge_request_event", CI_MERGE_REQUEST_DIFF_BASE_SHA=base)
    assert harmful.returncode == 1
    assert "MEMORY.md:2: error[secret]" in harmful.stdout
    assert job("pages").returncode == 0
    assert (root / "public" / "index.html").is_file()


@pytest.fixture
def action(runner):
    step = ACTION["runs"]["steps"][-1]

    def run(event=None, **given):
        inputs = {name: about.get("default", "") for name, about in ACTION["inputs"].items()} | given
        variables = {
            key: inputs.get(value.split()[1].removeprefix("inputs."), "") for key, value in step["env"].items()
        }
        return runner([step["run"]], variables | (event or {}))

    return run


@needs_bash
def test_a_pull_request_does_not_fail_for_what_its_base_branch_gained(root, base, runner, action):
    git(root, "checkout", "-qb", "change")
    commit(root, "2026-03-03", {"README.txt": "Ferries.\n"})
    git(root, "checkout", "-q", "main")
    commit(root, "2026-03-04", HARMFUL)
    git(root, "merge", "-q", "--no-ff", "-m", "Merge", "change", on="2026-03-05")

    step = yaml.safe_load(workflow("github"))["jobs"]["check"]["steps"][-1]
    assert "github.event_name == 'pull_request' && 'HEAD^1' ||" in step["env"]["BASE"]
    assert runner([step["run"]], {"MEMORY_PATH": "team a", "BASE": "HEAD^1"}).returncode == 0
    event = {"GITHUB_EVENT_NAME": "pull_request", "GITHUB_SHA": git(root, "rev-parse", "HEAD"), "PULL_BASE": base}
    assert action(event, paths="team a", since=base).returncode == 0
    assert action(paths="team a", since=base).returncode == 1
    merged = {"CI_PIPELINE_SOURCE": "merge_request_event", "CI_MERGE_REQUEST_EVENT_TYPE": "merged_result"}
    script = yaml.safe_load(workflow("gitlab"))["recallboard-check"]["script"]
    assert runner(script, merged | {"MEMORY_PATH": "team a", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}).returncode == 0


def test_a_private_source_comes_from_a_secret_that_only_the_install_steps_see():
    parsed = yaml.safe_load(workflow("github", source=None))
    steps = [step for job in parsed["jobs"].values() for step in job["steps"] if "secrets." in str(step)]
    assert [step["name"] for step in steps] == ["Install Recallboard"] * 2
    assert "secrets." not in str(parsed["env"])


@needs_bash
def test_the_actions_step(root, base, action, tmp_path):
    assert action(paths="team a\n", since=base, site="out").returncode == 0
    assert (tmp_path / "outputs").read_text() == "site=out\n"
    assert (root / "out" / "report.json").is_file()
    write(root, HARMFUL)
    assert action(paths="team a", since=base, sarif="found.sarif").returncode == 1
    assert json.loads((root / "found.sarif").read_text())["runs"][0]["results"]


@needs_bash
def test_the_pre_commit_hook_stops_only_a_harmful_commit(root, base, runner):
    (hook,) = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
    write(root, {".git/hooks/pre-commit": f"#!/bin/sh\n{hook['entry']} 'team a'\n"})
    (root / ".git/hooks/pre-commit").chmod(0o755)
    committing = ["git -c user.name=a -c user.email=a@example.com -c core.hooksPath=.git/hooks commit -qam Note"]
    assert hook["always_run"] and "files" not in hook
    personal = {".git/info/exclude": "personal.md\n", "team a/memory/personal.md": f"- ghp_{fake(3, 36)}\n"}
    write(root, {"team a/MEMORY.md": f"# Memory\n\n{KNOWN}", **personal})
    assert runner(committing, {}).returncode == 0
    write(root, HARMFUL)
    assert "MEMORY.md:2: error[secret]" in runner(committing, {}).stderr
    assert git(root, "rev-list", "--count", "HEAD") == "2"
