"""Finds the files that a skill says it bundles but does not, and tells real links from samples."""

import os
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from recallboard.memo import per_object
from recallboard.model.document import Document, Link, LinkKind
from recallboard.model.memory import Memory, Skill
from recallboard.model.vocabulary import Role
from recallboard.text.lexicon import pattern

_BUNDLED = re.compile(
    r"(?<![\w./~$>}-])(?:\{baseDir\}/|\./)?((?:scripts|references?)/[\w./-]{1,200}\.[A-Za-z]\w{0,4})(?![\w/*{<])",
    re.ASCII,
)


def missing_bundled(memory: Memory, skill: Skill, document: Document) -> Iterator[Link]:
    """A path may also be meant from the agent's folder, or from a project that the skill works on."""
    mentioned = _mentioned(document)
    if not mentioned:
        return
    files = {file.lower() for file in skill.folder.files}
    folders = [agent.folder for agent in memory.agents if agent.id in document.agents]
    files |= {str(folder) for file in files for folder in PurePosixPath(file).parents}
    for link in mentioned:
        if link.target.lower() in files or any(os.path.lexists(folder / link.target) for folder in folders):
            continue
        # In a repository, `scripts/` is as often the project's, which need not be checked out.
        is_own = "scripts" in files or "{baseDir}" in document.lines[link.line - 1] or not document.repository_path
        if is_own or not link.target.startswith("scripts/"):
            yield link


@per_object
def _mentioned(document: Document) -> list[Link]:
    """Leaves out samples, and files that the line tells the agent to make."""
    linked = {(link.line, link.target) for link in document.links if link.kind is not LinkKind.MENTION}
    return [
        Link(LinkKind.MENTION, found[1], number)
        for number, line in enumerate(document.lines, 1)
        if "/" in line
        for found in _BUNDLED.finditer(line)
        if (number, found[0]) not in linked
        and ".." not in found[1]
        and not is_sample(found[1])
        and not pattern("references", "making").search(line[max(0, found.start() - 80) : found.start()].lower())
    ]


def is_sample(target: str) -> bool:
    """Whether a path only shows a form, as `path/to/file.md` and `{name}.md` do."""
    return any(mark in target for mark in ("{", "<", "*", "$", "...", "…")) or bool(
        pattern("references", "sample_paths").search(target.lower())
    )


@per_object
def example_lines(document: Document) -> frozenset[int]:
    """The lines of sections such as "Examples", whose links only show a form."""
    showing = pattern("references", "example_headings")
    sections = (heading for heading in document.headings if heading.level > 1 and showing.search(heading.text.lower()))
    return frozenset(line for section in sections for line in range(section.line, section.end + 1))


def broken_links(memory: Memory, document: Document) -> list[Link]:
    resolved = memory.links.get(document.path, ())
    broken = (found.link for found in resolved if found.broken)
    return [link for link in broken if not is_sample(link.target) and not project_link(link)]


def project_link(link: Link) -> str:
    """The path in Cursor's `[text](mdc:path)` or Kiro's `#[[file:path]]`, which runs from the project's top."""
    scheme = "file:" if link.kind is LinkKind.WIKI else "mdc:"
    return link.target.removeprefix(scheme) if link.target.startswith(scheme) else ""


def is_template(document: Document) -> bool:
    return document.role is not Role.SKILL and "template" in document.local_path.lower()
