"""Puts a candidate's evidence together as an observation, a long-term entry, a shared instruction or a SKILL.md."""

import json
import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal
from urllib.parse import quote as quote_url

from recallboard.model.document import Quote
from recallboard.model.memory import Memory
from recallboard.model.promotion import Candidate
from recallboard.model.review import ReviewedDraft, Reviewer
from recallboard.patterns.kept import MARKER
from recallboard.patterns.statements import particular, sentence_of
from recallboard.patterns.story import Story, story_of, summary
from recallboard.text import lexicon
from recallboard.text.lexicon.cues import FAULT
from recallboard.text.shortening import shorten
from recallboard.text.terms import ascii_words, fold

Target = Literal["observation", "longterm", "skill", "instructions"]

_NAME_WORDS, _NAME_LENGTH, _DESCRIPTION_LENGTH = 4, 48, 400
_NAME = re.compile(r"^name: (.*)", re.MULTILINE)
_MOST_SOURCES = 30
_CODE_OR_MARKUP = re.compile(r"(?<!`)`[^`]+`(?!`)|([\\`*\[\]<]|(?<!\w)[_@#]|_(?!\w))")


@dataclass(frozen=True, slots=True)
class Draft:
    to: Target
    title: str
    name: str
    """The skill's name and folder."""
    markdown: str
    """A whole SKILL.md, or one section to append to a file."""
    gaps: tuple[str, ...]
    """The parts that the evidence does not supply: symptom, cause, remedy, takeaway."""
    reviewer: Reviewer | None = None
    """Who wrote it; None where it was put together from the notes' sentences."""

    @property
    def is_outline(self) -> bool:
        """It has no rule. Saved as it is, it covers nothing and raises `unfinished-draft`."""
        return "takeaway" in self.gaps


def draft(candidate: Candidate, to: Target, memory: Memory, destination: Path | None = None) -> Draft:
    """Source links lead from `destination`, the file to be written: by default the first agent's usual one.

    Where a reviewer has written the skill or rule, that text is the draft.
    """
    name = skill_name(candidate, memory)
    folder = (destination or _usual_place(candidate, to, name, memory)).parent
    story, words = story_of(candidate, memory), _words_for(candidate)
    written = _reviewed_draft(candidate, to, memory)
    if written or to == "instructions":
        story = {"takeaway": [written.text] if written else story["takeaway"]}
    if written and to == "skill":
        head, _, body = written.text.partition("\n---\n")
        header = _NAME.sub(f"name: {name}", head, 1), *_created(memory.as_of), "---"
        lines = [*header, body.rstrip(), "", _marker(candidate), "", _sources(candidate, folder, memory)]
    elif to == "skill":
        sources = [
            f"- {_link(q, folder, memory)}: {_literal(summary(q, candidate, memory))}" for q in _cited(candidate)
        ]
        lines = _skill(candidate, name, story, words, sources, memory.as_of)
    else:
        lines = [f"## {_literal(candidate.title)} ({memory.as_of})", "", _marker(candidate), ""]
        lines += [f"- **{words[part]}:** {' '.join(said)}" for part, said in _parts(story, words, to).items()]
        lines.append(f"- {_sources(candidate, folder, memory)}")
    gaps = tuple(part for part, said in story.items() if not said)
    return Draft(to, candidate.title, name, "\n".join(lines) + "\n", gaps, written.reviewer if written else None)


def _reviewed_draft(candidate: Candidate, to: Target, memory: Memory) -> ReviewedDraft | None:
    pattern = next((one for one in memory.review.patterns if one.id == candidate.pattern), None)
    names = (pattern.id, *pattern.former_ids) if pattern else ()
    kind = "skill" if to == "skill" else "rule"
    return next((one for one in memory.review.drafts if one.candidate in names and one.kind == kind and one.text), None)


def _created(today: date) -> list[str]:
    return ["metadata:", f'  created: "{today}"']


def lineage(candidate: Candidate, memory: Memory, destination: Path) -> str:
    """The marker and the links to its sources, to end a text that someone else wrote."""
    return f"{_marker(candidate)}\n\n{_sources(candidate, destination.parent, memory)}\n"


def _marker(candidate: Candidate) -> str:
    return f"<!-- {MARKER} {candidate.id} -->"


def _cited(candidate: Candidate) -> tuple[Quote, ...]:
    return candidate.evidence[:1] + candidate.evidence[1:][1 - _MOST_SOURCES :]


