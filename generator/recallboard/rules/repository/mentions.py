"""Finds the paths and commands that a document gives as true of the project today."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from recallboard import cache
from recallboard.model.document import Document, Entry, LinkKind, Sentence
from recallboard.model.vocabulary import CURATED, Kind, Layer, Origin
from recallboard.rules.fences import fenced_blocks
from recallboard.rules.history import is_history, is_log
from recallboard.rules.problem import is_audited
from recallboard.rules.references import example_lines, is_template, project_link
from recallboard.rules.report_folders import may_be_a_report
from recallboard.rules.repository.naming import IN_PROSE, Mention, as_path, in_block, in_prose, in_span, in_tree
from recallboard.text.lexicon import pattern
from recallboard.text.lexicon.cues import topics_in
from recallboard.text.sentences import split_clauses

_LAYERS = CURATED | {Layer.IDENTITY, Layer.KNOWLEDGE, Layer.SKILLS}
_SHELLS = ("", "text", "sh", "bash", "zsh", "shell", "shell-session", "console", "fish", "powershell", "pwsh")
_MAY_NAME = re.compile(r"[`/]|\]\(|\]\]| run ")
_PAUSE = re.compile(r"[,，、]|\s[-–—·]\s")
_NEAR = 3
"""How many words on each side of a name may describe it."""


def mentions(document: Document) -> tuple[Mention, ...]:
    if document.layer not in _LAYERS or not is_audited(document) or is_template(document) or is_log(document):
        return ()
    if document.layer is Layer.KNOWLEDGE and may_be_a_report(document):  # It tells how things were on its day.
        return ()
    return _mentions(document)


@cache.per_content
def _mentions(document: Document) -> tuple[Mention, ...]:
    fenced = [lines for language, lines in fenced_blocks(document) if language in _SHELLS]
    links = [link for link in document.links if link.kind in (LinkKind.MARKDOWN, LinkKind.IMPORT) or project_link(link)]
    examples = example_lines(document)
    found: list[Mention] = []
    for entry in document.entries:
        if entry.origin is not Origin.AUTHORED or entry.checked is not None or not _MAY_NAME.search(entry.text):
            continue
        if is_history(document, entry) or any(_says("gone", text) for text in (entry.lead, *entry.headings[-1:])):
            continue
        own = list(_in_sentences(document, entry))
        if own or not _says("gone", entry.title):
            for block in (block for block in fenced if entry.start <= block.start <= entry.end):
                lines = document.lines[block.start : block.stop - 2]
                # A skill draws the tree of what it makes.
                named = (*in_block(lines), *(in_tree(lines) if document.layer is Layer.IDENTITY else ()))
                own += (replace(one, line=block.start + 1 + one.line) for one in named)
            for link in (link for link in links if entry.start <= link.line <= entry.end):
                target = project_link(link) or link.target
                if (path := as_path(target)) and not _says("gone", _prose(document.lines[link.line - 1])):
                    own.append(Mention(link.line, (path,), is_tentative=True))
            is_loose = bool(own) and _may_not_hold_here(document, entry)
            for one in own:
                is_tentative = one.is_tentative or is_loose or one.line in examples or _has_sample_name(one)
                found.append(replace(one, entry=entry.id, is_tentative=is_tentative))
    return tuple(dict.fromkeys(found))


def _may_not_hold_here(document: Document, entry: Entry) -> bool:
    """Whether it is a plan, a list of what not to do, or about another repository or machine."""
    name = posixpath.basename(document.local_path).replace("_", " ").replace("-", " ")
    heading = entry.headings[-1] if entry.headings else ""
    return (
        entry.assessment.kind is Kind.TASK
        or any("tasks" in topics_in(text) for text in (name, heading))
        or any(pattern("headings", "negative").match(text.lower()) for text in (heading, entry.lead, entry.plain))
        or any(_says("elsewhere", text) for text in (heading, entry.lead, _prose(entry.plain)))
    )


def _has_sample_name(mention: Mention) -> bool:
    """`ComponentName.tsx` and `test_file.py` may be real, but more often stand for any."""
    names = mention.words[1:] if mention.is_command else mention.path.split("/")
    return any(_says("sample_names", re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name)) for name in names)


def _says(meaning: str, text: str) -> bool:
    return bool(pattern("references", meaning).search(text.lower()))


def _in_sentences(document: Document, entry: Entry) -> Iterator[Mention]:
    for sentence in entry.sentences:
        if not _says("gone", _prose(sentence.text)):
            for clause in split_clauses(sentence.text) if _MAY_NAME.search(sentence.text) else ():
                for one in _in_clause(clause, sentence):
                    yield replace(one, line=_line_of(document, sentence.line, entry.end, one.words[-1]))
        elif sentence.text.endswith((":", "：")):  # It leads the rest.
            return


def _in_clause(clause: str, sentence: Sentence) -> Iterator[Mention]:
    pieces = enumerate(clause.split("`"))
    named = [one for place, piece in pieces for one in (in_span(piece) if place % 2 else in_prose(piece))]
    prose = _prose(clause).lower() if named else ""
    if not named or _says("optional", prose):
        return
    is_negated = bool(pattern("claims", "negation").search(prose)) or "❌" in prose
    is_supposed = _says("making", prose) or not sentence.cues.isdisjoint(("todo", "supposition"))
    tells_of_change = pattern("narrative", "past").search(prose) or not sentence.cues.isdisjoint(("done", "change"))
    kinds = [posixpath.splitext(one.path)[1] for one in named if not one.is_command]
    for one in named:
        before, after = _words_around(clause, one)
        if _says("former", before) or _says("former", after) or _is_product(one, clause, before, after):
            continue
        if one.is_command and pattern("claims", "negation").search(before):
            continue
        # In plain words, a name such as docs/API.md is as often a kind of document, or another project's.
        is_loose = one.path.endswith(".md") and f"`{one.words[0]}" not in clause
        # Git keeps no empty folder, so the one that a rule sends files to need not be there yet.
        is_destination = one.path.endswith("/") and sentence.is_rule
        has_rival = kinds.count(posixpath.splitext(one.path)[1]) > 1
        yield replace(
            one,
            is_tentative=one.is_tentative or is_supposed or is_negated or is_loose or is_destination,
            may_tell_of_loss=bool(is_negated or tells_of_change or has_rival),
        )


def _words_around(clause: str, mention: Mention) -> tuple[str, str]:
    """The few before and after it, up to a pause."""
    start = max(0, clause.find(" ".join(mention.words)))
    end = start + len(" ".join(mention.words))
    in_code = clause.count("`", 0, start) % 2
    before, after = _prose(clause[:start]).lower(), _prose("`" * in_code + clause[end:]).lower()
    return (
        " ".join(_PAUSE.split(before)[-1].split()[-_NEAR:]),
        " ".join(_PAUSE.split(after.lstrip(" -–—·"))[0].split()[:_NEAR]),
    )


def _is_product(mention: Mention, clause: str, before: str, after: str) -> bool:
    """Whether the clause tells of making it, and not of what it makes or what is made by running it."""
    if mention.is_command or not _says("generated", _prose(clause)):
        return False
    first_verb = pattern("references", "generated").match(after)
    is_subject = first_verb and first_verb[0].endswith("s")
    return not (is_subject or _says("running", before))


def _prose(text: str) -> str:
    """Without code and paths, whose own words say nothing."""
    return IN_PROSE.sub(" ", " ".join(text.split("`")[::2]))


def _line_of(document: Document, first: int, last: int, word: str) -> int:
    """A sentence may be wrapped over several lines."""
    return next((line for line in range(first, last + 1) if word in document.lines[line - 1]), first)
