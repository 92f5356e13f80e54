"""Where a runtime looks for skills, which it turns down, and how many it can list."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from recallboard import limits
from recallboard.text.front_matter import read_front_matter

_OPENING = re.compile(r"---[^\S\n]*\n")
_CLOSING = re.compile(r"^---[^\S\n]*$", re.MULTILINE)
_ONE_LINE_FIELD = re.compile(r"""["']?([\w-]+)["']?:\s*(?![|>][\d+-]{0,2}\s*$)(\S.*)""")
_SPEC_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_LONGEST_NAME, _LONGEST_DESCRIPTION = 64, 1024


@dataclass(frozen=True, slots=True)
class SkillFile:
    """One path to a SKILL.md."""

    folder_name: str
    file_name: str
    text: str
    encoding: str
    depth: int
    """1 for `skills/name/SKILL.md`."""
    linked_out: bool = False


@dataclass(frozen=True, slots=True)
class SkillListing:
    """The runtime's catalogue of skills, which every session is given."""

    characters: int | None = None
    skills: int | None = None
    basis: str = ""
    """Where the number of characters comes from, if it is not fixed."""
    overhead: int = 0
    """The characters that each skill costs beyond its name and description."""
    with_path: bool = False
    description: int | None = None
    """Each description is cut to this many characters."""


@dataclass(frozen=True, slots=True)
class SkillRules:
    folders: tuple[str, ...] = ()
    """Highest precedence first. New skills go in the first."""
    only_there: bool = False
    """A skill in any other folder is surely a mistake, and not a library that the repository publishes."""
    depth: int | None = None
    size: int | None = None
    """In bytes."""
    needs_description: bool = False
    named_as_folder: bool = False
    follows_specification: bool = False
    """It enforces the Agent Skills specification's bounds on `name` and `description`."""
    strict_yaml: bool = False
    repairs: Callable[[str, str], bool] = lambda key, value: False
    """Whether it puts quotes round this field's value when the YAML fails there."""
    exact_file_name: bool = False
    follows_links_out: bool = True
    shadows: bool = False
    """Of two skills with one name, only the first loads."""
    listing: SkillListing = SkillListing()

    def why_unloadable(self, skill: SkillFile, runtime: str) -> str:
        """In our words alone: the skill's text is not masked yet."""
        if self.depth and skill.depth > self.depth:
            deep = "one folder" if self.depth == 1 else f"{self.depth} folders"
            return f"{runtime} looks for skills no more than {deep} deep."
        if skill.linked_out and not self.follows_links_out:
            return f"{runtime} follows no link out of a skills folder, unless its settings allow that target."
        if self.exact_file_name and skill.file_name != "SKILL.md":
            return f"On Linux, {runtime} finds a skill only if its file is named SKILL.md, in those capitals."
        if self.size and len(skill.text.encode()) > self.size:
            return f"{runtime} does not load a SKILL.md of over {self.size:,} bytes."
        fault = self._fault(skill)
        return fault and f"{runtime} does not load a skill {fault}."

    def _fault(self, skill: SkillFile) -> str:
        name, description = name_and_description(skill.text)
        if self.needs_description and skill.encoding.startswith(("utf-16", "utf-32")):
            return "that is saved as UTF-16 or UTF-32"
        if self.needs_description and not description:
            return "that has no description in its front matter"
        if self.strict_yaml and (fault := _front_matter_fault(skill.text, self.repairs)):
            return fault
        if self.named_as_folder and name != skill.folder_name:
            return "whose `name` is missing or differs from its folder's"
        if self.follows_specification and not (_SPEC_NAME.fullmatch(name) and len(name) <= _LONGEST_NAME):
            return f"whose `name` is not 1 to {_LONGEST_NAME} lower-case letters, digits and single inner hyphens"
        if self.follows_specification and len(description) > _LONGEST_DESCRIPTION:
            return f"whose description has over {_LONGEST_DESCRIPTION:,} characters"
        return ""


@lru_cache(maxsize=4096)
def name_and_description(text: str) -> tuple[str, str]:
    front_matter = read_front_matter(text).data
    name, description = front_matter.get("name"), front_matter.get("description")
    # `description: [TODO]` parses as a list, which the runtimes turn back into text.
    return name.strip() if isinstance(name, str) else "", str(description or "").strip()


@lru_cache(maxsize=4096)
def _front_matter_fault(text: str, repairs: Callable[[str, str], bool]) -> str:
    """What a strict reader stumbles on. Our own reader forgives all of it."""
    if not (opening := _OPENING.match(text)):
        return "that has anything, even a blank line, before its first `---`"
    if not (closing := _CLOSING.search(text, opening.end())):
        return "whose front matter is never closed by a line of `---`"
    lines = text[opening.end() : closing.start()].split("\n")
    repaired: set[int] = set()
    while error := _yaml_error("\n".join(lines)):
        index, fault = error
        field = _ONE_LINE_FIELD.fullmatch(lines[index])
        if not field or index in repaired or not repairs(field[1], field[2]):
            return f"whose front matter {fault} (line {index + 2})"
        lines[index] = f"{field[1]}: {json.dumps(field[2], ensure_ascii=False)}"
        repaired.add(index)
    return ""


def _yaml_error(source: str) -> tuple[int, str] | None:
    """The index of the line at fault, and the fault. Events are read, so that no alias is ever expanded."""
    # Imported late: many workspaces have no skills, and start-up time counts for `recall` and `brief`.
    import yaml

    # For each open mapping its keys and values so far, in turn; None for a list.
    open_nodes: list[list[object] | None] = []
    anchors: set[str | None] = set()
    field_line = 0
    try:
        for event in yaml.parse(source, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            line = event.start_mark.line if event.start_mark else 0
            if isinstance(event, yaml.CollectionEndEvent):
                open_nodes.pop()
            elif isinstance(event, yaml.NodeEvent):
                if len(open_nodes) > limits.NESTING:
                    return None
                if isinstance(event, yaml.AliasEvent) and event.anchor not in anchors:
                    return line, "is not valid YAML"
                anchors.add(event.anchor)
                if open_nodes and (mapping := open_nodes[-1]) is not None:
                    key = event.value if isinstance(event, yaml.ScalarEvent) else event
                    if len(mapping) % 2 == 0 and key in mapping[::2]:
                        return line, "has the same key twice"
                    field_line = line if len(open_nodes) == 1 and len(mapping) % 2 == 0 else field_line
                    mapping.append(key)
                if isinstance(event, yaml.CollectionStartEvent):
                    open_nodes.append([] if isinstance(event, yaml.MappingStartEvent) else None)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        at_end = mark is None or mark.line >= source.count("\n")
        return field_line if mark is None or at_end else mark.line, "is not valid YAML"
    except yaml.YAMLError:
        return None  # A character that only this library refuses.
    return None