def _sources(candidate: Candidate, folder: Path, memory: Memory) -> str:
    links = ", ".join(_link(quote, folder, memory) for quote in _cited(candidate))
    return f"**{_words_for(candidate)['sources']}:** {links}"


def skill_name(candidate: Candidate, memory: Memory) -> str:
    """A name that meets the specification and that no other skill has."""
    written = _reviewed_draft(candidate, "skill", memory)
    named = _NAME.search(written.text) if written else None
    words = ascii_words(fold(named[1])) if named else _name_words(candidate.title)
    if len(words) < 2:
        cues = (cue for quote in candidate.evidence for cue in sorted(sentence_of(quote.text).cues))
        faults = Counter(cue.removeprefix(FAULT) for cue in cues if cue.startswith(FAULT))
        words += [*_name_words(" ".join(candidate.terms)), *(fault for fault, _ in faults.most_common(1))]
    name = "-".join([*dict.fromkeys(words)][: None if named else _NAME_WORDS])[:_NAME_LENGTH].strip("-")
    taken = {word.lower() for skill in memory.skills for word in (skill.name, skill.folder.folder_name)}
    return name if "-" in name and name not in taken else f"{name or 'lesson'}-{candidate.id[:6]}"


def _name_words(text: str) -> list[str]:
    return list(filter(particular, ascii_words(fold(text))))


def _usual_place(candidate: Candidate, to: Target, name: str, memory: Memory) -> Path:
    folder = next(agent.folder for agent in memory.agents if agent.id == candidate.agents[0])
    places = {"observation": "memory/observations.md", "longterm": "MEMORY.md", "instructions": "AGENTS.md"}
    return folder / places.get(to, f"skills/{name}/SKILL.md")


def _words_for(candidate: Candidate) -> Mapping[str, str]:
    spoken = lexicon.detect(" ".join(quote.text for quote in candidate.evidence[:3]))
    return {**lexicon.table("drafts", "en"), **lexicon.table("drafts", spoken or "en")}


def _parts(story: Story, words: Mapping[str, str], to: Target) -> dict[str, list[str]]:
    """Each part's sentences, or its gap. A rule is loaded every session, so it leads and keeps to one of each."""
    order = ("takeaway", "symptom", "cause", "remedy") if to == "longterm" else tuple(story)
    most = 1 if to == "longterm" else None
    gap = "*[{}: {}]*".format
    return {part: [*map(_literal, story[part][:most])] or [gap(words["gap"], words[f"no_{part}"])] for part in order}


def _skill(
    candidate: Candidate,
    name: str,
    story: Story,
    words: Mapping[str, str],
    sources: list[str],
    today: date,
) -> list[str]:
    parts = _parts(story, words, "skill")
    occasion = story["symptom"][0] if story["symptom"] else candidate.title
    description = " ".join([words["description"].format(occasion), *story["takeaway"][:1]])
    # Some runtimes refuse angle brackets in a description, and some end the front matter at any `---`.
    description = re.sub(r"-{3,}", "—", re.sub("[<>`]", "", shorten(description, _DESCRIPTION_LENGTH)))
    printable = "".join(filter(str.isprintable, description))
    lines = ["---", f"name: {name}", f"description: {json.dumps(printable, ensure_ascii=False)}"]
    lines += [*_created(today), "---", ""]
    lines += [f"# {_literal(candidate.title)}", "", _marker(candidate)]
    sections = {
        "when": [f"- {said}" for said in parts["symptom"]],
        "takeaway": [f"- {said}" for said in parts["takeaway"]],
        "cause": [f"- {said}" for said in parts["cause"]],
        "steps": [f"{number}. {said}" for number, said in enumerate(parts["remedy"], 1)],
        "evidence": sources,
    }
    for heading, body in sections.items():
        lines += ["", f"## {words[heading]}", "", *body]
    return lines


def _link(quote: Quote, folder: Path, memory: Memory) -> str:
    location = memory.by_path[quote.path].location
    try:
        target = Path(os.path.relpath(location, folder)).as_posix()
    except ValueError:  # another drive
        target = location.as_posix()
    label = quote.day or _literal(location.name)
    return f"[{label}]({quote_url(target, errors='replace')}#L{quote.start}-L{quote.end})"


def _literal(text: str) -> str:
    """Escaped, so that a note's words cannot become a link, a tag, an import or HTML. Code spans stay."""
    return _CODE_OR_MARKUP.sub(lambda found: f"\\{found[1]}" if found[1] else found[0], text)
