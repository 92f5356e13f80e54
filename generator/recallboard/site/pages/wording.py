"""How numbers, dates and the fixed names read on a page."""

from collections.abc import Sequence
from datetime import date

from recallboard.model.metrics import LayerMetrics
from recallboard.model.vocabulary import Layer, Outcome
from recallboard.text.counting import count
from recallboard.text.shortening import shorten

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

LAYER_NAMES = {layer: layer.capitalize() for layer in Layer} | {Layer.LONGTERM: "Long-term"}
LAYER_PURPOSES = {
    Layer.IDENTITY: "Who the agent is, whom it serves, and its rules",
    Layer.MISTAKES: "Rules born of failures",
    Layer.STATE: "What is going on right now",
    Layer.DAILY: "Raw dated experience",
    Layer.LONGTERM: "Curated facts, decisions and lessons",
    Layer.KNOWLEDGE: "Living documents on the architecture and projects",
    Layer.OBSERVATIONS: "Patterns distilled from repeated experience",
    Layer.SKILLS: "Procedures, checklists and standards",
}

SIGNS = {
    Outcome.PASS: ("✓", "Passes"),
    Outcome.FAIL: ("✕", "Fails"),
    Outcome.UNKNOWN: ("?", "Unknown"),
    Outcome.NA: ("–", "Does not apply"),
}
STEP_NAMES = {"observation": "an observation", "longterm": "a long-term rule", "skill": "a skill"}
STEP_NAMES |= {"instructions": "a shared instruction"}

_RULE_ACTIONS = {
    "secret": "Remove a credential",
    "hidden-text": "Remove hidden text",
    "injection": "Remove a planted order",
    "truncated": "Shorten a file that is cut off",
    "skill-unloadable": "Mend a skill that does not load",
    "stale": "Verify a stale file",
    "undistilled": "Distil the recent notes",
    "silent-agent": "Check on a silent agent",
    "expired": "Retire an expired fact",
    "over-budget": "Trim a file that is near its limit",
    "conflict": "Settle a conflict",
    "junk-promoted": "Clear out promoted junk",
    "repeated-mistake": "Stop a mistake that came back",
    "unresolved": "Fix a failure that keeps coming back",
    "unfinished-draft": "Give a promoted draft its rule",
    "dead-path": "Correct a path that is gone",
    "dead-command": "Correct a command that is gone",
    "overwritten": "Bring back overwritten text",
    "damaged-text": "Clean up damaged text",
    "relative-date": "Say which day is meant",
    "misdated": "Rename a misdated note",
    "duplicate": "Merge a duplicate",
    "done-in-state": "Clear finished work",
    "story-not-rule": "Turn a story into a rule",
    "unfilled-template": "Fill in a template",
    "broken-link": "Mend a broken link",
    "orphan": "Link an orphaned file",
    "front-matter": "Mend front matter",
    "unreadable": "Mend an unreadable file",
    "skill-spec": "Bring a skill up to the specification",
    "skill-shadowed": "Rename a shadowed skill",
    "not-loaded": "Get an ignored file loaded",
    "skill-budget": "Shorten the list of skills",
    "skill-overlap": "Merge two skills for one job",
    "gate-reusable": "Drop a one-off entry",
    "gate-conclusion": "Give an entry its conclusion",
    "gate-boundaries": "Say when a rule holds",
    "gate-retrievable": "Make an entry findable",
    "gate-timely": "Date undated entries",
}


_GOOD_SCORE, _FAIR_SCORE = 90, 50


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or f"{number:,} times"


def article(noun: str) -> str:
    """With "a" or "an", for our own nouns."""
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def line_range(start: int, end: int | None = None) -> str:
    return f"line {start}" if end in (None, start) else f"lines {start}–{end}"


def number(value: float) -> str:
    return f"{round(value):,}"


def compact(value: float) -> str:
    """Three digits at most, as in 940, 1.2k, 35k and 1.4M."""
    for size, unit in ((10**6, "M"), (10**3, "k")):
        if value >= size * 0.9995:
            return f"{value / size:.{1 if value < 9.95 * size else 0}f}{unit}"
    return str(round(value))


def judged(layers: Sequence[LayerMetrics]) -> str:
    """What a pass rate rests on."""
    known, unknown = sum(layer.gated for layer in layers), sum(layer.gate_unknown for layer in layers)
    if not known:
        return f"none of {count(unknown, 'entry', 'entries')} could be judged" if unknown else "no entry is gated"
    return f"of {known:,} judged" + (f"; {unknown:,} more unknown" if unknown else "")


def short_day(day: date) -> str:
    return f"{MONTHS[day.month - 1][:3]} {day.day}"


def long_day(day: date) -> str:
    return f"{short_day(day)}, {day.year}"


def weekday(day: date) -> str:
    return WEEKDAYS[day.weekday()]


def month_name(month: str) -> str:
    year, _, position = month.partition("-")
    return f"{MONTHS[int(position) - 1]} {year}"


def ago(days: int) -> str:
    if days < 0:
        return f"in {count(-days, 'day')}"
    return {0: "today", 1: "yesterday"}.get(days) or f"{days:,} days ago"


def promotion_time(median_days: float | None) -> str:
    if median_days is None:
        return "No pattern has a dated promotion yet."
    wait = count(round(median_days), "day") if median_days >= 1 else "under a day"
    return f"Median time from first occurrence to promotion: {wait}."


def clip(text: str, length: int = 120) -> str:
    """As one short line. Only the start of a long text is read."""
    if len(text) <= length and text.isprintable() and "  " not in text:
        return text.strip()
    start = text[: length * 4]
    return shorten(" ".join(start.split()) + ("…" if len(start) < len(text) else ""), length)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def rule_title(rule: str) -> str:
    """What a finding of that rule asks for."""
    return _RULE_ACTIONS.get(rule, rule)


def score_tone(score: float | None) -> str:
    """The CSS class that colours a score out of 100."""
    if score is None:
        return "none"
    return "good" if score >= _GOOD_SCORE else "warning" if score >= _FAIR_SCORE else "error"
