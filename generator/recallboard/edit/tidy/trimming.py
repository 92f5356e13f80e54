"""Cuts a mistake down to its rule, in the author's own words and marks."""

from recallboard.analyze.lessons import rule_sentences
from recallboard.model.document import Entry, Shape
from recallboard.text.marks import list_item

_MARKS = "`*_"


def trimmed(entry: Entry) -> list[str]:
    """The lines that take its place. It keeps its heading and its date."""
    rule = " ".join(_as_written(sentence, entry.text) for sentence in _rules(entry))
    first = entry.text.partition("\n")[0]
    heading = [first, ""] if entry.shape is Shape.SECTION else []
    is_dated_inside = entry.written and entry.start + len(heading) <= (entry.written.line or 0) <= entry.end
    if entry.written and is_dated_inside and str(entry.written.day) not in rule:
        rule += f" ({entry.written.day})"
    bullet = list_item(first) if entry.shape is Shape.BULLET else None
    return [*heading, (first[: bullet.start] if bullet else "- " if heading else "") + rule]


def _rules(entry: Entry) -> list[str]:
    title = entry.headings[-1] if entry.shape is Shape.SECTION else None
    rules = list(rule_sentences(entry))
    return [rule for rule in rules if rule != title] or rules


def _as_written(sentence: str, markdown: str) -> str:
    """A plain sentence with the code and emphasis marks that it has in the entry, where they can be found."""
    places = [at for at, character in enumerate(markdown) if _counts(character)]
    wanted = "".join(filter(_counts, sentence))
    found = "".join(markdown[at] for at in places).find(wanted)
    if found < 0 or not wanted:
        return sentence
    start, end = places[found], places[found + len(wanted) - 1] + 1
    start = len(markdown[:start].rstrip(_MARKS))
    end = len(markdown) - len(markdown[end:].lstrip(_MARKS))
    written = " ".join(markdown[start:end].split())
    return sentence if written.count("`") % 2 or written.count("**") % 2 else written


def _counts(character: str) -> bool:
    return character not in _MARKS and not character.isspace()
