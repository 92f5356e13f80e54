"""Writes a seeded fleet of agents as a git repository: `python benchmarks/fleet.py DEST --notes 1000`."""

import argparse
import subprocess
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from random import Random

import notes

AS_OF = date(2026, 3, 20)
DAYS = 200
_LONGEST_MEMORY = 60

Commit = tuple[date, dict[str, str]]


def write_fleet(folder: Path, note_count: int, commits_a_day: int = 1, seed: int = 1) -> Path:
    """One agent for each 200 notes. Further commits in a day change state and long-term memory only."""
    folder.mkdir(parents=True)
    stream = b"".join(_fast_import(day, files) for day, files in _commits(note_count, commits_a_day, seed))
    for words, data in (
        (["init", "-qb", "main"], None),
        (["fast-import", "--quiet"], stream),
        (["reset", "-q", "--hard"], None),
    ):
        subprocess.run(["git", "-C", folder, *words], input=data, check=True)
    return folder


def _commits(note_count: int, commits_a_day: int, seed: int) -> Iterator[Commit]:
    random, days, kinds = Random(seed), min(DAYS, note_count), max(5, note_count // 8)
    roots = [f"agents/agent-{number:02}" for number in range(max(1, note_count // DAYS))]
    memories: dict[str, list[str]] = {root: [] for root in roots}

    def curate(root: str, day: date, source: Random) -> dict[str, str]:
        point = notes.rule(source, kinds) if source.random() < 0.4 else notes.fact(source)
        memories[root] = [*memories[root], f"## {notes.name(source)} ({day})\n- {point}\n"][-_LONGEST_MEMORY:]
        return {
            f"{root}/MEMORY.md": "# Memory\n\n" + "\n".join(memories[root]),
            f"{root}/CONTEXT.md": f"> Last updated: {day} 18:00\n\n## In Progress\n- [ ] Move {notes.name(source)}\n",
        }

    first = AS_OF - timedelta(days=days - 1)
    for root in roots:
        yield first, {f"{root}/SOUL.md": f"# Soul\n\nYou are {notes.name(random)}, who keeps the platform running.\n"}
    for offset in range(days):
        day, files = first + timedelta(days=offset), dict[str, str]()
        for root in roots:
            files[f"{root}/memory/{day}.md"] = notes.daily_note(random, day, kinds)
            if offset % 5 == 0:
                files |= curate(root, day, random)
            if offset % 50 == 25:
                skill, step = f"fix-{notes.name(random)}", notes.rule(random, kinds)
                files[f"{root}/skills/{skill}/SKILL.md"] = (
                    f"---\nname: {skill}\ndescription: {step}\n---\n\n1. {step}\n"
                )
        yield day, files
        # A source of their own, so that the notes are the same however many commits there are.
        extra = Random(f"{seed}-{day}")
        for _ in range(commits_a_day - 1):
            yield day, curate(extra.choice(roots), day, extra)


def _fast_import(day: date, files: dict[str, str]) -> bytes:
    stamp = int(datetime.combine(day, time(18), UTC).timestamp())
    parts = [f"commit refs/heads/main\ncommitter agent <agent@example.com> {stamp} +0000\ndata 6\nUpdate\n"]
    parts += (f"M 100644 inline {path}\ndata {len(text.encode())}\n{text}\n" for path, text in files.items())
    return "".join(parts).encode()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("destination", type=Path)
    parser.add_argument("--notes", type=int, default=1000)
    parser.add_argument("--commits-a-day", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    write_fleet(given.destination, given.notes, given.commits_a_day, given.seed)
