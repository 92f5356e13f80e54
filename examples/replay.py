"""Replay the example team as dated commits in a scratch repository.

Dates come from file names, entry headings and the recall log; history.toml holds the rest.
"""

import argparse
import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path, PurePosixPath
from typing import Any

EXAMPLES = Path(__file__).resolve().parent
MARKER = Path(".git", "recallboard-replay")
DATE = re.compile(r"\d{4}-\d\d-\d\d")
DATED_HEADING = re.compile(rf"## .*[(（]({DATE.pattern})[)）]$", re.MULTILINE)
END_OF_DAY = time(20, tzinfo=UTC)

Files = Mapping[str, str]
History = Mapping[str, Any]


class ReplayError(Exception):
    """A problem that one line can explain."""


def read_team() -> Files:
    team = EXAMPLES / "team"
    return {
        path.relative_to(team).as_posix(): path.read_bytes().decode(errors="surrogateescape")
        for path in team.rglob("*")
        if path.is_file()
    }


def is_later(found: re.Match[str] | None, day: date) -> bool:
    return found is not None and date.fromisoformat(found[found.lastindex or 0]) > day


def has_arrived(path: str, day: date, history: History) -> bool:
    file = PurePosixPath(path)
    if is_later(DATE.match(file.name), day):
        return False
    return all(day >= arrival for place, arrival in history["arrivals"].items() if file.is_relative_to(place))


def without_later_entries(path: str, text: str, day: date) -> str:
    if path.endswith(".jsonl"):
        return "".join(line for line in text.splitlines(keepends=True) if not is_later(DATE.search(line), day))
    sections = re.split(r"\n(?=## )", text)
    return "\n".join(section for section in sections if not is_later(DATED_HEADING.match(section), day))


def text_on(path: str, text: str, day: date, history: History) -> str:
    def standing(kind: str) -> list[Any]:
        return [old for old in history[kind] if old["path"] == path and old.get("since", day) <= day < old["until"]]

    if versions := standing("versions"):
        return str(versions[0]["text"])
    for change in standing("reworded"):
        if change["now"] not in text:
            raise ReplayError(f"history.toml rewords a passage that {path} does not have: {change['now']!r}")
        text = text.replace(change["now"], change["was"])
    return "\n".join([without_later_entries(path, text, day), *(old["text"] for old in standing("removed"))])


def files_on(day: date, team: Files, history: History) -> Iterator[tuple[str, str]]:
    for path, text in sorted(team.items()):
        within = path.removeprefix("agents/")
        if has_arrived(within, day, history):
            renames = (old["was"] for old in history["renamed"] if old["path"] == within and day < old["until"])
            yield path.removesuffix(within) + next(renames, within), text_on(within, text, day, history)


def commits(team: Files, history: History) -> Iterator[tuple[date, str, Mapping[str, str | None]]]:
    """Each day's changes by author. One commit an agent keeps even the first day from looking like a bulk import."""
    committed: dict[str, str] = {}
    day, last_day = history["first_day"], tomllib.loads(team["recallboard.toml"])["as_of"]
    while day <= last_day:
        changes: dict[str, dict[str, str | None]] = {}
        files = dict(files_on(day, team, history))
        for path in sorted(files.keys() | committed.keys()):
            if committed.get(path) != files.get(path):
                author = path.split("/")[1] if path.startswith("agents/") else "owner"
                changes.setdefault(author, {})[path] = files.get(path)
        committed = files
        yield from ((day, author, files) for author, files in changes.items())
        day += timedelta(days=1)
    if committed != team:
        raise ReplayError(f"the team or history.toml has a date after {last_day}")


def import_stream(team: Files, history: History) -> Iterator[bytes]:
    """The history in the format of `git fast-import`, which runs no hook, filter or signer."""

    def data(text: str) -> bytes:
        content = text.encode(errors="surrogateescape")
        return b"data %d\n%b\n" % (len(content), content)

    for day, author, files in commits(team, history):
        moment = int(datetime.combine(day, END_OF_DAY).timestamp())
        yield f"commit refs/heads/main\ncommitter {author.title()} <{author}@example.com> {moment} +0000\n".encode()
        yield data(f"Update {', '.join(path.removeprefix(f'agents/{author}/') for path in files)}\n")
        for path, text in files.items():
            yield f"D {path}\n".encode() if text is None else f"M 100644 inline {path}\n".encode() + data(text)


def git(repository: Path, *words: str, feed: bytes = b"") -> None:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
    command = ["git", "-c", f"core.attributesFile={os.devnull}", *words]
    result = subprocess.run(command, cwd=repository, env=environment, input=feed, capture_output=True, check=False)
    if result.returncode:
        raise OSError(f"git {words[0]} failed: {result.stderr.decode(errors='replace').strip()}")


def empty(folder: Path) -> None:
    if os.name == "nt":  # Windows will not delete git's read-only objects.
        for path in (folder / ".git" / "objects").rglob("*"):
            path.chmod(stat.S_IRWXU)
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def replay(destination: Path) -> None:
    is_free = not destination.exists() or (destination.is_dir() and not any(destination.iterdir()))
    if not is_free and not (destination / MARKER).is_file():
        raise ReplayError(f"{destination} is neither an empty folder nor an earlier replay, so it was left alone")
    history = tomllib.loads((EXAMPLES / "history.toml").read_text(encoding="utf-8"))
    if history.get("version") != 1:
        raise ReplayError("history.toml must have version = 1")
    stream = b"".join(import_stream(read_team(), history))

    # Built aside, so that a failure of git leaves an earlier replay whole.
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch)
        git(built, "init", "--quiet", "--template=", "--initial-branch=main")
        git(built, "fast-import", "--quiet", feed=stream)
        git(built, "reset", "--quiet", "--hard")
        (built / MARKER).write_text("version = 1\n", encoding="utf-8")
        destination.mkdir(parents=True, exist_ok=True)
        empty(destination)
        for path in sorted(built.iterdir()):
            shutil.move(path, destination)


def main() -> int:
    parser = argparse.ArgumentParser(description="Replay the example team as dated commits in a scratch repository.")
    parser.add_argument("destination", metavar="DEST", type=Path, help="a new or empty folder, or an earlier replay")
    try:
        replay(parser.parse_args().destination)
    except (ReplayError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2 if isinstance(error, ReplayError) else 3
    return 0


if __name__ == "__main__":
    sys.exit(main())
