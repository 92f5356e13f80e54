"""What each agent is given when a session starts."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date

from recallboard.config import Settings
from recallboard.config.settings import RuntimeLimits
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import Agent, SourceFile, Startup
from recallboard.text.dates import date_in_name
from recallboard.workspace import mentions, names
from recallboard.workspace.runtimes import PROFILES
from recallboard.workspace.runtimes.loading import Loader

_DAYS_BACK = {mentions.TODAYS_NOTE: 0, mentions.YESTERDAYS_NOTE: 1}


def read_startups(
    agents: Iterable[Agent], files: Iterable[SourceFile], settings: Settings, today: date
) -> tuple[Startup, ...]:
    owned: dict[str, dict[str, SourceFile]] = {}
    for file in files:
        if file.role is not Role.SKILL_REFERENCE and _age(file, today) in (None, *_DAYS_BACK.values()):
            for agent_id in file.agents:
                owned.setdefault(agent_id, {}).update(dict.fromkeys((file.path, *file.copies), file))
    return tuple(_startup(agent, owned.get(agent.id, {}), settings, today) for agent in agents)


def _startup(agent: Agent, files: dict[str, SourceFile], settings: Settings, today: date) -> Startup:
    profile = PROFILES[agent.runtime]
    limits = settings.runtimes.get(agent.runtime, RuntimeLimits())
    loader = Loader(agent, files, limits, profile.unit, profile.total_limit)
    profile.load(loader)
    for instructions in list(filter(loader.is_loaded, loader.paths(*mentions.RITUAL_FILES))):
        reason = f"the start-up ritual in {posixpath.basename(instructions)} asks for it"
        for path in _asked_for(loader, instructions, today):
            loader.add(replace(loader.whole(path, reason), on_request=True), cost=0)
    release = profile.release if limits == RuntimeLimits() else f"{profile.release}, changed by the settings"
    return Startup(
        agent.id, release, profile.unit.name, loader.total_limit, tuple(loader.loaded.values()), loader.spent
    )


def _asked_for(loader: Loader, instructions: str, today: date) -> Iterator[str]:
    for asked in mentions.ritual(loader.by_path[instructions].text):
        if asked in _DAYS_BACK:
            notes = (file for file in loader.by_path.values() if _age(file, today) == _DAYS_BACK[asked])
            yield from (note.path for note in notes if note.role is Role.NOTE and names.is_only_digits(note.path))
        else:
            yield from loader.paths(asked, f"memory/{asked}", f"../{asked}")[:1]


def _age(file: SourceFile, today: date) -> int | None:
    day = date_in_name(file.local_path) if file.layer is Layer.DAILY else None
    return (today - day).days if day else None
