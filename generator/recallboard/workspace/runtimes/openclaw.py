"""OpenClaw: a fixed list of files under one budget, each losing its middle when it does not fit."""

from recallboard.workspace import names
from recallboard.workspace.runtimes.loading import OWN_LIST, UTF16_UNITS, Loader
from recallboard.workspace.runtimes.openclaw_cuts import cut_instructions, cut_middle
from recallboard.workspace.runtimes.profile import Detection, Profile, first_present, has_dated_notes
from recallboard.workspace.runtimes.skill_rules import SkillListing, SkillRules
from recallboard.workspace.scanning import Folder

FILE_LIMIT = 20_000
TOTAL_LIMIT = 60_000
USER_LIMIT = 4_000
SMALLEST_SHARE = 64

_OWN_MARKS = (".openclaw/", "openclaw.json", "openclaw-workspace-state.json", "memory/.dreams/", "memory/dreaming/")


def _detect(folder: Folder) -> Detection | None:
    memory = folder.child("memory")
    sign = first_present(folder, "SOUL.md", "IDENTITY.md", "HEARTBEAT.md")
    if not sign and folder.has("memory.md") and memory and has_dated_notes(memory):
        sign = "MEMORY.md beside dated notes"
    if not sign:
        return None
    if mark := first_present(folder, *_OWN_MARKS):
        return Detection(f"it has {sign} and {mark}")
    if any(each.has("openclaw.json") or each.name.lower() == ".openclaw" for each in folder.ancestry()):
        return Detection(f"it has {sign} and lies in OpenClaw's state folder")
    return Detection(f"it has {sign}, as OpenClaw workspaces do", assumed=True)


def _load(loader: Loader) -> None:
    further = loader.further_paths()
    first = loader.paths("AGENTS.md", "SOUL.md", "IDENTITY.md")
    first += [*_named_exactly(loader, "USER.md"), *loader.paths("BOOTSTRAP.md")]
    for path in (*first, *further, *_named_exactly(loader, "MEMORY.md")):
        _load_file(loader, path, "the settings load it" if path in further else OWN_LIST)


def _named_exactly(loader: Loader, name: str) -> list[str]:
    """It compares these names itself, so a file system that ignores letter case does not help."""
    spellings = [path for path in sorted(loader.by_path) if loader.local(path).lower() == name.lower()]
    exact = [path for path in spellings if loader.local(path) == name]
    if loader.agent.runtime_assumed:
        return exact or spellings[:1]  # Another spelling rather suggests another harness.
    for path in spellings:
        if path not in exact:
            fix = f"Move its text into {name}." if exact else f"Rename it to {name}."
            loader.ignore(path, f"OpenClaw loads it only under the name {name}, in those capitals.", fix)
    return exact


def _load_file(loader: Loader, path: str, reason: str) -> None:
    name = path.rpartition("/")[2]
    limit = loader.limit_for(path, FILE_LIMIT) or FILE_LIMIT
    if name.lower() == "user.md":
        limit = loader.limit_for(path, min(limit, USER_LIMIT), general=False) or USER_LIMIT
    record, room = loader.whole(path, reason, limit), loader.room(limit) or 0
    text = loader.by_path[path].text.rstrip()
    if text and (loader.room(None) or 0) < SMALLEST_SHARE:
        why = f"The file is left out: {loader.why_cut(None)}."
        loader.add(loader.cut(record, "", range(1, record.lines + 1), why))
    elif record.size > room:
        cut = cut_instructions(text, room) if name.lower() == "agents.md" else cut_middle(text, name, room)
        loader.add(loader.cut(record, cut.kept, cut.lost, f"The middle is cut: {loader.why_cut(limit)}."), cut.cost)
    else:
        loader.add(record)


def _repairs(key: str, value: str) -> bool:
    return key == "description" or (key in ("summary", "read_when") and ": " in value)


PROFILE = Profile(
    name="openclaw",
    title="OpenClaw",
    version="2026.9.6",
    recognise=_detect,
    is_project=False,
    load=_load,
    unit=UTF16_UNITS,
    total_limit=TOTAL_LIMIT,
    skills=SkillRules(
        ("skills", ".agents/skills", names.WORKSHOP),
        depth=6,
        size=256_000,
        needs_description=True,
        strict_yaml=True,
        repairs=_repairs,
        exact_file_name=True,
        follows_links_out=False,
        shadows=True,
        listing=SkillListing(18_000, skills=150, overhead=97, with_path=True),
    ),
)
