"""Points at published passages that look personal, for the terminal only. It names places and never quotes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from recallboard.model.document import Document
from recallboard.model.vocabulary import Layer
from recallboard.privacy.passages import without_quotations
from recallboard.privacy.sources import source_privacy
from recallboard.text.counting import count
from recallboard.text.lexicon import words
from recallboard.text.lexicon.cues import Lexicon

_TOPICS = ("health", "relationships", "money", "politics")
_MOST_SHOWN, _MOST_NAMED = 10, 3
_HOW_TO_WITHHOLD = (
    "To withhold one, put <private> and </private> around it. For a whole file, put `private: true` in its front "
    "matter, or list it under privacy.withhold in recallboard.toml. This is a guess from words, and it misses things."
)


@dataclass(frozen=True, slots=True)
class PersonalLine:
    path: str
    line: int
    topics: tuple[str, ...]


def personal_lines(documents: Iterable[Document]) -> Iterator[PersonalLine]:
    """In each public entry, the first sentence that speaks of a person and of a personal matter."""
    for document in documents:
        for entry in document.entries if document.layer is not Layer.SKILLS and not document.withheld else ():
            if entry.private or not _topic_lexicon().scan(entry.plain.lower()):
                continue
            for sentence in entry.sentences:
                topics = tuple(_topic_lexicon().scan(without_quotations(sentence.text.lower())))
                if topics and _is_about_someone(sentence.text):
                    yield PersonalLine(document.path, sentence.line, topics)
                    break


def personal_notice(documents: Sequence[Document]) -> str:
    """What to look at before a public site goes out. Empty if there is nothing."""
    return "\n".join(filter(None, (_passages(documents), _local_files(documents))))


def _local_files(documents: Iterable[Document]) -> str:
    """A site that is built on this machine shows them, though a clone would not hold them."""
    published = (document for document in documents if document.url and not document.installed)
    if not (paths := [path for path, privacy in source_privacy(published).items() if privacy]):
        return ""
    named = ", ".join([*paths[:_MOST_NAMED], *("…" if paths[_MOST_NAMED:] else "")])
    return (
        f"The site shows {count(len(paths), 'file')} that git ignores or only you may read: {named}. "
        "To withhold such a file, list it under privacy.withhold."
    )


def _passages(documents: Iterable[Document]) -> str:
    """One row for each file, those with most such lines first."""
    by_path: dict[str, list[PersonalLine]] = {}
    for found in personal_lines(documents):
        by_path.setdefault(found.path, []).append(found)
    if not by_path:
        return ""
    ranked = sorted(by_path.values(), key=len, reverse=True)
    rows = [_row(found) for found in ranked[:_MOST_SHOWN]]
    more = [f"  and in {count(len(ranked) - _MOST_SHOWN, 'more file')}"] if len(ranked) > _MOST_SHOWN else []
    total = count(sum(map(len, ranked)), "passage")
    return "\n".join([f"Read before you publish: {total} may be personal.", *rows, *more, _HOW_TO_WITHHOLD])


def _row(found: list[PersonalLine]) -> str:
    first, *others = found
    topics = ", ".join(topic for topic in _TOPICS if any(topic in one.topics for one in found))
    lines = ", ".join([*(str(one.line) for one in others[:5]), *("…" if others[5:] else "")])
    return f"  {first.path}:{first.line}  {topics}" + (f" (also at {lines})" if others else "")


def _is_about_someone(sentence: str) -> bool:
    """By a pronoun or a relative, or by a capitalised word that acts or owns as a name does."""
    if _person_lexicon().scan(sentence.lower().replace("’", "'")):
        return True
    parts = sentence.replace("’", "'").split()
    verbs = words("personal", "said_of_person")
    return any(
        word.removesuffix("'s").istitle()
        and word.lower() not in words("language", "stop")
        and (word.endswith("'s") or following in verbs)
        for word, following in pairwise(parts)
    )


@cache
def _topic_lexicon() -> Lexicon:
    return Lexicon({topic: words("personal", topic) for topic in _TOPICS})


@cache
def _person_lexicon() -> Lexicon:
    return Lexicon({"person": words("personal", "person")})
