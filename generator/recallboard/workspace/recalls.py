"""Reads the logs of what was recalled: OpenClaw's exported events, and those of `recall --log`."""

from collections.abc import Iterator, Mapping
from typing import Any

from recallboard.config import Settings
from recallboard.model.workspace import Agent, Recall, SourceFile
from recallboard.workspace import names
from recallboard.workspace.agent_roots import AgentRoot
from recallboard.workspace.times import day_of_stamp
from recallboard.workspace.trees import FileReader, json_object

OWN_LOG = ".recallboard/recalls.jsonl"
_OWN_VERSION = 1
_OPENCLAW_EVENT = "memory.recall.recorded"


def recall_logs(root: AgentRoot) -> dict[str, str]:
    """The real location of each log, by its path."""
    exported = root.view.child("memory/events")
    places = [
        (root.folder.child(".recallboard"), "recalls.jsonl"),
        (root.view.child("memory/.dreams"), "events.jsonl"),
        *((folder, "memory-host-events.jsonl") for folder in (exported.folders.values() if exported else ())),
    ]
    return {
        names.join(folder.path, name): folder.files[name] for folder, name in places if folder and name in folder.files
    }


def read_recalls(
    root: AgentRoot, agent: Agent, files: Mapping[str, SourceFile], reader: FileReader, settings: Settings
) -> list[Recall] | None:
    """None where nothing logs recalls. `files` holds each file under every path that leads to it."""
    recalls: list[Recall] = []
    earlier_logs: set[str] = set()
    is_logged = False
    for path, location in recall_logs(root).items():
        is_own = path.endswith(OWN_LOG)
        # An export repeats the events of the log that it was made from.
        lines = [line for line in reader.text_or_nothing(location).split("\n") if line not in earlier_logs]
        earlier_logs.update(lines)
        for event in map(json_object, lines):
            if event.get("version") == _OWN_VERSION if is_own else event.get("type") == _OPENCLAW_EVENT:
                day = day_of_stamp(event.get("date" if is_own else "timestamp"), settings.zone)
                if day is None or day <= settings.today:
                    is_logged = True
                    for local_path, start, end in _passages(event):
                        if file := _file_at(local_path, agent, files):
                            recalls.append(Recall(agent.id, day, file.path, start, end))
    return recalls if is_logged else None


def _passages(event: dict[str, Any]) -> Iterator[tuple[str, int, int]]:
    results = event.get("results")
    for result in results if isinstance(results, list) else ():
        if isinstance(result, dict):
            path = result.get("path")
            start, end = result.get("start", result.get("startLine")), result.get("end", result.get("endLine"))
            if isinstance(path, str) and type(start) is int and type(end) is int and 1 <= start <= end:
                yield path.replace("\\", "/"), start, end


def _file_at(local_path: str, agent: Agent, files: Mapping[str, SourceFile]) -> SourceFile | None:
    inside = local_path.removeprefix(f"{agent.stands_for}/")
    return files.get(names.normal(agent.root, local_path)) or files.get(names.normal(agent.root, inside))
