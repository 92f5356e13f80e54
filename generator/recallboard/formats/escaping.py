"""Keeps memory's words from acting: on a terminal, in a CI log, in rendered Markdown."""

import json
import re

from recallboard.text.terminal import printable

# GitHub's runner obeys `::name::` at the start of a line, and `##[name]` anywhere; Azure and TeamCity have like forms.
_LOG_COMMAND = re.compile(r"#(?=#(?:vso|teamcity)?\[)|^:(?=:)", re.IGNORECASE)
_LIVE_IN_JSON = re.compile(
    r"#(?=#(?:vso|teamcity)?\[)|[\x80-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", re.IGNORECASE
)
_MARKDOWN = re.compile(
    r"""(?P<code>`[^`|<>@#\\\[\]&]{1,200}`)
      | (?P<reference>@|\#(?=\d)|\bGH-(?=\d))
      | (?P<entity>[<>&])
      | [\\`*\[\]|~$\#] | (?<![^\W_])_ | _(?![^\W_]) | :(?=//) | (?<=www)\. | ^[-+=]""",
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^(\d{1,9})([.)])(?= |$)")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_ZERO_WIDTH_SPACE = "&#8203;"


def log_text(text: str) -> str:
    """One line that neither a terminal nor a CI runner will act on."""
    line = printable(text).replace("\n", " ")
    indent = line[: len(line) - len(line.lstrip())]
    return indent + _LOG_COMMAND.sub(r"\g<0>\\", line.lstrip())


def markdown_text(text: str) -> str:
    """One line that renders as itself in a list or a table cell, and notifies nobody. Simple code spans stay."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(_escaped, printable(" ".join(text.split()))))


def _escaped(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "code":
            return found.group()
        case "reference":  # Mentions are found after rendering, so a backslash would not stop one.
            return found.group().replace("#", "\\#") + _ZERO_WIDTH_SPACE
        case "entity":
            return _ENTITIES[found.group()]
    return "\\" + found.group()


def json_text(encoded: str) -> str:
    """The same JSON value, spelled so that it is safe to print."""
    if encoded.isascii() and "##" not in encoded:
        return encoded
    return _LIVE_IN_JSON.sub(lambda found: f"\\u{ord(found.group()):04x}", encoded)


def json_document(value: object) -> str:
    return json_text(json.dumps(value, ensure_ascii=False, indent=2)) + "\n"
