"""An entry's text as a packet shows it: what bears on its meaning, in few tokens."""

from recallboard.answers.keys import SHORT_COMMENT
from recallboard.model.document import Document, Entry
from recallboard.text.shortening import shorten

_CODE_LINES = 5
_LONGEST_LINE = 900


def excerpt(entry: Entry, document: Document, longest: int) -> str:
    """Long code is cut first, then the middle, since a story's takeaway tends to come last."""
    lines, in_code = [], 0
    for number, line in enumerate(entry.text.split("\n"), entry.start):
        line = SHORT_COMMENT.sub("", line)
        in_code = in_code + 1 if number in document.code_lines else 0
        if in_code == _CODE_LINES + 1:
            lines.append("…")
        elif in_code <= _CODE_LINES and line.strip():
            line = line.strip() if in_code else " ".join(line.replace("**", "").replace("`", "").split()).strip("| ")
            lines.append(shorten(line, longest if entry.start == entry.end else _LONGEST_LINE))
    text = "\n".join(lines).lstrip().removeprefix("- ")
    if len(text) <= longest:
        return text
    return f"{shorten(text, longest // 2)}\n…{text[-(longest // 2) :]}"


def place(entry: Entry) -> str:
    """Its file and nearest headings, which give it its scope."""
    headings = [heading for heading in entry.headings if heading not in entry.text][-2:]
    return " > ".join(shorten(part, 80) for part in (entry.path, *headings, entry.lead) if part)
