"""The steps from notes to the promotion queue, in order."""

from dataclasses import replace

from recallboard.config import Settings
from recallboard.model.memory import Memory
from recallboard.model.promotion import Promotion
from recallboard.patterns.candidates import candidate_of
from recallboard.patterns.funnel import funnels
from recallboard.patterns.kept import Library
from recallboard.patterns.likeness import Rarity
from recallboard.patterns.lineage import Lineage
from recallboard.patterns.patterns import find_patterns, fresh_episodes
from recallboard.patterns.ranking import ranked
from recallboard.patterns.ready import ready, single_lessons
from recallboard.patterns.recurrences import failures_by_rule, rule_records
from recallboard.patterns.routine import routine_shares
from recallboard.patterns.skill_sources import skill_sources
from recallboard.patterns.transfers import find_transfers


def find_promotion(memory: Memory, settings: Settings) -> Promotion:
    episodes = fresh_episodes(memory)
    rarity = Rarity(episodes, routine_shares(memory))
    patterns = find_patterns(episodes, rarity)

    library = Library(memory, rarity)
    lineage = Lineage(memory, library)
    traced = ranked({pattern: lineage.of_pattern(pattern) for pattern in patterns}, memory.as_of)
    lessons = single_lessons(memory, patterns, lineage)
    failures = failures_by_rule(episodes, library, traced)

    unwanted = frozenset(settings.promotion.dismissed)
    queue = {pattern: traces for pattern, traces in traced.items() if unwanted.isdisjoint(pattern.ids)}
    dismissed = {pattern: traces for pattern, traces in traced.items() if pattern not in queue}
    promotion = Promotion(
        candidates=tuple(candidate_of(pattern, traces, memory) for pattern, traces in queue.items()),
        dismissed=tuple(candidate_of(pattern, traces, memory) for pattern, traces in dismissed.items()),
        ready=tuple(entry for entry in ready(lessons) if entry not in unwanted),
        rules=rule_records(memory, library, failures),
        skill_sources=skill_sources(memory, library, lineage, traced, lessons),
        transfers=find_transfers(memory, queue, failures),
    )
    return replace(promotion, funnels=funnels(memory, library, promotion))
