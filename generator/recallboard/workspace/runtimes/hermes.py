"""Hermes: two small memory files, which load whole but take no new entries once they are full."""

import re
from collections.abc import Iterator
from dataclasses import replace

from recallboard.workspace.runtimes.loading import Loader
from recallboard.workspace.runtimes.profile import Detection, Profile, first_present
from recallboard.workspace.runtimes.skill_rules import SkillListing, SkillRules
from recallboard.workspace.scanning import Folder

MEMORY_LIMITS = {"memories/MEMORY.md": 2_200, "memories/USER.md": 1_375}
_SIGNS = (*MEMORY_LIMITS, "skills/.bundled_manifest")
# It takes any of these for an attack, even the joiner inside an emoji.
_INVISIBLE = re.compile("[\u200b-\u200d\u2060\u2062-\u2064\ufeff\u202a-\u202e\u2066-\u2069]")
_REMOVE = "Remove the character. An emoji that is joined from several, such as a family, holds one."


def _detect(folder: Folder) -> Detection | None:
    if folder.name.lower() == ".hermes":
        return Detection("it is Hermes's state folder")
    holder = folder.parent
    above = holder.parent if holder and holder.name.lower() == "profiles" else None
    if above and (first_present(above, *_SIGNS) or _detect(above)):
        return Detection("it is a profile in a Hermes folder")
    return None


def _load(loader: Loader) -> None:
    # The limit on these follows the model's context window, which the files do not reveal.
    for path in (*loader.paths("SOUL.md"), *loader.further_paths()):
        text = loader.by_path[path].text
        if found := _INVISIBLE.search(text):
            line = text.count("\n", 0, found.start()) + 1
            loader.ignore(path, _blocked("the whole file", found[0], line), _REMOVE, (line, line))
        else:
            loader.add_head(path, general=False)
    for local_path, default in MEMORY_LIMITS.items():
        for path in loader.paths(local_path):
            limit = loader.limit_for(path, default) or default
            record = loader.whole(path, limit=limit)
            if record.size > limit:
                reason = "Nothing is cut, but Hermes refuses new entries until it is shorter."
                record = replace(record, cut_reason=reason)
            loader.add(record)
            for first, entry in _entries(loader.by_path[path].text):
                if found := _INVISIBLE.search(entry):
                    line, span = first + entry.count("\n", 0, found.start()), (first, first + entry.count("\n"))
                    loader.ignore(path, _blocked("this whole entry", found[0], line), _REMOVE, span)


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Each with its first line."""
    first = 1
    for entry in text.rstrip().split("\n§\n"):
        yield first, entry
        first += entry.count("\n") + 2


def _blocked(what: str, character: str, line: int) -> str:
    return f"Hermes blocks {what}, because line {line} holds the invisible character U+{ord(character):04X}."


PROFILE = Profile(
    name="hermes",
    title="Hermes",
    version="0.19.0",
    signs=_SIGNS,
    recognise=_detect,
    is_project=False,
    instructions="SOUL.md",
    load=_load,
    skills=SkillRules(("skills",), shadows=True, listing=SkillListing(description=60)),
)
