"""Hermes: two small memory files, which load whole but take no new entries once they are full."""

from dataclasses import replace

from recallboard.workspace.runtimes.loading import Loader
from recallboard.workspace.runtimes.profile import Detection, Profile, first_present
from recallboard.workspace.scanning import Folder

MEMORY_LIMITS = {"memories/MEMORY.md": 2_200, "memories/USER.md": 1_375}


def _detect(folder: Folder) -> Detection | None:
    if sign := first_present(folder, *MEMORY_LIMITS, "skills/.bundled_manifest"):
        return Detection(f"it has {sign}")
    if folder.name.lower() == ".hermes":
        return Detection("it is Hermes's state folder")
    holder = folder.parent
    if holder and holder.name.lower() == "profiles" and holder.parent and _detect(holder.parent):
        return Detection("it is a profile in a Hermes folder")
    return None


def _load(loader: Loader) -> None:
    # The limit on these follows the model's context window, which the files do not reveal.
    for path in (*loader.paths("SOUL.md", "AGENTS.md"), *loader.further_paths()):
        loader.add_head(path, general=False)
    for local_path, default in MEMORY_LIMITS.items():
        for path in loader.paths(local_path):
            limit = loader.limit_for(path, default) or default
            record = loader.whole(path, limit=limit)
            if record.size > limit:
                record = replace(
                    record, cut_reason="Nothing is cut, but Hermes refuses new entries until it is shorter."
                )
            loader.add(record)


PROFILE = Profile(
    name="hermes", release="Hermes 0.19.0", detect=_detect, load=_load, skill_folders=("skills",), shadows_skills=True
)
