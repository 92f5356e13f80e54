"""Ranks passages inside their tiers, and fits the best into a budget."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace
from datetime import date
from itertools import compress

from recallboard.config.settings import RecallSettings
from recallboard.errors import UsageError
from recallboard.model.memory import Memory
from recallboard.model.workspace import SourceFile
from recallboard.pipeline import Run
from recallboard.recall.excerpts import excerpt
from recallboard.recall.hits import Hit, as_text
from recallboard.recall.passages import Passage, Tier, passages_of
from recallboard.recall.search import fused, may_match, rank_by_words
from recallboard.recall.search.ranking import is_deliberate
from recallboard.text.dates import date_in_name
from recallboard.text.tokens import estimate_tokens

Similarities = Callable[[str, Sequence[str]], Sequence[float]]

_SHARE_OF_BUDGET = 3
"""One result takes at most a third, while others wait."""
_FEWEST_TOKENS = 8
_MOST_WEAK = 5


def recall(
    run: Run,
    agent: str | None,
    query: str,
    settings: RecallSettings,
    limit: int,
    similarities: Similarities | None = None,
) -> list[Hit]:
    """From one agent's memory, or the team's for None. As text, the hits fit `settings.budget`."""
    files = [file for file in run.workspace.files if agent is None or agent in file.agents]
    # Parsing is most of the cost, and most files have none of the words.
    read = files if similarities else _likely(files, query, settings)
    memory = run.memory_of(read)
    begun = (document for document in memory.documents if not document.day or document.day <= memory.as_of)
    passages = [passage for document in begun for passage in passages_of(document, memory)]
    texts = [passage.wording for passage in passages]
    named = [f"{passage.name}\n{text}" for passage, text in zip(passages, texts, strict=True)]
    ranking = rank_by_words(query, named, settings.synonyms, share=_size(read) / _size(files))
    scores = fused(ranking, similarities(query, texts)) if similarities else ranking.relevant()
    is_weak = not scores
    phrases = {position for position, match in ranking.matches.items() if match.is_phrase}
    ordered = _in_order(passages, scores or ranking.closest(), phrases, is_deliberate(query))
    chosen = _joined(ordered, min(limit, _MOST_WEAK) if is_weak else limit)
    hits: list[Hit] = []
    for passage in chosen:
        document = passage.document
        whole = Hit(document, passage.start, passage.end, "", passage.day, _is_stale(passage, memory), is_weak)
        room = settings.budget - estimate_tokens(as_text([*hits, replace(whole, shortened=True)])) - 1
        if room < _FEWEST_TOKENS:
            break
        share = max(settings.budget // min(len(chosen), _SHARE_OF_BUDGET), 5 * _FEWEST_TOKENS)
        hits.append(excerpt(whole, ranking.sought, min(room, share)))
    if chosen and not hits:
        raise UsageError(f"a budget of {settings.budget} tokens is too small for even one result")
    return hits


def _is_stale(passage: Passage, memory: Memory) -> bool | None:
    """By its own entries, so that a new line elsewhere in the file renews nothing."""
    entries = (entry for entry in passage.document.entries if passage.start <= entry.start <= passage.end)
    found = {memory.is_entry_stale(entry) for entry in entries}
    return True if True in found else None if None in found else False


def _likely(files: Sequence[SourceFile], query: str, settings: RecallSettings) -> list[SourceFile]:
    """The path is searched too, since a file without a title goes by its name."""
    names = (f"{file.local_path} {date_in_name(file.local_path) or ''}" for file in files)
    texts = (f"{name}\n{file.text.replace('*', '').replace('`', '')}" for name, file in zip(names, files, strict=True))
    return list(compress(files, may_match(query, texts, settings.synonyms)))


def _size(files: Sequence[SourceFile]) -> int:
    return 1 + sum(len(file.text) for file in files)


def _in_order(
    passages: Sequence[Passage], scores: Mapping[int, float], phrases: Set[int], phrases_lead: bool
) -> list[Passage]:
    """By tier, then those that hold the query as a phrase, then by score, then the newest first. So does search.js."""

    def order(position: int) -> tuple[bool, Tier, bool, float, int]:
        passage, is_phrase = passages[position], position in phrases
        newest = -(passage.day or date.min).toordinal()
        return not (is_phrase and phrases_lead), passage.tier, not is_phrase, -scores[position], newest

    return [passages[position] for position in sorted(scores, key=order)]


def _joined(ordered: Sequence[Passage], limit: int) -> list[Passage]:
    """Neighbours in one section become one result. A skill's file, or the same wording, is given only once."""
    chosen: list[Passage] = []
    seen: set[tuple[Tier, str]] = set()
    for passage in ordered:
        key = (passage.tier, passage.document.path if passage.tier is Tier.SKILLS else passage.wording)
        neighbour = next((at for at, other in enumerate(chosen) if _touch(passage, other)), None)
        if neighbour is not None:
            other = chosen[neighbour]
            chosen[neighbour] = replace(other, start=min(other.start, passage.start), end=max(other.end, passage.end))
        elif key not in seen and len(chosen) < limit:
            chosen.append(passage)
        seen.add(key)
    return chosen


def _touch(one: Passage, other: Passage) -> bool:
    is_same_section = one.document is other.document and one.section == other.section and one.tier is other.tier
    return is_same_section and one.start <= other.end + 1 and other.start <= one.end + 1
