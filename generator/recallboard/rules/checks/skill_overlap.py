"""Two skills are offered for one job.

## What it checks

The descriptions of the skills that one agent is offered, compared by TF-IDF cosine. Two are left alone when either
names the other, or when one's name and description share a word that the other never uses, as `bake-rye` and
`bake-spelt` do. Two installed skills are not compared.

## Why it matters

The agent picks by description alone. With two alike it picks either, and a lesson added to one misses the other.

## Example

`sales-report`, "Build the weekly sales report from the till export", beside `weekly-sales`, "Create the weekly sales
report from the till export".

## How to fix

Merge them, or say in each description when to use the other.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from recallboard.model.memory import Skill
from recallboard.rules.problem import Problem, RuleContext, is_audited, quote_lines
from recallboard.text.similarity import TfIdf, Vector, cosine
from recallboard.text.terms import terms

_ALIKE = 0.55
_FEWEST_TERMS = 4


@dataclass(frozen=True, slots=True, eq=False)
class _Offer:
    skill: Skill
    agents: frozenset[str]
    vector: Vector
    words: frozenset[str]
    """Of its name and description."""
    subject: frozenset[str]
    """The words of its name that its description repeats."""


def check(context: RuleContext) -> Iterator[Problem]:
    offers, documents = _offers(context), context.memory.by_path
    reported: set[_Offer] = set()
    for offer in offers:
        if offer in reported or not is_audited(documents[offer.skill.path]):
            continue
        if rivals := [other for other in offers if other not in reported and _overlap(offer, other)]:
            reported.update((offer, *rivals))
            skills = [each.skill for each in (offer, *rivals)]
            more = f", and so do {len(rivals) - 1} more" if rivals[1:] else ""
            yield Problem(
                documents[offer.skill.path],
                f"{rivals[0].skill.path} describes its job in much the same words{more}.",
                "Merge them, or say in each description when to use the other.",
                parts=tuple(documents[skill.path].key for skill in skills[1:]),
                quotes=tuple(quote_lines(documents[skill.path], 1, text=skill.description) for skill in skills[:5]),
                agent=min(offer.agents & rivals[0].agents),
                judged_by="words",
            )


def _offers(context: RuleContext) -> list[_Offer]:
    described = [(skill, frozenset(terms(skill.description))) for skill in context.memory.skills]
    weights = TfIdf([words for _, words in described])
    return [
        _Offer(
            skill,
            frozenset(filter(skill.folder.loads_for, skill.agents)),
            weights.vector(dict.fromkeys(words, 1.0)),
            words | (named := frozenset(terms(skill.name.replace("-", " ").replace("_", " ")))),
            words & named,
        )
        for skill, words in described
        if len(words) >= _FEWEST_TERMS
    ]


def _overlap(one: _Offer, other: _Offer) -> bool:
    if not (one.subject <= other.words and other.subject <= one.words) or one.agents.isdisjoint(other.agents):
        return False
    # Two of one name are `skill-shadowed`, or the copies that two tools each need.
    if one.skill.name == other.skill.name or cosine(one.vector, other.vector) < _ALIKE:
        return False
    return not (_refers(one.skill, other.skill) or _refers(other.skill, one.skill))


def _refers(skill: Skill, other: Skill) -> bool:
    """A name of one word is also an everyday word, so it counts only in code marks."""
    name = other.name.lower()
    return (name if "-" in name or "_" in name else f"`{name}`") in skill.description.lower()
