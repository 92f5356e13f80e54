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
from recallboard.workspace.runtimes import profiles_of
from recallboard.workspace.runtimes.loading import Loader
from recallboard.workspace.runtimes.profile import Profile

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
    main, *others = (_play(agent, profile, files, settings, today) for profile in profiles_of(agent))
    return replace(main, others=tuple(each for each in others if each.files or each.conditional or each.ignored))


def _play(agent: Agent, profile: Profile, files: dict[str, SourceFile], settings: Settings, today: date) -> Startup:
    limits = settings.runtimes.get(profile.runtime, RuntimeLimits())
    loader = Loader(agent, files, limits, profile.unit, profile.total_limit)
    for kind in profile.files:
        loader.load(kind)
    profile.load(loader)
    for path in loader.further_paths():
        if not any(each.path == path for each in loader.ignored):
            loader.add_head(path, "the settings load it", general=profile.runtime not in ("claude-code", "codex"))
    for instructions in list(filter(loader.is_loaded, loader.paths(*mentions.RITUAL_FILES))):
        reason = f"the start-up ritual in {posixpath.basename(instructions)} asks for it"
        for path in _asked_for(loader, instructions, today):
            loader.add(replace(loader.whole(path, reason), on_request=True), cost=0)
    release = profile.release if limits == RuntimeLimits() else f"{profile.release}, changed by the settings"
    return Startup(
        agent=agent.id,
        profile=release,
        unit=profile.unit.name,
        total_limit=loader.total_limit,
        files=tuple(loader.loaded.values()),
        spent=loader.spent,
        tool=profile.name,
        skill_limit=limits.skill_limit or profile.skills.listing.characters,
        title=profile.title,
        conditional=tuple(file for path, file in loader.conditional.items() if path not in loader.loaded),
        ignored=tuple(loader.ignored),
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
