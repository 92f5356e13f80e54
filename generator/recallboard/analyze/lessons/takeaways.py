"""Picks the sentences of an entry that carry its rule."""

from recallboard.analyze.lessons.features import Features, statements
from recallboard.model.document import Entry, Sentence
from recallboard.model.vocabulary import Layer
from recallboard.text.lexicon import pattern
from recallboard.text.shortening import shorten

_BEST_FIRST = ("lesson", "rule", "learned", "order", "fix", "advice", "limit", "cause")
_LONGEST_SUBJECT = 160


def rule_sentences(entry: Entry) -> tuple[str, ...]:
    """The entry's explicit rules with their reason, in its own words and order; none if it only tells a story.

    A rule that gives no reason itself takes the nearest sentence that does.
    """
    sentences = statements(entry)
    rules = [at for at, sentence in enumerate(sentences) if _stands_as_rule(sentence)]
    reasons = [at for at, sentence in enumerate(sentences) if not sentence.cues.isdisjoint(("cause", "consequence"))]
    if rules and reasons:
        rules.append(min(reasons, key=lambda at: (min(abs(at - rule) for rule in rules), -at)))
    return tuple(_completed(sentences, at) for at in _openings(sentences, rules))


def takeaway(it: Features) -> str:
    """The sentence of a lesson that best states its rule or its fix, after its subject if it cannot stand alone."""
    sentences = statements(it.entry)
    if not sentences:
        return ""
    at = _best(sentences, it)
    chosen, stated = sentences[at], _completed(sentences, at)
    is_repair = chosen.role == "fix" or (not chosen.cues.isdisjoint(("fix", "cause")) and not _has_own_subject(chosen))
    is_repair = is_repair or (at > 0 and _answers(chosen, sentences[at - 1]))
    bare = _without_label(sentences, at, it.entry)
    if not is_repair and not pattern("general", "refers_back", it.entry.language).match(bare.lower()):
        return bare if chosen.role == "lesson" else stated
    return f"{subject} {stated}" if (subject := _subject(sentences[:at], it)) else stated


def _best(sentences: list[Sentence], it: Features) -> int:
    order = sorted(range(len(sentences)), key=lambda at: sentences[at].is_heading)
    for role in ("lesson", "fix"):
        for at in order if role in it.labels else ():
            if sentences[at].role == role and _without_label(sentences, at, it.entry):
                return at
    return next((at for wanted in _BEST_FIRST for at in order if wanted in sentences[at].cues), order[0])


def _answers(sentence: Sentence, before: Sentence) -> bool:
    """A bare order straight after a trouble, as in "Use the new address instead", means nothing without it."""
    is_bare = "order" in sentence.cues and sentence.cues.isdisjoint(("rule", "condition", "cause", "consequence"))
    return is_bare and not sentence.role and before.is_trouble and before.line == sentence.line


def _has_own_subject(sentence: Sentence) -> bool:
    return not sentence.cues.isdisjoint(("rule", "lesson", "mishap", "failure"))


def _subject(before: list[Sentence], it: Features) -> str:
    """The problem, else the sentence before, else a heading that names more than a kind of section."""
    told = [at for at, sentence in enumerate(before) if _without_label(before, at, it.entry)]
    problems = [at for at in told if before[at].role == "problem"] or [at for at in told if before[at].is_trouble]
    if told:
        subject = _without_label(before, problems[0] if problems else told[-1], it.entry)
    else:
        subject = "" if it.under("lessons", "rules", "reflection", "log") else next(iter(it.above.lines), "")
    if not subject or (subject == it.file.title and it.file.layer is Layer.DAILY):
        return ""
    subject = shorten(subject, _LONGEST_SUBJECT)
    return subject if subject.endswith((".", "。", "!", "！", "…", ":", "：")) else subject + "."


def _stands_as_rule(sentence: Sentence) -> bool:
    """A bare order may be one step of the story, so it takes a condition to stand without it."""
    return "lesson" in sentence.cues or (sentence.is_rule and not sentence.cues.isdisjoint(("rule", "condition")))


def _without_label(sentences: list[Sentence], at: int, entry: Entry) -> str:
    label = next((field.label for field in entry.fields if field.line == sentences[at].line), "")
    text = sentences[at].text.replace("`", "")
    if not label or label not in text[: len(label) + 4]:
        return _completed(sentences, at)
    return text.partition(label)[2].lstrip(":： ") and _completed(sentences, at).partition(label)[2].lstrip(":： ")


def _introduces(sentence: Sentence) -> bool:
    return sentence.text.endswith((":", "："))


def _openings(sentences: list[Sentence], chosen: list[int]) -> list[int]:
    """A line that only introduces the next, such as "Lesson:", stays with it."""
    return sorted({at - 1 if at and _introduces(sentences[at - 1]) else at for at in chosen})


def _completed(sentences: list[Sentence], at: int) -> str:
    parts = sentences[at : at + 1 + _introduces(sentences[at])]
    return " ".join(sentence.text for sentence in parts).replace("`", "")
