"""Finds agents and their memory, decodes it, and reads its history."""

from recallboard.workspace.past import past_files, past_workspaces
from recallboard.workspace.workspace import NoMemoryError, read_workspace, read_workspace_at

__all__ = ["NoMemoryError", "past_files", "past_workspaces", "read_workspace", "read_workspace_at"]
