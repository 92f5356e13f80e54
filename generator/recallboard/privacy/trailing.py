"""Credentials that stand before their label: `... is the password`, `... (API key)`."""

import re
from functools import cache

from recallboard.privacy.judging import Tie, judged
from recallboard.privacy.labels import Label, alternation
from recallboard.privacy.spans import Span, fold, lazy_pattern, line_before
from recallboard.privacy.values import is_hash_or_id
from recallboard.text.lexicon import words

_VALUE = lazy_pattern(r"(?<![!-~])[*`\"'(]{0,4}+([!#-&*-;=?-Z^_a-z~]{8,}?)[*`\"'”」』]{0,4}$")
_LINK_REACH, _VALUE_REACH = 40, 200


def before_label(text: str, start: int, end: int, label: Label) -> Span | None:
    """`start` and `end` are the label's."""
    if label not in (Label.PASSWORD, Label.SECRET, Label.KEY) or not _end_of_label().match(text, end):
        return None
    link = _link().search(fold(line_before(text, start, _LINK_REACH)))
    if not link:
        return None
    link_start = start - len(link.group())
    last_word = line_before(text, link_start, _VALUE_REACH).rpartition(" ")[2]
    found = _VALUE().search(last_word)
    if not found or is_hash_or_id(found[1]):
        return None
    span = judged(label, Tie.STATED, found[1], link_start - len(last_word) + found.start(1))
    # In brackets the label may only remark on what precedes it.
    return span._replace(certain=False) if span and (link["aside"] or label is Label.KEY) else span


@cache
def _end_of_label() -> re.Pattern[str]:
    """What follows a label that is not the start of a longer name, such as "password page"."""
    qualifiers, closers = (alternation(words("credentials", key)) for key in ("qualifier", "ends_sentence"))
    return re.compile(rf"[*`]{{0,2}}(?:$|[\n.,;!)）。，；]|{closers}| (?:{qualifiers}) )")


@cache
def _link() -> re.Pattern[str]:
    """What leads from a value to its label, with a few words that describe the label."""
    links = alternation(words("credentials", "leads_to_label"))
    describing = r"(?:[\w'-]{1,20}+ ){0,3}?[^\W\da-z]{0,8}"
    return re.compile(rf" ?(?:(?P<aside>[(（])|(?:(?<![!-~])|(?![!-~]))(?:{links})(?![a-z]) ?){describing}$")
