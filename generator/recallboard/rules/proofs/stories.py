"""A story can go if it only tells what happened, and the rule that stays says by itself where it applies."""

from collections.abc import Sequence

from recallboard.model.document import Entry
from recallboard.text.lexicon import pattern

_STILL_HOLDS = frozenset({"standing", "restriction", "limit", "demand", "rule", "advice", "supposition", "todo"})


def doubt_about_trim(entry: Entry, rules: Sequence[str]) -> str:
    rule = " ".join(rules).lower()
    if "```" in entry.text or "~~~" in entry.text or rule.endswith((":", "：")):
        return "Its rule may need the code or the list that goes with it."
    if pattern("removal", "refers_back").match(rule):
        return "Its rule does not say what it is about without the story."
    kept = rule.replace("`", "")
    story = [one for one in entry.sentences if not one.is_heading and one.text.replace("`", "").lower() not in kept]
    for sentence in story:
        text = sentence.text.lower()
        if not pattern("narrative", "narration").search(text) or not sentence.cues.isdisjoint(_STILL_HOLDS):
            return "The story also says something that still holds, such as where the rule applies."
        if pattern("removal", "exceptions").search(text):
            return "The story holds an exception to the rule."
    stays = [one for one in entry.sentences if one not in story and not one.is_heading]
    if not any("condition" in sentence.cues for sentence in stays):
        return "Its rule does not say when it applies without the story."
    return ""
