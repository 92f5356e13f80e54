"""One agent's memory as each of the five methods would judge it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from recallboard.model.urls import layer_url
from recallboard.model.vocabulary import Layer, Outcome
from recallboard.site.pages import addresses
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.wording import LAYER_NAMES, judged
from recallboard.text.counting import count, percent

_MOST = 0.5
"""The share of entries from which a habit counts as kept."""
_YARDSTICK_TOKENS = 4000
_SOUL_FILES = ("SOUL.md", "IDENTITY.md", "USER.md", "AGENTS.md")

_HABITS = {
    "recording-everything": "It is selective, and does not record everything",
    "never-acting": "It acts on its records",
    "never-retrieving": "It retrieves what it stored",
    "never-deleting": "It deletes what is outdated",
}

Part = TypeVar("Part", bound=str)


@dataclass(frozen=True)
class Check:
    claim: str
    outcome: Outcome
    evidence: str
    url: str | None = None


@dataclass(frozen=True)
class MethodChecklist:
    name: str
    idea: str
    layers: tuple[Layer, ...]
    """In the method's own order."""
    checks: tuple[Check, ...]


def method_checklists(view: ReportView, agent: str) -> list[MethodChecklist]:
    facts = _AgentFacts(view, agent)
    return [method(facts) for method in (_fenglei, _immune, _soul, _three_tier, _five_layer)]


@dataclass(frozen=True)
class _AgentFacts:
    view: ReportView
    agent: str

    def free_of(self, claim: str, layer: Layer, *rules: str, anywhere: bool = False) -> Check:
        """It holds when the agent has the layer, and none of these rules found anything in it."""
        if not self.view.layer(self.agent, layer):
            return Check(claim, Outcome.NA, f"There is no {LAYER_NAMES[layer].lower()} file.")
        paths = {document.path for document in self.view.memory.of(self.agent, layer)}
        found = [one for one in self.view.open_findings(self.agent, *rules) if anywhere or one.path in paths]
        if not found:
            if set(rules) <= set(self.view.settings.audit.ignore):
                return Check(claim, Outcome.UNKNOWN, "The settings switch this check off.")
            return Check(claim, Outcome.PASS, "The audit found nothing against it.")
        more = f" And {count(len(found) - 1, 'more finding')}." if len(found) > 1 else ""
        return Check(claim, Outcome.FAIL, found[0].message + more, self.view.finding_url(found[0]))

    def has(self, claim: str, layer: Layer, remedy: str) -> Check:
        metrics = self.view.layer(self.agent, layer)
        if not metrics:
            return Check(claim, Outcome.FAIL, remedy)
        held = f"{count(metrics.entries, 'entry', 'entries')} in {count(metrics.files, 'file')}."
        return Check(claim, Outcome.PASS, held, layer_url(self.agent, layer))

    def fresh(self, claim: str, layer: Layer) -> Check:
        check, metrics = self.free_of(claim, layer, "stale"), self.view.layer(self.agent, layer)
        if check.outcome is Outcome.PASS and metrics and metrics.undated:
            unknown = f"The age of {count(metrics.undated, 'file')} is unknown."
            return Check(claim, Outcome.UNKNOWN, unknown, layer_url(self.agent, layer))
        return check

    def habit(self, claim: str, shares: Mapping[Part, float]) -> Check:
        if not self.view.activity(self.agent).sections or not shares:
            return Check(claim, Outcome.NA, "There are no written daily entries to judge.")
        evidence = ", ".join(f"{part.replace('-', ' ')} {percent(share)}" for part, share in shares.items())
        return Check(claim, _outcome(min(shares.values()) >= _MOST), f"{evidence}.", layer_url(self.agent, Layer.DAILY))


def _outcome(holds: bool | None) -> Outcome:
    return Outcome.UNKNOWN if holds is None else Outcome.PASS if holds else Outcome.FAIL


