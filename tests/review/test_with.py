import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from recallboard.review.command import Command
from support import contents, day, fake, write

posix = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


@pytest.fixture
def calls(tmp_path):
    return write(tmp_path / "calls", {})


@pytest.fixture
def model(calls, reviewer):
    return lambda manner, *more: shlex.join(
        [sys.executable, str(Path(__file__).with_name("model.py")), manner, str(calls), *more]
    )


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@pytest.mark.parametrize("manner", ["answers", "rambles"])
def test_the_loop_shows_the_cost_first_and_answers_everything(cli, model, analyse, manner):
    result = cli("review", "--with", model(manner), "--by", "tern-1")
    lines = result.stdout.splitlines()
    assert result.exit_code == 0 and "tokens" in lines[0] and lines[-1] == "Nothing waits for review."
    [pattern] = analyse().memory.review.patterns
    assert (pattern.title, pattern.reviewer.who) == ("The gate sticks", "tern-1")


def test_a_bad_answer_is_asked_for_once_more_with_the_reason(cli, model, calls):
    assert cli("review", "--with", model("learns"), "--max-packets", 1).exit_code == 0
    assert sorted(contents(calls)) == ["prompt-0", "prompt-1"] and "no item 4711" in (calls / "prompt-1").read_text()
    assert "group" in cli("review").stdout


@pytest.mark.parametrize("manner", ["lies", "strays", "echoes"])
def test_two_bad_answers_store_nothing(cli, root, model, calls, manner):
    before = contents(root)
    result = cli("review", "--with", model(manner))
    assert (result.exit_code, contents(root), len(contents(calls))) == (1, before, 2)


def test_three_failures_in_a_row_end_the_run(cli, root, model, calls):
    write(root, {day(n): "".join(f"- Ronde {n}.{i}: {'lang ' * 30}\n" for i in range(12)) for n in range(10, 18)})
    assert cli("review", "--with", model("fails", "x"), "--size", 8000).exit_code == 3
    assert len(contents(calls)) == 3


def test_a_command_that_fails_is_quoted_masked_and_its_output_is_not_used(cli, root, model):
    before, key = contents(root), f"ghp_{fake(1, 36)}"
    result = cli("review", "--with", model("fails", key))
    assert (result.exit_code, contents(root)) == (3, before)
    assert "Not logged in" in result.stderr and key not in result.output


def test_a_command_that_never_stops_writing_is_stopped(cli, model):
    result = cli("review", "--with", model("floods"))
    assert result.exit_code == 3 and "far more" in result.stderr


@posix
def test_a_command_that_hangs_is_stopped_with_its_children(cli, model, calls):
    result = cli("review", "--with", model("hangs"), "--timeout", 3)
    assert result.exit_code == 3 and "within 3 seconds" in result.stderr
    wait_for(lambda: all(map(has_ended, (calls / "pids").read_text().split())))


@posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_resumes_after_an_interruption(cli, root, model, calls, stop):
    words = [sys.executable, "-m", "recallboard", "review", "--as-of", "2026-03-20", "--with", model("tires")]
    with subprocess.Popen(words, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        wait_for((calls / "pids").exists)
        process.send_signal(stop)
        assert "goes on from here" in process.communicate()[1] and process.returncode == 130
    wait_for(lambda: all(map(has_ended, (calls / "pids").read_text().split())))
    result = cli("review", "--with", model("answers"))
    assert result.exit_code == 0 and "Packet 1 (group" in result.stdout


def test_no_shell_sees_a_note_or_the_command(cli, root, model):
    write(root, {day(3): "- $(touch made) `touch made`; touch made\n"})
    assert cli("review", "--with", model("answers") + " $(touch made)").exit_code == 0
    assert not (root / "made").exists()
    assert cli("review", "--with", model("answers") + " | cat").exit_code == 2
    assert cli("review", "--with", "no-such-model-command").exit_code == 2


def test_settings_cannot_name_a_command(cli, root, model, calls):
    write(root, {"recallboard.toml": f"[review]\nwith = {model('answers')!r}\n"})
    assert cli("review").exit_code == 2 and not contents(calls)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (("/bin/llm", "--key", "abc", "-m", "small"), "llm small"),
        (("/bin/claude", "-p", "--model=large"), "claude large"),
        (("/bin/ollama", "run", "tiny:1b", "--format", "json"), "ollama tiny:1b"),
    ],
)
def test_the_reviewer_is_named_by_program_and_model_alone(words, name):
    assert Command(words, 1).reviewer == name
