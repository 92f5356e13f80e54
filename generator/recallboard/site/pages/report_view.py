"""The published report as pages look things up in it."""

import shlex
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from recallboard.config.settings import Settings
from recallboard.model.document import Document, Entry
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory, Skill
from recallboard.model.metrics import Activity, Digest, LayerMetrics
from recallboard.model.promotion import Candidate, Funnel
from recallboard.model.report import Report
from recallboard.model.urls import entry_anchor
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.model.workspace import Agent, LoadedFile, Startup
from recallboard.rules.ownership import agents_of
from recallboard.site.pages import trends
from recallboard.site.pages.grouping import grouped, indexed
from recallboard.site.pages.wording import long_day
from recallboard.text.counting import count, percent


@dataclass(frozen=True, eq=False)
class ReportView:
    """Wherever a method takes an agent's id, None is the whole team."""

    report: Report
    settings: Settings

    @property
    def memory(self) -> Memory:
        return self.report.memory

    @cached_property
    def agents(self) -> Mapping[str, Agent]:
        return {agent.id: agent for agent in self.memory.agents}

    @property
    def is_team(self) -> bool:
        return len(self.agents) > 1

    @cached_property
    def has_tags(self) -> bool:
        return any(document.url and document.tags for document in self.memory.documents)

    @cached_property
    def has_projects(self) -> bool:
        return any(entry.projects for document in self.memory.documents if document.url for entry in document.entries)

    def name(self, agent: str | None) -> str:
        """Its id is added where two agents share a name."""
        if agent is None:
            return "Team"
        name = self.agents[agent].name
        return name if len(self._agents_by_name[name]) == 1 else f"{name} ({agent})"

    @cached_property
    def candidates(self) -> Mapping[str, Candidate]:
        return {candidate.id: candidate for candidate in self.report.promotion.candidates}

    @cached_property
    def skills(self) -> Mapping[str, Skill]:
        return {skill.path: skill for skill in self.memory.skills}

    @cached_property
    def startups(self) -> Mapping[str, Startup]:
        return {startup.agent: startup for startup in self.memory.startups}

    @cached_property
    def loads(self) -> Mapping[str, list[tuple[str, LoadedFile]]]:
        """By path: each agent that loads the file at start-up, and how much of it."""
        loads = ((startup.agent, file) for startup in self.memory.startups for file in startup.files)
        return grouped(loads, lambda load: load[1].path)

    @cached_property
    def ready(self) -> list[Entry]:
        return self.entries(self.report.promotion.ready)

    def entry(self, entry_id: str | None) -> Entry | None:
        """None unless it still stands and may be shown."""
        entry = self.memory.entry_by_id.get(entry_id or "")
        return entry if entry and not entry.private else None

    def entries(self, ids: Iterable[str]) -> list[Entry]:
        return [entry for entry in map(self.entry, ids) if entry]

    def known_candidates(self, ids: Iterable[str]) -> list[Candidate]:
        return [self.candidates[candidate] for candidate in ids if candidate in self.candidates]

    def findings(self, fingerprints: Iterable[str]) -> list[Finding]:
        return [finding for one in fingerprints if (finding := self._findings_by_fingerprint.get(one))]

    def open_findings(self, agent: str | None = None, *rules: str) -> list[Finding]:
        findings = self.report.findings if agent is None else self._findings_by_agent.get(agent, ())
        return [finding for finding in findings if not finding.silenced and (not rules or finding.rule in rules)]

    def tally(self, agent: str | None = None) -> Counter[str]:
        """How many findings are open at each severity, and how many are `silenced`."""
        return self._tallies.get(agent, Counter())

    def layer(self, agent: str | None, layer: Layer) -> LayerMetrics | None:
        """None where it has no file."""
        return self._layers.get((agent, layer))

    def gated(self, agent: str | None) -> list[LayerMetrics]:
        """The layers that the overall pass rate is taken from."""
        return [metrics for layer in sorted(CURATED) if (metrics := self.layer(agent, layer))]

    def stale_entries(self, documents: Iterable[Document]) -> int:
        perishable = filter(self.memory.can_go_stale, documents)
        return sum(bool(self.memory.is_entry_stale(entry)) for document in perishable for entry in document.entries)

    def changed_since(self, entry: Entry) -> str:
        """A sentence on the files that it names and that have changed a good deal since its date. Empty for none."""
        changed = self.memory.changed_files.get(entry.id)
        if not changed:
            return ""
        first, others = changed[0], f" Also changed: {count(len(changed) - 1, 'other file')}." if changed[1:] else ""
        amount = f"{percent(first.share)} of its lines, last on {long_day(first.day)}"
        return f"`{first.target}` has changed since this was written: {amount}.{others}"

    def activity(self, agent: str | None) -> Activity:
        return next((activity for activity in self.report.activity if activity.agent == agent), Activity(agent))

    @cached_property
    def first_pattern_day(self) -> date:
        """Where the queue's timelines start, so that they can be compared."""
        return min((day for one in self.candidates.values() for day in one.timeline), default=self.memory.as_of)

    def days_written(self, agent: str | None) -> list[date]:
        return [day for day, entries in self.activity(agent).entries_by_day.items() if entries]

    def funnel(self, agent: str | None) -> Funnel | None:
        return next((funnel for funnel in self.report.promotion.funnels if funnel.agent == agent), None)

    def series(self, agent: str | None) -> list[trends.Series]:
        return trends.series([point for point in self.report.trend if point.agent == agent])

    def digests(self, agent: str | None) -> Mapping[str, Digest]:
        """By week, oldest first."""
        return self._digests.get(agent, {})

    def document(self, path: str) -> Document | None:
        return self.memory.by_path.get(path)

    def short_path(self, path: str) -> str:
        """For narrow places: the path within its agent, after the agent's id in a team."""
        document = self.document(path)
        return path if document is None or not self.is_team else min(document.key, path, key=len)

    def place_url(self, path: str, line: int | None = None) -> str | None:
        """None where the file has no page."""
        document = self.document(path)
        if document is None or document.url is None:
            return None
        return document.url + line_anchor(document, line) if line and line > 1 else document.url

    def entry_url(self, entry: Entry) -> str | None:
        page = self.place_url(entry.path)
        return page and f"{page}#{entry_anchor(entry.id)}"

    def finding_url(self, finding: Finding) -> str | None:
        entry = self.memory.entry_by_id.get(finding.entry or "")
        return self.entry_url(entry) if entry else self.place_url(finding.path, finding.line)

    def promote_command(self, subject: str, to: str, agent: str) -> str:
        return shlex.join(["recallboard", "promote", subject, "--to", to, *(["--agent", agent] * self.is_team)])

    @cached_property
    def _agents_by_name(self) -> Mapping[str, list[Agent]]:
        return grouped(self.memory.agents, lambda agent: agent.name)

    @cached_property
    def _findings_by_agent(self) -> Mapping[str, list[Finding]]:
        return indexed(self.report.findings, lambda finding: agents_of(self.memory, finding))

    @cached_property
    def _findings_by_fingerprint(self) -> Mapping[str, Finding]:
        return {finding.fingerprint: finding for finding in self.report.findings}

    @cached_property
    def _tallies(self) -> Mapping[str | None, Counter[str]]:
        everyone: dict[str | None, Sequence[Finding]] = {None: self.report.findings}
        everyone.update(self._findings_by_agent.items())
        return {
            agent: Counter("silenced" if finding.silenced else finding.severity for finding in findings)
            for agent, findings in everyone.items()
        }

    @cached_property
    def _layers(self) -> Mapping[tuple[str | None, Layer], LayerMetrics]:
        return {(metrics.agent, metrics.layer): metrics for metrics in self.report.layers if metrics.files}

    @cached_property
    def _digests(self) -> Mapping[str | None, Mapping[str, Digest]]:
        by_agent = grouped(self.report.digests, lambda digest: digest.agent)
        return {agent: {digest.week: digest for digest in digests} for agent, digests in by_agent.items()}


def line_anchor(document: Document, line: int) -> str:
    """The fragment for that line, or for the next with text, since a blank one has no anchor."""
    lines = document.lines
    return next((f"#L{at}" for at in range(max(line, 1), len(lines) + 1) if lines[at - 1].strip()), "")
