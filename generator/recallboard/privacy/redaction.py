"""What may be published of one file."""

import re
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.vocabulary import Origin
from recallboard.privacy.passages import PRIVATE, private_passages
from recallboard.privacy.spans import Span, line_finder, replaced
from recallboard.text.terms import surface_words

_QUOTED = re.compile(r"`([^`\n]+)`|“([^”\n]+)”|\"([^\"\n]+)\"|(?<!\w)'([^'\n]+)'(?!\w)")
_OUR_KEYS = frozenset({"name", "description", "compatibility", "---", "private: true", "<private>", "</private>"})


@dataclass(frozen=True)
class Redaction:
    text: str = ""
    """With every line where it was; empty for a withheld file."""
    lines: Set[int] | None = None
    """The private lines; None when all are."""
    source: str = ""
    """The whole text, in lower case."""
    public_words: Set[str] = frozenset()
    private_words: Set[str] = frozenset()
    """Those that stand in private text only."""
    private_headings: Set[str] = frozenset()

    @cached_property
    def _text_lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return "".join(self._text_lines[number - 1 : number])

    def touches(self, start: int, end: int) -> bool:
        return self.lines is None or not self.lines.isdisjoint(range(start, end + 1))

    def shows(self, text: str) -> bool:
        """Whether words taken from somewhere in the file, such as a title or a tag, come from its public part."""
        if self.lines is None or text in self.private_headings:
            return False
        return all(word in self.public_words for word in surface_words(text))

    def betrayed_by(self, text: str) -> bool:
        """Whether text from an earlier version of the file says what is now private."""
        return self.lines is None or not self.private_words.isdisjoint(surface_words(text))

    def unquoted(self, sentence: str) -> str:
        """One of our own sentences, without whatever it quotes from the private text."""

        def kept(found: re.Match[str]) -> str:
            quoted = found[found.lastindex or 0]
            is_theirs = quoted not in _OUR_KEYS and quoted.lower() in self.source and self.betrayed_by(quoted)
            return PRIVATE if is_theirs else found.group()

        return _QUOTED.sub(kept, sentence)


def without_passages(text: str) -> str:
    return replaced(text, private_passages(text), lambda _: PRIVATE)


@per_object
def whole_file(document: Document) -> Redaction:
    return Redaction(source=document.text.lower())


@per_object
def private_parts(document: Document) -> Redaction:
    """A `<private>` passage leaves the rest of its line. Other private lines, such as a conversation's, go whole."""
    return _redaction(document, conversation_lines(document))


@per_object
def tagged_parts(document: Document) -> Redaction:
    """For a file that the settings publish, conversations and all."""
    return _redaction(document, set())


def conversation_lines(document: Document) -> set[int]:
    lines = set(document.private_lines - _lines_of(private_passages(document.text), document.text))
    # A passage inside a conversation must not save the rest of its line.
    for entry in document.entries:
        if entry.private and entry.origin is Origin.CONVERSATION:
            lines.update(range(entry.start, entry.end + 1))
    return lines


def _redaction(document: Document, untagged: Set[int]) -> Redaction:
    tagged = _lines_of(private_passages(document.text), document.text)
    lines = without_passages(document.text).split("\n")
    text = "\n".join(PRIVATE if number in untagged and line.strip() else line for number, line in enumerate(lines, 1))
    text = _without_repeats(text)
    private = frozenset(tagged | untagged)
    public_words = frozenset(surface_words(text))
    headings = frozenset(heading.text for heading in document.headings if heading.line in private)
    private_words = frozenset(surface_words(document.text)) - public_words
    return Redaction(text, private, document.text.lower(), public_words, private_words, headings)


def _lines_of(passages: list[Span], text: str) -> set[int]:
    return {line for first, last in map(line_finder(text), passages) for line in range(first, last + 1)}


def _without_repeats(text: str) -> str:
    """One stand-in is enough for a row of private lines, whose number and indentation are nobody's business."""
    lines, is_inside = text.split("\n"), False
    for number, line in enumerate(lines):
        if content := line.strip(" \t>"):
            if is_inside and content == PRIVATE:
                lines[number] = ""
            is_inside = content.endswith(PRIVATE)
    return "\n".join(lines)
