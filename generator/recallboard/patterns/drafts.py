"""Puts a candidate's evidence together as an observation, a long-term entry or a SKILL.md."""

import json
import os
import re
import unicodedata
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
from recallboard.patterns.cues import cues_in, faults_of
from recallboard.patterns.story import Story, gist, story_of
from recallboard.patterns.wording import SYMPTOM, weigh
from recallboard.text import lexicon
from recallboard.text.shortening import shorten
from recallboard.text.terms import ascii_words

Target = Literal["observation", "longterm", "skill"]

_NAME_WORDS, _NAME_LENGTH, _DESCRIPTION_LENGTH = 4, 48, 400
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


def draft(candidate: Candidate, to: Target, memory: Memory, destination: Path | None = None) -> Draft:
    """Source links lead from `destination`, the file to be written: by default the first agent's usual one."""
    name = skill_name(candidate, memory)
    folder = (destination or _usual_place(candidate, to, name, memory)).parent
    story = story_of(candidate)
    words = _words_for(candidate)
    cited = candidate.evidence[:1] + candidate.evidence[1:][1 - _MOST_SOURCES :]
    sources = [(_link(quote, folder, memory), quote) for quote in cited]
    marker = f"<!-- recallboard:promoted v1 {candidate.id} -->"
    if to == "skill":
        lines = _skill(candidate, name, story, words, sources, marker, memory.as_of)
    else:
        lines = [f"## {_literal(candidate.title)} ({memory.as_of})", "", marker, ""]
        lines += [f"- **{words[part]}:** {' '.join(said)}" for part, said in _parts(story, words, to).items()]
        lines.append(f"- **{words['sources']}:** {', '.join(link for link, _ in sources)}")
    gaps = tuple(part for part, said in story.items() if not said)
    return Draft(to, candidate.title, name, "\n".join(lines) + "\n", gaps)


def skill_name(candidate: Candidate, memory: Memory) -> str:
    """A name that meets the specification and that no other skill has."""
    words = _name_words(candidate.title)
    if len(words) < 2:
        faults = Counter(fault for quote in candidate.evidence for fault in faults_of(cues_in(quote.text.lower())))
        words += [*_name_words(" ".join(candidate.terms)), *(fault[1:] for fault, _ in faults.most_common(1))]
    name = "-".join([*dict.fromkeys(words)][:_NAME_WORDS])[:_NAME_LENGTH].strip("-")
    taken = {word.lower() for skill in memory.skills for word in (skill.name, skill.folder.folder_name)}
    return name if "-" in name and name not in taken else f"{name or 'lesson'}-{candidate.id[:6]}"


def _name_words(text: str) -> list[str]:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    return [word for word in ascii_words(unaccented) if max(weigh(word).values(), default=0) > SYMPTOM]


def _usual_place(candidate: Candidate, to: Target, name: str, memory: Memory) -> Path:
    folder = next(agent.folder for agent in memory.agents if agent.id == candidate.agents[0])
    return folder / {"observation": "memory/observations.md", "longterm": "MEMORY.md"}.get(
        to, f"skills/{name}/SKILL.md"
    )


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
    sources: list[tuple[str, Quote]],
    marker: str,
    today: date,
) -> list[str]:
    parts = _parts(story, words, "skill")
    occasion = story["symptom"][0] if story["symptom"] else candidate.title
    description = " ".join([words["description"].format(occasion), *story["takeaway"][:1]])
    # Some runtimes refuse angle brackets in a description, and some end the front matter at any `---`.
    description = re.sub(r"-{3,}", "—", re.sub("[<>`]", "", shorten(description, _DESCRIPTION_LENGTH)))
    printable = "".join(filter(str.isprintable, description))
    lines = ["---", f"name: {name}", f"description: {json.dumps(printable, ensure_ascii=False)}"]
    lines += ["metadata:", f'  created: "{today}"', "---", ""]
    lines += [f"# {_literal(candidate.title)}", "", marker]
    sections = {
        "when": [f"- {said}" for said in parts["symptom"]],
        "takeaway": [f"- {said}" for said in parts["takeaway"]],
        "cause": [f"- {said}" for said in parts["cause"]],
        "steps": [f"{number}. {said}" for number, said in enumerate(parts["remedy"], 1)],
        "evidence": [f"- {link}: {_literal(gist(quote))}" for link, quote in sources],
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
