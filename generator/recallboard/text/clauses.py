"""Cuts a text at every mark that could start a second claim. It errs towards too many parts."""

import re

from recallboard.text.dates import find_dates
from recallboard.text.sentences import split_sentences

DAY = "\ue000"
"""Stands for a date, whose own commas and dashes part nothing."""

_BREAK = re.compile(r"`[^`\n]*+`|(?P<mark>[,;:](?=\s|$)|\s[-/|·+&=]+\s|[—–→⇒，；：、（）()]|->|=>)")


def clauses(text: str) -> list[str]:
    """Those that hold a word or a date, with `DAY` for each date."""
    for mention in reversed(list(find_dates(text))):
        text = text[: mention.start] + DAY + text[mention.end :]
    marked = (_BREAK.sub(lambda found: "\n" if found["mark"] else found[0], each) for each in split_sentences(text))
    parts = (part.strip() for each in marked for part in each.split("\n"))
    return [part for part in parts if DAY in part or any(map(str.isalnum, part))]
