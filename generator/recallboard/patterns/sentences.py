"""Turns lines of Markdown into sentences that can stand in a title or a draft."""

import re

LONGEST_LINE = 1500
"""More of one line is a pasted dump, not a thought."""

_LINE_MARKS = re.compile(r"^(?:[\s>]|#{1,6}\s|[-*+•]\s|\d{1,3}[.)、]\s|\[[ xX]\]\s)*")
_COMMENT = re.compile(r"<!--.*?(?:-->|$)")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"\*\*|~~|(?<!\w)__|__(?!\w)")
_PICTURES = re.compile("[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ufe0f\u200d\u20e3\U0001f000-\U0001faff]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!vs\.)\s+(?=[^a-z\s])|(?<=[。！？])(?![”」）])")
_LABEL = re.compile(r"([^:：`]{1,24})(?::\s+|：\s*|:$)")
_TAG = re.compile(r"(?<!\S)#[^\W\d][\w-]*")
_PROJECT_TAG = re.compile(r"^([\d: ]*)\[[^\[\]]{1,30}\] ")


def without_tags(text: str) -> str:
    """Without `#hashtags`, and without a `[project]` at its start."""
    text = _TAG.sub("", text) if "#" in text else text
    return _PROJECT_TAG.sub(r"\1", text) if "[" in text else text


def bare(line: str) -> str:
    """One line without its Markdown marks and pictures. Code spans stay, since a command needs them."""
    text = _LINK.sub(r"\1", _COMMENT.sub("", _LINE_MARKS.sub("", line[:LONGEST_LINE])))
    if text.startswith("|"):
        text = ": ".join(filter(None, (cell.strip() for cell in text.split("|"))))
    text = _EMPHASIS.sub("", text)
    return " ".join((text if text.isascii() else _PICTURES.sub("", text)).split())


def sentences(line: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(bare(line)) if sentence.strip()]


def split_label(sentence: str) -> tuple[str, str]:
    """`Cause: a full disk` as its label and the rest. The label is empty where there is none."""
    found = _LABEL.match(sentence)
    return (found[1], sentence[found.end() :]) if found else ("", sentence)
