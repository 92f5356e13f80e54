"""Reads YAML front matter, recovering from the usual slips and keeping the line offset."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from recallboard import limits

_OPENING = re.compile(r"(?:[ \t]*\n){0,3}---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---+|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_PAIR = re.compile(r"([ \t]*)([.$]?[^\W\d][\w.-]{0,80}):(?:[ \t]+(.*))?")
_ALIAS = re.compile(r"(?:^|[\s\[{,])\*[\w-]+(?=\s*(?:[,\]}]|$))", re.MULTILINE)
_NESTING_MARK = re.compile(r"[\[{]|[\]}]")
_DEEP_BLOCK = re.compile(rf"^(?: {{{2 * limits.NESTING},}}+\S| *+(?:[-?] +){{{limits.NESTING}}})", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class FrontMatter:
    data: Mapping[str, object] = field(default_factory=dict)
    """Scalars are text as written, so `version: 1.10` and `name: no` survive."""
    body_start: int = 1
    key_lines: Mapping[str, int] = field(default_factory=dict)
    problem: str = ""
    """Set when `data` was recovered from YAML that a strict reader rejects."""
    problem_line: int = 1
    fix: str = ""


def lookup(data: Mapping[str, object], key: str) -> object:
    """A value from the top level, or from under `metadata:`."""
    nested = data.get("metadata")
    return data.get(key, nested.get(key) if isinstance(nested, Mapping) else None)


def lookup_text(data: Mapping[str, object], key: str) -> str:
    value = lookup(data, key)
    return value.strip() if isinstance(value, str) else ""


def read_front_matter(text: str) -> FrontMatter:
    opening = _OPENING.match(text)
    if not opening:
        return FrontMatter()
    first_line = opening.group().count("\n") + 1
    closing = _CLOSING.search(text, opening.end())
    lines = text[opening.end() : closing.start() if closing else limits.FRONT_MATTER_CHARACTERS].split("\n")
    if not _opens_with_key(lines):
        return FrontMatter()  # A horizontal rule above ordinary text.
    if not closing or _runs_into_body(lines):
        header = _leading_pairs(lines)
        problem, fix = "The front matter is never closed.", "Add a line of `---` after its last field."
        body_start = first_line + len(header)
        return FrontMatter(_by_line(header), body_start, _key_lines(header, first_line), problem, first_line - 1, fix)
    body_start, key_lines = first_line + len(lines), _key_lines(lines, first_line)
    if limit := _limit_passed("\n".join(lines)):
        problem = f"The front matter has {limit}, so only its simple fields were read."
        return FrontMatter(_by_line(lines), body_start, key_lines, problem, first_line, "Simplify it.")
    data, error_line = _load(lines)
    if data is not None:
        return FrontMatter(data, body_start, key_lines)
    quoted = [_quote_value(line) for line in lines]
    data, _ = _load(quoted)
    if data is not None:
        changed = [number for number, line in enumerate(lines) if line != quoted[number]]
        line = error_line if error_line in changed else changed[0]
        problem = "A value in the front matter has an unquoted colon or symbol, which strict YAML readers reject."
        return FrontMatter(data, body_start, key_lines, problem, first_line + line, "Put the value in quotes.")
    problem = "The front matter is not valid YAML, so only its simple fields were read."
    line = first_line + min(error_line, len(lines) - 1)
    return FrontMatter(_by_line(lines), body_start, key_lines, problem, line, "Check its indentation and quotes.")


def _opens_with_key(lines: list[str]) -> bool:
    first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
    return bool(_PAIR.fullmatch(first) or re.match(r"""["'][^"']+["']:|[A-Za-z][\w -]{0,40}: """, first))


def _runs_into_body(lines: list[str]) -> bool:
    """Whether the closing `---` is really a rule further down, after a heading and its text."""
    rest = lines[len(_leading_pairs(lines)) :]
    body = [line for line in rest if line.strip() and line[0] not in " \t#" and not _PAIR.fullmatch(line)]
    return bool(body) and any(line.startswith(("# ", "## ")) for line in rest) and _load(lines)[0] is None


def _leading_pairs(lines: list[str]) -> list[str]:
    for number, line in enumerate(lines):
        if not line.strip() or not (_PAIR.fullmatch(line) or line[0] in " \t"):
            return lines[:number]
    return lines


def _key_lines(lines: list[str], first_line: int) -> dict[str, int]:
    found: dict[str, int] = {}
    for number, line in enumerate(lines, first_line):
        if pair := _PAIR.fullmatch(line):
            found.setdefault(pair[2], number)
    return found


def _limit_passed(source: str) -> str:
    if len(source) > limits.FRONT_MATTER_CHARACTERS:
        return f"over {limits.FRONT_MATTER_CHARACTERS:,} characters"
    if len(_ALIAS.findall(source)) > limits.YAML_ALIASES:
        return f"over {limits.YAML_ALIASES} aliases"
    depth = deepest = 0
    for mark in _NESTING_MARK.findall(source):
        depth = depth + 1 if mark in "[{" else max(0, depth - 1)
        deepest = max(deepest, depth)
    return f"over {limits.NESTING} levels" if deepest > limits.NESTING or _DEEP_BLOCK.search(source) else ""


def _load(lines: list[str]) -> tuple[dict[str, object] | None, int]:
    """The mapping, or None and the offending line's index."""
    source = "\n".join(lines)
    if _limit_passed(source):
        return None, 0
    # Imported late: most notes have no front matter, and start-up time counts for `recall` and `brief`.
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    try:
        data = YAMLHandler().load(source, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return (_bounded(data) if isinstance(data, dict) else None), 0
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        return None, mark.line if mark else 0


def _bounded(data: dict[str, object]) -> dict[str, object]:
    """A few aliases can stand for billions of values; whoever walks the result must not meet them."""
    budget = 2 * limits.FRONT_MATTER_CHARACTERS
    pending: list[object] = [data]
    while pending:
        value = pending.pop()
        budget -= len(value) if isinstance(value, str | list | dict) else 1
        if budget < 0:
            raise ValueError("aliases expand too far")
        if isinstance(value, list | dict):
            pending.extend(value.values() if isinstance(value, dict) else value)
    return data


def _quote_value(line: str) -> str:
    pair = _PAIR.fullmatch(line)
    value = (pair[3] or "").strip() if pair else ""
    if not pair or not value or value[0] in "|>" or (value[0] + value[-1]) in ('""', "''", "[]", "{}"):
        return line
    if ": " in value or value.endswith(":") or value[0] in "@`*%\"'[":
        return f"{pair[1]}{pair[2]}: {json.dumps(value, ensure_ascii=False)}"
    return line


def _by_line(lines: list[str]) -> dict[str, object]:
    """Each `key: value` on its own, as the runtimes fall back to. Indented text continues a value."""
    parts: dict[str, list[str]] = {}
    current: list[str] = []
    nested: dict[str, object] = {}
    for line in lines:
        pair = _PAIR.fullmatch(line)
        if pair and not pair[1]:
            current = parts[pair[2]] = [re.sub(r"^[|>][+-]?$", "", (pair[3] or "").strip())]
        elif pair and current is parts.get("metadata"):
            nested[pair[2]] = (pair[3] or "").strip().strip("\"'")
        elif line[:1] in (" ", "\t"):
            current.append(line.strip())
    data: dict[str, object] = {key: " ".join(value).strip().strip("\"'") for key, value in parts.items()}
    return data | {"metadata": nested} if nested else data
