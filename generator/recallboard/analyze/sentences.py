"""Reads an entry's lines as sentences, each with its line, its cues and the role of its label."""

import re
import sys
from collections.abc import Container, Iterator, Sequence

from recallboard.analyze.plain import without_comments, without_inline_marks, without_pipes
from recallboard.model.document import Field, Sentence
from recallboard.text.lexicon.cues import cues_in
from recallboard.text.marks import without_marker
from recallboard.text.sentences import split_sentences

READ_CHARACTERS = 6000
"""Cues are looked for this far into an entry, so that a huge one costs no more."""

_LONGEST_LINE = 2000
"""More of one line is a pasted dump, not a thought."""
_WRAP_COLUMN = 60
_HEADING = re.compile(r"#{1,6} +")
_UNSAID = re.compile(r"~~[^~]++~~ ?| ?\[score=[0-9.]+ recalls=[^\[\]]*+\]")
"""What is struck out, and the figures that automatic promotion appends."""
_HAS_WORD = re.compile(r"[^\W_]").search


def read_sentences(
    text: str, start: int, code_lines: Container[int], fields: Sequence[Field], language: str | None
) -> tuple[Sentence, ...]:
    """`text` is the entry as written, from line `start` on."""
    roles = {field.line: field.role for field in fields} if fields else {}
    found, role, size = [], "", 0
    for number, line, is_heading in _prose(text, start, code_lines):
        role = roles.get(number, "" if is_heading else role)
        for sentence in split_sentences(line):
            cues = cues_in(sentence, language) if size < READ_CHARACTERS else ()
            size += len(sentence)
            found.append(Sentence(number, sentence, sys.intern(" ".join(cues)), role, is_heading))
    return tuple(found)


def _prose(text: str, start: int, code_lines: Container[int]) -> Iterator[tuple[int, str, bool]]:
    """Each line outside code, without its marks, and joined with the lines that it was wrapped onto."""
    first, joined, in_heading, may_wrap = start, "", False, False
    for number, line in enumerate(without_comments(text, keep_lines=True).split("\n"), start):
        if number in code_lines or not _HAS_WORD(line):
            may_wrap = False
            continue
        bare = without_marker(line[:_LONGEST_LINE])
        if may_wrap and line.lstrip(" \t>")[0].islower() and len(joined) < _LONGEST_LINE:
            joined += " " + bare.rstrip()
        else:
            if joined:
                yield first, _cleaned(joined), in_heading
            heading = _HEADING.match(bare) if bare[:1] == "#" else None
            first, joined, in_heading = number, (bare[heading.end() :] if heading else bare).rstrip(), bool(heading)
        may_wrap = len(line) >= _WRAP_COLUMN and not in_heading and (joined[-1:].isalnum() or joined[-1:] in ",`")
    if joined:
        yield first, _cleaned(joined), in_heading


def _cleaned(line: str) -> str:
    if "~~" in line or "[score=" in line:
        line = _UNSAID.sub("", line)
    line = without_inline_marks(line, keep_code=True)
    return without_pipes(line) if line[:1] == "|" else line
