"""Lists what waits to be promoted, and finds one by its id."""

from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.repairs import SHORTEST_PREFIX
from recallboard.errors import UsageError
from recallboard.model.promotion import Candidate, Promotion
from recallboard.patterns import find_promotion, lesson_candidate


def queue(opened: OpenWorkspace) -> list[Candidate]:
    """Best first: patterns, then single lessons. `opened` must be assessed."""
    promotion = find_promotion(opened.run.memory, opened.settings)
    lessons = (lesson_candidate(entry, opened.run.memory) for entry in promotion.ready)
    waiting = [each for each in (*promotion.candidates, *lessons) if each and each.next_step != "none"]
    return [each for each in waiting if not opened.named or opened.id_of(opened.named) in each.agents]


def find_candidate(opened: OpenWorkspace, promotion: Promotion, wanted: str) -> Candidate:
    """By any id that a candidate has had, by a lesson's, or by the start of one."""
    candidates = (*promotion.candidates, *promotion.dismissed)
    known = {name: one for one in candidates for name in one.ids} | {one.id: one for one in candidates}
    names = [wanted]
    if wanted not in known and len(wanted) >= SHORTEST_PREFIX:
        names = [name for name in (*known, *promotion.ready) if name.startswith(wanted)] or names
    found = {one.id: one for name in names if (one := known.get(name) or lesson_candidate(name, opened.run.memory))}
    if len(found) != 1:
        raise UsageError(f"{wanted!r} is not the id of one candidate or lesson; `recallboard promote` lists them")
    return found.popitem()[1]
