"""A weekly digest as Markdown, for a chat or an issue."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from recallboard.formats.escaping import markdown_text
from recallboard.formats.wording import quoted, score_change
from recallboard.model.document import Quote
from recallboard.model.metrics import Digest, TrendPoint
from recallboard.model.report import Report
from recallboard.text.counting import count

_ITEMS = 8
_MEASURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "gate_pass_rate": ("Gate pass rate", lambda rate: f"{int(round(rate * 100, 6))}%"),
    "stale": ("Stale files", "{:,}".format),
    "longterm_tokens": ("Long-term tokens", "{:,}".format),
    "startup_tokens": ("Start-up tokens", "{:,}".format),
}


def digest_markdown(digest: Digest, report: Report, site_url: str | None = None) -> str:
    notes, entries = count(len(digest.notes), "daily note"), count(digest.entries, "entry", "entries")
    blocks = [
        f"# Memory digest {digest.week}: {markdown_text(digest.agent or 'the team')}",
        f"{digest.start} to {digest.end}: {entries} in {notes}.",
    ]
    promoted = [*_patterns(digest.promoted, report), *(f"New skill: {path}" for path in digest.new_skills)]
    sections = {
        "Learned": _quotes(digest.learned),
        "Decided": _quotes(digest.decided),
        "New patterns": _patterns(digest.new_patterns, report),
        "Patterns that came back": _patterns(digest.returned_patterns, report),
        "Promoted": promoted,
        "Long-term memory": list(_curated_changes(digest)),
        "Went stale": digest.went_stale,
        "Silent days": [", ".join(map(str, digest.silent_days))] if digest.silent_days else [],
        "Metrics": list(_metrics(digest.before, digest.after)),
    }
    for heading, items in sections.items():
        if items:
            blocks += [f"## {heading}", _bullets(items)]
    if digest.checklist:
        blocks += ["## To review", "\n".join(f"- [ ] {markdown_text(item)}" for item in digest.checklist)]
    if site_url:
        blocks.append(f"[The whole digest](<{site_url.rstrip('/')}/{digest.url}>)")
    return "\n\n".join(blocks) + "\n"


def _bullets(items: Sequence[str]) -> str:
    more = [f"and {len(items) - _ITEMS:,} more"] if len(items) > _ITEMS else []
    return "\n".join(f"- {markdown_text(item)}" for item in [*items[:_ITEMS], *more])


def _quotes(quotes: Iterable[Quote]) -> list[str]:
    return [f"{quoted(quote.text)} ({quote.path}:{quote.start})" for quote in quotes if quote.text]


def _patterns(ids: Iterable[str], report: Report) -> list[str]:
    candidates = {candidate.id: candidate for candidate in report.promotion.candidates}
    chosen = (candidates[key] for key in ids if key in candidates)
    return [f"{candidate.title} ({count(candidate.days, 'day')}, `{candidate.id}`)" for candidate in chosen]


def _curated_changes(digest: Digest) -> Iterator[str]:
    for path, removed, before in digest.large_deletions:
        yield f"Large deletion: {removed:,} of {before:,} entries left {path}"
    if digest.changes:
        kinds = Counter(change.kind for change in digest.changes)
        yield f"{kinds['added']:,} added, {kinds['changed']:,} changed, {kinds['removed']:,} removed"
        for change in digest.changes:
            if change.text:
                yield f"{change.kind.capitalize()}: {quoted(change.text)} ({change.path})"


def _metrics(before: TrendPoint | None, after: TrendPoint | None) -> Iterator[str]:
    if after is None:
        return
    if after.score is not None:
        yield f"Score: {after.score if before is None else score_change(before.score, after.score)}"
    for name, (label, shown) in _MEASURES.items():
        was, now = getattr(before, name, None), getattr(after, name)
        if now is not None:
            yield f"{label}: {shown(now)}" if was in (None, now) else f"{label}: {shown(was)} → {shown(now)}"
