"""Installs the start-up hook in Claude Code's settings, beside whatever they hold."""

import json
import re
from typing import Any

from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import save
from recallboard.errors import RefusedError, UsageError

COMMAND = 'recallboard brief --missing --workspace "$CLAUDE_PROJECT_DIR"'
_HOOK = {"matcher": "startup|clear|compact", "hooks": [{"type": "command", "command": COMMAND}]}
_OURS = re.compile(r"recallboard\S* brief\b")
_INDENT = re.compile(r'^([ \t]+)"', re.MULTILINE)


def install_hook(opened: OpenWorkspace) -> list[str]:
    """Returns a line on what was done. A hook that already runs `brief` is the user's, and stays as it is."""
    agent = opened.agent
    if agent.stands_for:
        raise UsageError(f"this is only the {agent.stands_for}/ part of a workspace; install the hook in its project")
    folder = opened.root / agent.root / ".claude"
    with opened.writing([folder / "settings.json"]):
        file, personal = (opened.open(folder / name) for name in ("settings.json", "settings.local.json"))
        settings = _read(file.text, file.path)
        hooks = _session_hooks(settings, file.path)
        for path, text in ((file.path, json.dumps(hooks)), (personal.path, _personal_hooks(personal.text))):
            if _OURS.search(text):
                advice = "" if "--missing" in text else "; add --missing to it, to leave out what is loaded anyway"
                return [f"Kept the hook in {path}{advice}"]
        hooks.append(_HOOK)
        indent = found[1] if (found := _INDENT.search(file.text)) else "  "
        file.rewrite(json.dumps(settings, indent=indent, ensure_ascii=False))
        save([file])
    return [f"Added a SessionStart hook to {file.path}: {COMMAND}"]


def _read(text: str, path: str) -> Any:
    try:
        return json.loads(text.strip() or "{}", object_pairs_hook=_without_loss)
    except (ValueError, RecursionError) as error:
        raise RefusedError(f"{path} is left as it is, because it is not plain JSON: {error}") from error


def _without_loss(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(table := dict(pairs)) < len(pairs):
        raise ValueError("a key stands twice in one object")
    return table


def _session_hooks(settings: Any, path: str) -> list[Any]:
    events = settings.setdefault("hooks", {}) if isinstance(settings, dict) else None
    hooks = events.setdefault("SessionStart", []) if isinstance(events, dict) else None
    if not isinstance(hooks, list):
        raise RefusedError(f"{path} is left as it is, because its `hooks.SessionStart` is not a list of hooks")
    return hooks


def _personal_hooks(text: str) -> str:
    try:
        return json.dumps(_session_hooks(_read(text, ""), ""))
    except RefusedError:
        return ""
