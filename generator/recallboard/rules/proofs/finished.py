"""Work is finished as a whole if each of its lines is one task, and a mark that covers all of that line says so."""

import re
from functools import cache

from recallboard.analyze.plain import plain_text
from recallboard.model.document import Document, Entry, Shape
from recallboard.rules.proofs.repeats import is_among_fields
from recallboard.rules.proofs.surroundings import has_asides, is_continued
from recallboard.text.clauses import DAY, clauses
from recallboard.text.lexicon import pattern
from recallboard.text.lexicon.cues import cues_in, topics_in
from recallboard.text.marks import list_item, split_label, without_marker
from recallboard.text.sentences import is_question

_TICKS = "✅✔☑✓\ufe0f"
_STRUCK = re.compile(r"~~[^~]++~~")
_OPEN = frozenset({"rule", "todo", "status", "doubt", "restriction", "decision"})
_STANDING = frozenset({"standing", "condition", "advice", "limit"})


def doubt_about_finished(document: Document, entry: Entry) -> str:
    heading = " ".join(filter(str.isalpha, entry.headings[-1].lower().split())) if entry.headings else ""
    listed = bool(pattern("headings", "done").fullmatch(heading))
    first = entry.start + (entry.shape is Shape.SECTION)
    lines = [line for line in document.lines[first - 1 : entry.end] if line.strip()]
    is_whole = lines and _is_finished(lines[0], listed) and all(_is_finished(line, False) for line in lines[1:])
    if not is_whole or has_asides(document, entry):
        return "Only part of it is plainly finished, or it says more than that."
    return "" if listed or _stands_alone(document, entry) else "It may be part of a record or a list that needs it."


def _stands_alone(document: Document, entry: Entry) -> bool:
    """Not so a step, an item of a checklist that is used again, a field, or a row with a stage left blank."""
    if entry.shape is Shape.SECTION:
        return True
    if is_continued(document, entry):
        return False
    item = list_item(entry.text)
    if (item and item.is_numbered) or "checklists" in topics_in(" ".join((*entry.headings[-1:], entry.lead))):
        return False
    if entry.shape is Shape.ROW:
        return all(cell.strip(" -–—") for cell in entry.text.strip().removeprefix("|").removesuffix("|").split("|"))
    label = split_label(entry.plain)[0].lower()
    if not label or entry.checked or pattern("removal", "done").fullmatch(label):
        return True
    return not (pattern("removal", "status").fullmatch(label) or is_among_fields(document, entry))


def _is_finished(line: str, listed: bool) -> bool:
    """`listed` is for a line under a heading such as "Done"."""
    item, text = list_item(line), without_marker(line).strip()
    ticked, struck = bool(item and item.checked), _STRUCK.match(text)
    if (item and item.checked is False) or "~~" in text[struck.end() if struck else 0 :] or is_question(text):
        return False
    text = plain_text(text[struck.end() if struck else 0 :].strip("| "))
    marked = text.strip(f"{_TICKS} ") != text
    parts = [part.strip(f"{_TICKS}[]【】.。 ").lower() for part in clauses(text)]
    tasks = [part for part in parts if part.strip(DAY) and not _verdict().fullmatch(part)]
    stated = any(_verdict().fullmatch(part) and pattern("removal", "done").match(part) for part in parts)
    if struck or not tasks:
        return not tasks and bool(struck or stated)
    if len(tasks) > 1 or any(tick in tasks[0] for tick in _TICKS):
        return False
    barred = _OPEN if ticked or stated else _OPEN | _STANDING
    is_one = not pattern("removal", "contrasts").search(tasks[0]) and barred.isdisjoint(cues_in(text))
    return is_one and (ticked or stated or ((marked or listed) and not pattern("removal", "go_ahead").search(tasks[0])))


@cache
def _verdict() -> re.Pattern[str]:
    done, status = (pattern("removal", key).pattern for key in ("done", "status"))
    return re.compile(rf"(?:{status})|(?:{done})(?: on)? ?{DAY}?")
