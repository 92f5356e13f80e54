"""Sorts findings into new, aged and known, and decides whether a check passes."""

from collections.abc import Collection, Set
from dataclasses import dataclass, replace
from functools import cached_property

from recallboard.formats.baseline import Baseline
from recallboard.formats.wording import score_text, tally
from recallboard.model.document import Entry
from recallboard.model.findings import BY_WORDS, Finding
from recallboard.model.report import Report
from recallboard.model.vocabulary import Severity
from recallboard.pipeline import Run
from recallboard.privacy.sources import git_ignored
from recallboard.rules import audit
from recallboard.text.counting import count

FAIL_ON = {
    "error": frozenset({Severity.ERROR}),
    "warning": frozenset({Severity.ERROR, Severity.WARNING}),
    "never": frozenset[Severity](),
}


@dataclass(frozen=True)
class Policy:
    rules: Collection[str]
    fail_on: str = "error"
    min_score: int | None = None


@dataclass(frozen=True)
class Judgement:
    report: Report
    """With the findings of the chosen rules only."""
    policy: Policy
    new: tuple[Finding, ...]
    aged: tuple[Finding, ...] = ()
    """Caused only by time passing: reported, but never failing."""
    known: tuple[Finding, ...] = ()
    compared: bool = False
    """Without a baseline or a commit to compare with, every finding is new."""
    newer_rules: tuple[str, ...] = ()
    """Rules that the baseline predates. Their findings count as known."""
    in_ignored_files: int = 0
    """Findings left out of a comparison with a commit, since no commit holds a file that git ignores."""

    @cached_property
    def failing(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.new if finding.severity in FAIL_ON[self.policy.fail_on])

    @property
    def score_too_low(self) -> bool:
        score, least = self.report.score().value, self.policy.min_score
        return score is not None and least is not None and score < least

    @property
    def passed(self) -> bool:
        return not self.failing and not self.score_too_low

    def comparison(self) -> dict[str, list[str]] | None:
        groups = {"new": self.new, "aged": self.aged, "known": self.known}
        fingerprints = {name: [finding.fingerprint for finding in group] for name, group in groups.items()}
        return fingerprints if self.compared else None

    def summary(self) -> list[str]:
        silenced = sum(finding.silenced for finding in self.report.findings)
        others = (
            (len(self.aged), "from time passing"),
            (len(self.known), "already known"),
            (silenced, "silenced"),
            (self.in_ignored_files, "in git-ignored files"),
        )
        aside = ", ".join(f"{number:,} {label}" for number, label in others if number)
        found = f"Found {tally(self.new, 'new' if self.compared else '')}" + (f" (and {aside})" if aside else "")
        if self.newer_rules:
            found += f". The baseline predates {', '.join(self.newer_rules)}: write it again to check for those too"
        return [f"{found}. Score: {score_text(self.report.score().value)}.", self._verdict()]

    def _verdict(self) -> str:
        causes = []
        if self.failing:
            causes.append(f"{count(len(self.failing), 'finding')} at or above --fail-on {self.policy.fail_on}")
        if self.score_too_low:
            causes.append(f"the score is below --min-score {self.policy.min_score}")
        return f"Failed: {', and '.join(causes)}." if causes else "Passed."


def judge(run: Run, policy: Policy, baseline: Baseline | None = None, past: Run | None = None) -> Judgement:
    chosen = tuple(finding for finding in run.published.findings if finding.rule in policy.rules)
    report = replace(run.published, findings=chosen)
    active = tuple(finding for finding in chosen if not finding.silenced)
    if baseline is None and past is None:
        return Judgement(report, policy, active)

    ignored = _in_ignored_files(run, active) if past else set()
    active = tuple(finding for finding in active if finding.fingerprint not in ignored)
    accepted = baseline.fingerprints if baseline else frozenset()
    then = past.published.findings if past else ()
    earlier = {key for finding in then if not finding.silenced for key in (finding.fingerprint, *finding.parts)}
    overdue = _overdue_entries(run, None if past else baseline)
    new: list[Finding] = []
    aged: list[Finding] = []
    known: list[Finding] = []
    newer_rules = {finding.rule for finding in active} - baseline.rules if baseline and not past else set()
    for finding in active:
        if finding.rule in newer_rules or _is_among(finding, accepted) or _is_read_anew(finding, run, baseline):
            known.append(finding)
        elif _is_among(finding, earlier):
            (aged if finding.by_time else known).append(finding)
        else:
            (aged if finding.by_time and finding.fingerprint not in overdue else new).append(finding)
    return Judgement(
        report, policy, tuple(new), tuple(aged), tuple(known), True, tuple(sorted(newer_rules)), len(ignored)
    )


def _in_ignored_files(run: Run, findings: Collection[Finding]) -> set[str]:
    """Their fingerprints. Looked up before withholding, which hides some paths."""
    documents = run.memory.documents
    locations = git_ignored(document.location for document in documents) if findings else set()
    paths = {document.path for document in documents if document.location in locations}
    among = {finding.fingerprint for finding in findings}
    return {
        finding.fingerprint
        for finding in run.report.findings
        if finding.fingerprint in among and not paths.isdisjoint([finding.path, *(one.path for one in finding.quotes)])
    }


def _is_among(finding: Finding, fingerprints: Set[str]) -> bool:
    """A finding that has shrunk, such as a cut that loses fewer rules, is still the known one."""
    return finding.fingerprint in fingerprints or (bool(finding.parts) and set(finding.parts) <= fingerprints)


def _is_read_anew(finding: Finding, run: Run, baseline: Baseline | None) -> bool:
    """A guess about text that was there when the first release, which guessed otherwise, wrote the baseline."""
    if not (baseline and baseline.is_from_first_release and finding.judged_by == BY_WORDS):
        return False
    memory, has_grown = run.memory, not baseline.fingerprints.isdisjoint(finding.parts)

    def was_there(entry: Entry) -> bool:
        # A heading's date alone is weak evidence, since a line can be added under it later.
        origins = memory.by_path[entry.path].line_origins
        is_old = bool(origins and (day := origins[entry.start - 1]) and day < baseline.as_of)
        return (is_old or has_grown) and entry.dated is not None and entry.dated.day < baseline.as_of

    entries = [memory.entry_by_id.get(name) for name in (finding.entry, *finding.entries, finding.other_entry) if name]
    return bool(entries) and all(entry and was_there(entry) for entry in entries)


def _overdue_entries(run: Run, baseline: Baseline | None) -> set[str]:
    """Findings on entries that were out of date from the start, which time alone does not explain.

    A commit is audited as of today, so there it is enough that the commit lacks the finding.
    """
    report = run.report
    findings = [finding for finding in report.findings if finding.by_time and finding.entry]
    if findings and baseline:
        then = audit(replace(report.memory, as_of=baseline.as_of), report.promotion, run.settings)
        return {finding.fingerprint for finding in findings} & {finding.fingerprint for finding in then}
    return {finding.fingerprint for finding in findings}
