"""One profile for each runtime: how to recognise it, what it loads, and which skills it accepts."""

from recallboard.model.workspace import Agent
from recallboard.workspace.runtimes import assistants, claude_code, codex, coding_tools, hermes, openclaw
from recallboard.workspace.runtimes.profile import Detection, Profile, first_present
from recallboard.workspace.scanning import Folder

# In the order of detection.
_ASSISTANTS = (codex.HOME, hermes.PROFILE, assistants.LETTA, assistants.NANOBOT, openclaw.PROFILE)
_CODING_TOOLS = (
    claude_code.PROFILE,
    codex.PROJECT,
    coding_tools.ROO,
    coding_tools.CLINE,
    coding_tools.CURSOR,
    coding_tools.COPILOT,
    coding_tools.GEMINI,
    coding_tools.WINDSURF,
    coding_tools.KIRO,
    coding_tools.SERENA,
)
PROFILES = {profile.name: profile for profile in (*_ASSISTANTS, *_CODING_TOOLS, assistants.PLAIN)}


def detect(folder: Folder, chosen: str | None = None) -> list[tuple[Profile, Detection]]:
    """Every tool that works in a folder, its main one first. `chosen` is the runtime that the settings give it."""
    own = next(([(each, found)] for each in _ASSISTANTS if (found := each.detect(folder))), [])
    tools = [(each, found) for each in _CODING_TOOLS if (found := each.detect(folder))]
    if chosen:
        profile = next((each for each, _ in (*own, *tools) if each.runtime == chosen), PROFILES[chosen])
        others = [tool for tool in tools if tool[0] is not profile] if profile.is_project else []
        return [(profile, Detection("the settings say so")), *others]
    if own:
        # A repository that only keeps MEMORY.md and dated notes may well be worked in with coding tools.
        is_guess = own[0][1].assumed and not first_present(folder, "SOUL.md", "IDENTITY.md", "HEARTBEAT.md")
        return own + tools if is_guess else own
    # Serena is an add-on to some other tool, which then reads the instructions.
    if not tools or (tools[0][0] is coding_tools.SERENA and assistants.PLAIN.detect(folder)):
        return [(assistants.PLAIN, Detection("it has no sign of a known runtime")), *tools]
    return tools


def profiles_of(agent: Agent) -> list[Profile]:
    return [PROFILES[name] for name in agent.tools or (agent.runtime,)]


def profile_of(agent: Agent) -> Profile:
    return profiles_of(agent)[0]


def skill_folder(agent: Agent) -> str:
    """Where a new skill goes: of the folders that its main tool searches, the one that most of its tools do."""
    searched = [profile.skills.folders for profile in profiles_of(agent)]
    return max(searched[0] or ("skills",), key=lambda folder: sum(folder in each for each in searched))
