"""Recognises Claude Code's auto-memory folders: a MEMORY.md that indexes topic files."""

import re
from pathlib import Path

from recallboard.text.dates import date_in_name
from recallboard.workspace import layers, names
from recallboard.workspace.runtimes.profile import has_dated_notes
from recallboard.workspace.scanning import Folder
from recallboard.workspace.trees import FileReader

_SUB_AGENT_HOLDERS = ("agent-memory", "agent-memory-local")
_INDEX_LINE = re.compile(r"\]\([^()/\s]+\.md\)|\[\[[^\[\]]+\]\]")
_TOPICS_SAMPLED = 20
_LINE_SAMPLED = 500


def is_auto_memory_place(folder: Folder) -> bool:
    """`agent-memory/<name>/` or `projects/<project>/memory/`, even where the PATH starts below them."""
    if "memory" not in folder.location.lower():
        return False
    *_, state, holder, above, name = ("", "", "", *Path(folder.location.lower()).parts)
    if above in _SUB_AGENT_HOLDERS:
        return True
    if (holder, name) != ("projects", "memory"):
        return False
    if state == ".claude" or names.is_claude_project(above):
        return True
    is_workspace = folder.parent is not None and any(map(layers.place, folder.parent.files))
    return folder.has("memory.md") and not is_workspace and not has_dated_notes(folder)


def why_auto_memory(folder: Folder, reader: FileReader) -> str:
    """By its place or, for a copy kept elsewhere, by its contents. Empty if it is not one."""
    if is_auto_memory_place(folder):
        return "it lies where Claude Code keeps auto-memory"
    index = next((location for name, location in folder.files.items() if name.lower() == "memory.md"), None)
    undated = (name for name in folder.files if names.is_markdown(name) and not date_in_name(name))
    topics = [folder.files[name] for name in undated if folder.files[name] != index]
    if not index or not topics:
        return ""
    if any(layers.memory_type(reader.text_or_nothing(topic)) for topic in topics[:_TOPICS_SAMPLED]):
        return "MEMORY.md stands beside topic files with a memory type"
    if has_dated_notes(folder):
        return ""
    lines = [line for line in reader.text_or_nothing(index).split("\n") if line.strip() and line[0] != "#"]
    links = sum(bool(_INDEX_LINE.search(line[:_LINE_SAMPLED])) for line in lines)
    return "MEMORY.md is an index of the topic files beside it" if 2 * links > len(lines) else ""
