"""Codex. A project's AGENTS.md files share a number of bytes; what lies in its home loads whole."""

import posixpath
from dataclasses import replace

from recallboard.workspace import names
from recallboard.workspace.runtimes.loading import BYTES, IN_ITS_FOLDER, Files, Loader
from recallboard.workspace.runtimes.profile import Detection, Profile
from recallboard.workspace.runtimes.skill_rules import SkillListing, SkillRules
from recallboard.workspace.scanning import Folder

INSTRUCTIONS_LIMIT = 32 * 1024
_SKILLS = SkillRules(
    depth=6,
    needs_description=True,
    listing=SkillListing(
        20_000, basis="2% of a window of 250,000 tokens", overhead=14, with_path=True, description=1_024
    ),
)


def _is_home(folder: Folder) -> Detection | None:
    return Detection("it is Codex's state folder") if folder.name.lower() == ".codex" else None


def _load_project(loader: Loader) -> None:
    """One file for each folder, from the top down to where the work is, until the bytes are spent."""
    by_folder: dict[str, str] = {}
    for name in (r"agents\.md", r"agents\.override\.md"):
        for path in loader.matching(rf"(?:[^./][^/]*/)*{name}"):
            if loader.by_path[path].text.strip():
                by_folder[posixpath.dirname(loader.local(path))] = path
    sizes = {folder: BYTES.size(loader.by_path[path].text) for folder, path in by_folder.items()}
    for folder, path in sorted(by_folder.items()):
        if not folder:
            loader.add_head(path, default=INSTRUCTIONS_LIMIT)
            continue
        spent = sum(size for above, size in sizes.items() if folder.startswith(f"{above}/") or not above)
        budget = loader.limit_for(by_folder.get("", path), INSTRUCTIONS_LIMIT) or INSTRUCTIONS_LIMIT
        # With nothing left, the file above is cut already, and that is the one cause.
        if spent < budget:
            loader.add_head(path, default=budget - spent, general=False, when=IN_ITS_FOLDER)
            record = loader.conditional[loader.by_path[path].path]
            if record.cut and spent:
                why = f"The end is cut: the AGENTS.md files above it leave {budget - spent:,} of {budget:,} bytes."
                loader.conditional[record.path] = replace(record, cut_reason=why)
    for folder, path in by_folder.items():
        plain = loader.paths(names.join(folder, "AGENTS.md"))
        if plain and plain[0] != path:
            fix = "Move what should still hold into AGENTS.override.md, or delete the override."
            loader.ignore(plain[0], "Codex loads AGENTS.override.md in its place.", fix)


HOME = Profile(
    name="codex-home",
    title="Codex",
    version="2026",
    variant_of="codex",
    signs=("memories/memory_summary.md",),
    recognise=_is_home,
    is_project=False,
    files=(
        Files(r"agents\.override\.md"),
        Files(r"agents\.md", unless=r"agents\.override\.md"),
        Files(r"memories/memory_summary\.md", general=False),
    ),
    unit=BYTES,
    skills=replace(_SKILLS, folders=("skills", ".agents/skills", ".codex/skills")),
)
PROJECT = Profile(
    name="codex",
    title="Codex",
    version="2026",
    signs=(".codex/", "AGENTS.override.md"),
    load=_load_project,
    unit=BYTES,
    skills=replace(_SKILLS, folders=(".agents/skills", ".codex/skills"), only_there=True),
)
