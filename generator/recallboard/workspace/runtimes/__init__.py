"""One profile for each runtime: how to recognise it, what it loads, and which skills it accepts."""

from recallboard.workspace.runtimes import claude_code, cline, codex, hermes, openclaw, plain
from recallboard.workspace.runtimes.profile import Detection
from recallboard.workspace.scanning import Folder

# In the order of detection: the first that recognises a folder has it.
PROFILES = {each.PROFILE.name: each.PROFILE for each in (codex, hermes, openclaw, claude_code, cline, plain)}


def detect(folder: Folder) -> tuple[str, Detection]:
    return next((name, found) for name, profile in PROFILES.items() if (found := profile.detect(folder)))
