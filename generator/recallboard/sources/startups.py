"""What each agent is given when a session starts."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta

from recallboard.config import Settings
from recallboard.config.settings import RuntimeLimits
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import Agent, SourceFile, Startup
from recallboard.sources import mentions, names
from recallboard.sources.claims import RITUAL_FILES
from recallboard.sources.dated_names import date_in_name
from recallboard.sources.runtimes import PROFILES
from recallboard.sources.runtimes.loading import Loader


def read_startups(
    agents: Iterable[Agent], files: Iterable[SourceFile], settings: Settings, today: date
) -> tuple[Startup, ...]:
    owned: dict[str, dict[str, SourceFile]] = {}
    recent: dict[tuple[str, date], list[SourceFile]] = {}
    for file in files:
        if file.layer is not Layer.SKILLS:
            day = date_in_name(file.local_path) if file.layer is Layer.DAILY else None
            for agent_id in file.agents:
                if day is None:
                    owned.setdefault(agent_id, {}).update(dict.fromkeys((file.path, *file.copies), file))
                elif file.role is Role.NOTE and 0 <= (today - day).days <= 1:
                    recent.setdefault((agent_id, day), []).append(file)
    days = {mentions.DAILY_NOTE: today, mentions.YESTERDAYS_NOTE: today - timedelta(days=today > date.min)}
    return tuple(
        _startup(
            agent,
            owned.get(agent.id, {}),
            {key: recent.get((agent.id, day), []) for key, day in days.items()},
            settings,
        )
        for agent in agents
    )


def _startup(
    agent: Agent, files: dict[str, SourceFile], notes: dict[str, list[SourceFile]], settings: Settings
) -> Startup:
    profile = PROFILES[agent.runtime]
    limits = settings.runtimes.get(agent.runtime, RuntimeLimits())
    files = files | {note.path: note for each in notes.values() for note in each}
    loader = Loader(agent, files, limits, profile.unit, profile.total_limit)
    profile.load(loader)
    for path, asker in list(_asked_for(loader, notes)):
        record = loader.whole(path, f"the start-up ritual in {asker} asks for it")
        loader.add(replace(record, on_request=True), cost=0)
    release = profile.release if limits == RuntimeLimits() else f"{profile.release}, changed by the settings"
    return Startup(
        agent.id, release, profile.unit.name, loader.total_limit, tuple(loader.loaded.values()), loader.spent
    )


def _asked_for(loader: Loader, notes: dict[str, list[SourceFile]]) -> Iterator[tuple[str, str]]:
    for instructions in filter(loader.is_loaded, loader.paths(*RITUAL_FILES)):
        asker = posixpath.basename(instructions)
        for asked in mentions.ritual(loader.by_path[instructions].text):
            if asked in notes:
                plain = [
                    note.path
                    for note in notes[asked]
                    if not any(map(str.isalpha, names.plain_name(note.path.rpartition("/")[2])))
                ]
                yield from ((path, asker) for path in plain)
            else:
                yield from ((path, asker) for path in loader.paths(asked, f"memory/{asked}")[:1])
