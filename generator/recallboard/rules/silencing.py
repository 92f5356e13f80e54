"""Silences findings by a comment in a note, or by the settings."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping

from recallboard.config.globs import Globs
from recallboard.config.settings import Silence
from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.rules.problem import Problem
from recallboard.text.directives import SILENCE

BY_COMMENT, BY_SETTINGS = "comment", "settings"

_SETTINGS_ONLY = frozenset({"secret", "hidden-text", "injection"})
"""Whoever can plant a credential or an order in a note can plant a comment too."""
_WHOLE_FILE_RULES = frozenset(
    {"stale", "undistilled", "silent-agent", "truncated", "over-budget", "orphan", "front-matter", "unfilled-template"}
)
_WHOLE_FILE = 0


class Silencer:
    def __init__(self, silences: Iterable[Silence]) -> None:
        self._silences = [(silence, Globs([silence.path] if silence.path else [])) for silence in silences]

    def source(self, rule: str, problem: Problem, fingerprint: str) -> str:
        """What silences this finding; empty if nothing does."""
        for silence, paths in self._silences:
            in_place = silence.path is None or paths.match(problem.document.path)
            if silence.rule == rule and in_place and silence.fingerprint in (None, fingerprint):
                return BY_SETTINGS
        return BY_COMMENT if rule not in _SETTINGS_ONLY and _has_comment(rule, problem) else ""


def _has_comment(rule: str, problem: Problem) -> bool:
    document = problem.document
    lines = _silenced_lines(document).get(rule) if isinstance(document, Document) and document.comments else None
    if not lines:
        return False
    if _WHOLE_FILE in lines or rule in _WHOLE_FILE_RULES or rule.startswith("skill-"):
        return True
    if problem.entries:
        return all(entry.start in lines for entry in problem.entries)
    return problem.span[0] in lines or (problem.span == (1, 1) and problem.entry is None)


@per_object
def _silenced_lines(document: Document) -> Mapping[str, set[int]]:
    directives = [(first, last, found) for first, last, text in document.comments if (found := SILENCE.match(text))]
    if not directives:
        return {}
    reach = _Reach(document)
    spans = {
        (rule, (_WHOLE_FILE, _WHOLE_FILE) if directive[1] else reach.of(first, last))
        for first, last, directive in directives
        for rule in _named_rules(directive[2])
    }
    silenced: dict[str, set[int]] = {}
    for rule, (start, end) in spans:
        silenced.setdefault(rule, set()).update(range(start, end + 1))
    return silenced


def _named_rules(text: str) -> list[str]:
    """The leading names; the rest is a reason."""
    names = []
    for word in text.replace(",", " ").split():
        if (name := word.rstrip("-")) not in DEFAULT_SEVERITY:
            break
        names.append(name)
    return names


class _Reach:
    """A comment covers the entry or heading that it shares a line with, or else the one below it."""

    def __init__(self, document: Document) -> None:
        self.entries = document.entries
        self.starts = [entry.start for entry in document.entries]
        self.sections = {heading.line: heading.end for heading in document.headings}
        self.lines = document.lines
        self.text_lines = [number for number, line in enumerate(self.lines, 1) if _is_text(line)]

    def of(self, first: int, last: int) -> tuple[int, int]:
        line = first
        if self.lines[first - 1].lstrip().startswith("<!--") and self.lines[last - 1].rstrip().endswith("-->"):
            below = bisect_right(self.text_lines, last)
            line = self.text_lines[below] if below < len(self.text_lines) else first
        if line in self.sections:
            return line, self.sections[line]
        entry = self.entries[bisect_right(self.starts, line) - 1] if self.entries else None
        return (entry.start, entry.end) if entry and entry.start <= line <= entry.end else (line, line)


def _is_text(line: str) -> bool:
    return bool(line.strip()) and not (line.lstrip().startswith("<!--") and line.rstrip().endswith("-->"))
