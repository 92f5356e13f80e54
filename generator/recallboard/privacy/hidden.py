"""Finds invisible characters that carry content, and makes them visible and harmless."""

import re
from collections.abc import Iterator

from recallboard.privacy.spans import Span, lazy_pattern

_TAGS = "\U000e0000-\U000e007f"
_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_ZERO_WIDTH = "\u180e\u200b-\u200f\u2060-\u2064\ufeff"
_BIDI = "\u202a-\u202e\u2066-\u2069"

_ANY = re.compile(f"[{_TAGS}{_SELECTORS}{_ZERO_WIDTH}{_BIDI}]")
_RUN = lazy_pattern(
    f"(?P<flag>\U0001f3f4[\U000e0061-\U000e007a]{{2}}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{{1,4}}\U000e007f)"
    f"|(?P<tags>[{_TAGS}][{_TAGS}{_ZERO_WIDTH}]*)"
    f"|(?P<selectors>[{_SELECTORS}]{{2,}}|(?:(?<=[ -~])[\U000e0100-\U000e01ef]))"
    f"|(?P<zero>[{_ZERO_WIDTH}]{{8,}}|(?:[!-~ ][{_ZERO_WIDTH}]{{1,7}}+(?![{_ZERO_WIDTH}])){{8,}})"
    f"|(?P<bidi>[{_BIDI}][^\n|<`\u202c\u2069{_TAGS}]{{0,1000}}+[\u202c\u2069]?)"
    f"|(?P<splitter>(?<=[!-~])[{_ZERO_WIDTH}]{{1,7}}+(?=[!-~]))"
)
_RIGHT_TO_LEFT = lazy_pattern("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ACTIVE = re.compile(r"[^\w .,?!'/@=+:;()$%^#&-]|(?<!\w)[#&]|(?<=:)[ /]|(?<![^\W_])_|_(?![^\W_])")
_OVERRIDES = "\u202d\u202e"
_REVERSING = "\u202b\u2067"


def reveal(text: str) -> tuple[str, list[Span]]:
    """The text with what was hidden spelt out, and where each decoded passage now stands."""
    if text.isascii() or not _ANY.search(text):
        return text, []
    parts, spans = list[str](), list[Span]()
    position = length = 0
    for start, end, kind, decoded in _passages(text):
        # Stray invisible characters say nothing, but inside a credential they would keep it from being found.
        opening, closing = ("‹hidden text “", "”›") if kind else ("", "")
        length += start - position + len(opening)
        if kind:
            spans.append(Span(length, length + len(decoded), kind))
        length += len(decoded) + len(closing)
        parts += [text[position:start], opening, decoded, closing]
        position = end
    return "".join([*parts, text[position:]]), spans


def _passages(text: str) -> Iterator[tuple[int, int, str, str]]:
    """(start, end, kind, what to show). The kind is empty for characters that are dropped without a finding."""
    position = 0
    while (near := _ANY.search(text, position)) is not None:
        found = _RUN().match(text, near.start() - 1) if near.start() > position else None
        if not (found := found or _RUN().match(text, near.start())):
            position = near.end()
            continue
        start, position, run = found.start(), found.end(), found.group()
        if found["tags"]:
            decoded = "".join(chr(ord(tag) - 0xE0000) for tag in run if "\U000e0020" <= tag < "\U000e007f")
            yield start, position, "tag characters" if decoded else "", _inert(decoded)
        elif found["selectors"] and not set(run) <= {"\ufe0e", "\ufe0f"}:
            data = bytes(ord(mark) - (0xFE00 if mark <= "\ufe0f" else 0xE0100 - 16) for mark in run)
            yield start, position, "variation selectors", _readable(data) or _counted(run)
        elif found["zero"]:
            marks, visible = "".join(_ANY.findall(run)), _ANY.sub("", run)
            yield start, start, "", visible
            is_padding = len(set(marks)) == 1
            yield start, position, *(("", "") if is_padding else ("zero-width characters", _from_digits(marks)))
        elif found["splitter"]:
            yield start, position, "", ""
        elif found["bidi"]:
            if _reorders(text, start, run):
                yield start, position, "direction controls", _inert(_ANY.sub("", run)) or _counted(run)
            else:
                position = start + 1


def _reorders(text: str, start: int, run: str) -> bool:
    """Right-to-left scripts need these controls, and chat programs wrap names in the left-to-right ones."""
    if run[0] not in _OVERRIDES + _REVERSING or _RIGHT_TO_LEFT().search(text, max(0, start - 80), start + len(run)):
        return False
    return run[0] != "\u202d" or any(map(str.isalpha, run))


def _from_digits(marks: str) -> str:
    """Try the usual code: two characters for the bits, and perhaps a third between the bytes."""
    zero, one, *others = sorted(sorted(set(marks)), key=marks.count, reverse=True)
    groups = re.split(f"[{''.join(others)}]", marks) if others else re.findall(".{8}", marks)
    for digits in ("01", "10"):
        table = str.maketrans(zero + one, digits)
        codes = [int(group.translate(table), 2) for group in groups if 0 < len(group) <= 8]
        if decoded := _readable(bytes(codes)):
            return decoded
    return _counted(marks)


def _readable(data: bytes) -> str:
    try:
        decoded = " ".join(data.decode().split())
    except UnicodeDecodeError:
        return ""
    return _inert(decoded) if decoded.isprintable() else ""


def _counted(run: str) -> str:
    return f"{len(run)} invisible character{'' if len(run) == 1 else 's'}"


def _inert(decoded: str) -> str:
    """Swap each character that Markdown, HTML or YAML would act on for its full-width twin."""
    return _ACTIVE.sub(lambda found: _twin(found.group()), decoded)


def _twin(character: str) -> str:
    if character == " ":
        return "\u3000"
    return chr(ord(character) + 0xFEE0) if "!" <= character <= "~" else character if character.isprintable() else " "
