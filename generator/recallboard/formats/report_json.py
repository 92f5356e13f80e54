"""The report as JSON. `report.schema.json` describes it.

Fields are named one by one, so that nothing reaches the report merely by being added to the model.
"""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from recallboard.formats.escaping import json_text
from recallboard.model.document import Document, Entry, Quote
from recallboard.model.findings import Finding, Score
from recallboard.model.memory import Memory, Skill
from recallboard.model.metrics import Digest
from recallboard.model.promotion import Candidate, Funnel, RuleRecord
from recallboard.model.report import Report
from recallboard.model.urls import agent_url, candidate_url
from recallboard.model.workspace import Agent, Startup
from recallboard.version import __version__

SCHEMA_VERSION = 1
_DECIMALS = 4

Row = dict[str, Any]

_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"), default=date.isoformat)


def report_json(report: Report, comparison: Row | None = None) -> str:
    """One row a line: quick to write, and two reports can be compared with `diff`."""
    return "".join(report_pieces(report, comparison))


def report_pieces(report: Report, comparison: Row | None = None) -> Iterator[str]:
    sections = _sections(report) | ({"comparison": comparison} if comparison else {})
    for position, (key, value) in enumerate(sections.items()):
        yield f'{"," if position else "{"}\n"{key}": '
        yield from _member(value)
    yield "\n}\n"


def _encode(value: object) -> str:
    return json_text(_ENCODER.encode(value))


def _member(value: object) -> Iterator[str]:
    if not isinstance(value, Iterator):
        yield _encode(value)
        return
    before = "["
    for row in value:
        yield f"{before}\n {_encode(row)}"
        before = ","
    yield "[]" if before == "[" else "\n]"


def _sections(report: Report) -> Row:
    """Long lists are iterators, so that only one row exists at a time."""
    memory, promotion = report.memory, report.promotion
    agent_layers = (layer for layer in report.layers if layer.agent is not None)
    return {
        "schema": SCHEMA_VERSION,
        "generator": f"recallboard {__version__}",
        "as_of": memory.as_of,
        **_score(report.score()),
        "agents": (_agent(agent, report.score(agent.id)) for agent in memory.agents),
        "layers": _rows(agent_layers, "agent layer files entries tokens stale undated updated gated gate_pass_rate"),
        "startups": (_startup(tool) for startup in memory.startups for tool in startup.every_tool),
        "documents": (_document(document, memory) for document in memory.documents),
        "entries": (_entry(entry, memory) for document in memory.documents for entry in document.entries),
        "findings": map(_finding, report.findings),
        "candidates": map(_candidate, promotion.candidates),
        "dismissed": [candidate.id for candidate in promotion.dismissed],
        "ready": promotion.ready,
        "kept_rules": map(_kept_rule, promotion.rules),
        "funnels": map(_funnel, promotion.funnels),
        "skills": map(_skill, memory.skills),
        "weeks": (_week(digest) for digest in report.digests if digest.agent is None),
        "trend": _rows(report.trend, "agent week day score gate_pass_rate stale longterm_tokens startup_tokens"),
        "skipped": _rows(memory.skipped, "path reason agent"),
        "safeguards_off": report.safeguards_off,
    }


def _row(record: object, names: str) -> Row:
    return {name: _rounded(getattr(record, name)) for name in names.split()}


def _rounded(value: object) -> object:
    """Python releases differ in the last digits of a sum."""
    return round(value, _DECIMALS) if isinstance(value, float) else value


def _rows(records: Iterable[object], names: str) -> Iterator[Row]:
    return (_row(record, names) for record in records)


def _score(score: Score) -> Row:
    parts = _rows(score.parts, "name weight value points_lost detail")
    return {"score": score.value, "score_parts": list(parts)}


def _agent(agent: Agent, score: Score) -> Row:
    return (
        _row(agent, "id name root runtime runtime_assumed person project")
        | {"url": agent_url(agent.id)}
        | _score(score)
    )


def _startup(startup: Startup) -> Row:
    files = _rows((*startup.files, *startup.conditional), "path size loaded limit tokens cut on_request")
    return _row(startup, "agent tool profile unit spent total_limit") | {"files": list(files)}


def _document(document: Document, memory: Memory) -> Row:
    return _row(document, "path agents layer origin tokens url") | {
        "title": None if document.withheld else document.title,
        "updated": document.updated and document.updated.day,
        "updated_source": document.updated and document.updated.source,
        "stale": memory.is_stale(document),
        "withheld": document.withheld or None,
    }


def _entry(entry: Entry, memory: Memory) -> Row:
    verdicts = entry.assessment.verdicts
    row: Row = {
        "id": entry.id,
        "path": entry.path,
        "start": entry.start,
        "end": entry.end,
        "kind": entry.assessment.kind,
        "origin": entry.origin,
        "date": entry.dated and entry.dated.day,
        "date_source": entry.dated and entry.dated.source,
        "stale": memory.is_entry_stale(entry),
        "gates": {verdict.gate: verdict.outcome for verdict in verdicts} or None,
        "judged_by": entry.assessment.judged_by,
    }
    if verdicts and not entry.private:
        row["gate_words"] = {verdict.gate: verdict.words for verdict in verdicts if verdict.words}
    return row


def _finding(finding: Finding) -> Row:
    return _row(finding, "rule severity path line end_line agent message fix fingerprint silenced by_time entry") | {
        "points": finding.points,
        "judged_by": finding.judged_by or None,
        "command": finding.command or None,
        "quotes": list(_rows(finding.quotes, "path start end text")),
    }


def _places(quotes: Iterable[Quote]) -> list[Row]:
    return [_row(quote, "path start end") | {"date": quote.day} for quote in quotes]


def _candidate(candidate: Candidate) -> Row:
    return _row(candidate, "id title kind days covered_by agents next_step advice reasons promoted_on") | {
        "judged_by": candidate.judged_by,
        "sure": candidate.is_sure,
        "open": candidate.is_open,
        "url": candidate_url(candidate.id),
        "evidence": _places(candidate.evidence),
        "lineage": list(_rows(candidate.lineage, "stage path start end day basis")),
    }


def _kept_rule(rule: RuleRecord) -> Row:
    return _row(rule, "path start end written days_clear") | {"recurrences": _places(rule.recurrences)}


def _funnel(funnel: Funnel) -> Row:
    return _row(funnel, "agent days_to_promotion") | _row(funnel.total, "notes lessons patterns kept skills")


def _skill(skill: Skill) -> Row:
    return _row(skill, "name description path url agents") | _row(skill.folder, "source installed use_count last_used")


def _week(digest: Digest) -> Row:
    return _row(digest, "week start end url entries")