def _fenglei(facts: _AgentFacts) -> MethodChecklist:
    def checks() -> Iterator[Check]:
        yield facts.habit("Entries have the four elements", facts.view.activity(facts.agent).elements)
        longterm, claim = (
            facts.view.layer(facts.agent, Layer.LONGTERM),
            "Long-term entries pass the five gates",
        )
        if longterm and longterm.gate_pass_rate is not None:
            evidence = f"{percent(longterm.gate_pass_rate)} {judged([longterm])}."
            holds = longterm.gate_pass_rate == 1 and (None if longterm.gate_unknown else True)
            yield Check(claim, _outcome(holds), evidence, layer_url(facts.agent, Layer.LONGTERM))
        else:
            yield Check(claim, Outcome.UNKNOWN if longterm else Outcome.NA, "No long-term entry could be judged.")
        funnel = facts.view.funnel(facts.agent)
        for mode in funnel.failure_modes if funnel else ():
            avoided = None if mode.shown is None else not mode.shown
            yield Check(_HABITS[mode.name], _outcome(avoided), mode.reason, addresses.FUNNEL)

    layers = (Layer.LONGTERM, Layer.DAILY, Layer.OBSERVATIONS, Layer.SKILLS)
    return MethodChecklist(
        "fenglei", "Learn, don't store: experience should rise into skills.", layers, tuple(checks())
    )


def _immune(facts: _AgentFacts) -> MethodChecklist:
    checks = (
        facts.has("Mistakes are written down", Layer.MISTAKES, "Start with `recallboard note TEXT --to mistakes`."),
        facts.free_of("They are rules, not stories", Layer.MISTAKES, "story-not-rule"),
        facts.free_of("They are short enough to load whole", Layer.MISTAKES, "over-budget", "truncated"),
        facts.free_of("They do not come back", Layer.DAILY, "repeated-mistake", anywhere=True),
        facts.fresh("State is fresh", Layer.STATE),
        facts.fresh("Working knowledge is fresh", Layer.KNOWLEDGE),
    )
    layers = (Layer.IDENTITY, Layer.MISTAKES, Layer.STATE, Layer.KNOWLEDGE)
    return MethodChecklist("immune", "Continuity before retrieval: a mistake becomes a rule.", layers, checks)


def _soul(facts: _AgentFacts) -> MethodChecklist:
    names = {document.local_path.casefold() for document in facts.view.memory.of(facts.agent, Layer.IDENTITY)}
    missing = [name for name in _SOUL_FILES if name.casefold() not in names]
    evidence = f"Missing: {', '.join(missing)}." if missing else f"{', '.join(_SOUL_FILES)}."
    checks = (
        Check("The four static files are there", _outcome(not missing), evidence),
        facts.free_of("They are filled in", Layer.IDENTITY, "unfilled-template"),
        facts.free_of("They load whole", Layer.IDENTITY, "truncated"),
        facts.free_of("Daily notes keep coming", Layer.DAILY, "silent-agent", anywhere=True),
        facts.free_of("Long-term memory is pruned", Layer.LONGTERM, "truncated", "expired", "junk-promoted"),
    )
    return MethodChecklist("soul", "Files split by lifespan.", (Layer.IDENTITY, Layer.DAILY, Layer.LONGTERM), checks)


def _three_tier(facts: _AgentFacts) -> MethodChecklist:
    longterm = facts.view.layer(facts.agent, Layer.LONGTERM)
    size = f"About {count(longterm.tokens if longterm else 0, 'token')}; its authors measured 2,000 to 4,000."
    small = _outcome(longterm.tokens <= _YARDSTICK_TOKENS) if longterm else Outcome.NA
    checks = (
        facts.habit("Daily entries have the five fields", facts.view.activity(facts.agent).tier_fields),
        facts.fresh("Long-term memory is reviewed weekly", Layer.LONGTERM),
        facts.free_of(
            "Duplicates are merged, the outdated deleted", Layer.LONGTERM, "duplicate", "expired", "conflict"
        ),
        Check("Long-term memory is within the method's yardstick", small, size),
    )
    idea = "Structured daily notes, and a weekly review."
    return MethodChecklist("three-tier", idea, (Layer.DAILY, Layer.LONGTERM), checks)


def _five_layer(facts: _AgentFacts) -> MethodChecklist:
    checks = (
        facts.has("Current work has its own file", Layer.STATE, "Start with `recallboard note TEXT --to state`."),
        facts.fresh("It is up to date", Layer.STATE),
        facts.free_of("Finished work is deleted from it", Layer.STATE, "done-in-state"),
        facts.free_of("Notes are distilled", Layer.DAILY, "undistilled", anywhere=True),
        facts.free_of("Long-term entries are dated", Layer.LONGTERM, "gate-timely"),
    )
    idea = "Write at once, since the context may be compacted."
    return MethodChecklist("five-layer", idea, (Layer.STATE, Layer.DAILY, Layer.LONGTERM), checks)
