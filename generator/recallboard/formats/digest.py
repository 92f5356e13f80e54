"""A weekly digest as Markdown, for a chat or an issue."""

from collections.abc import Callable, Iterator, Sequence

from recallboard.formats.digest_sections import DigestSections, Line, change_note
from recallboard.formats.escaping import markdown_text
from recallboard.formats.wording import quoted, score_change
from recallboard.model.metrics import Digest, TrendPoint
from recallboard.model.report import Report
from recallboard.text.counting import percent

_ITEMS = 8
_MOST_REMOVALS = 200
"""A GitHub issue holds 65,536 characters. The site lists them all."""
_MEASURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "gate_pass_rate": ("Gate pass rate of judged entries", percent),
    "stale": ("Stale files", "{:,}".format),
    "longterm_tokens": ("Long-term tokens", "{:,}".format),
    "startup_tokens": ("Start-up tokens", "{:,}".format),
}


def digest_markdown(digest: Digest, report: Report, site_url: str | None = None) -> str:
    sections = DigestSections(digest, report)
    blocks = [
        f"# Memory digest {digest.week}: {markdown_text(digest.agent or 'the team')}",
        f"{digest.start} to {digest.end}: {sections.summary}.",
    ]
    for section in (*sections.opening, *sections.details):
        marker = "- [ ]" if section.heading in ("To decide", "Also to decide") else "-"
        blocks += [f"## {section.heading}", _bullets(_first(list(map(_text, section.lines)), _ITEMS), marker)]
    closing = {
        "Changes to kept memory": list(_changes(sections)),
        "Silent days": [", ".join(map(str, digest.silent_days))] if digest.silent_days else [],
        "Metrics": list(_metrics(digest.before, digest.after)),
    }
    for heading, items in closing.items():
        if items:
            blocks += [f"## {heading}", _bullets(items)]
    if site_url:
        blocks.append(f"[The whole digest](<{site_url.rstrip('/')}/{digest.url}>)")
    return "\n\n".join(blocks) + "\n"


def _bullets(items: Sequence[str], marker: str = "-") -> str:
    return "\n".join(f"{marker} {markdown_text(item)}" for item in items)


def _first(items: Sequence[str], most: int) -> list[str]:
    return [*items[:most], *([f"and {len(items) - most:,} more"] if len(items) > most else [])]


def _text(line: Line) -> str:
    places = ", ".join(f"{path}:{number}" if number else path for path, number in line.places)
    if not line.text:
        return places
    aside = f" ({'; '.join(filter(None, (places, line.id, line.note)))})" if places or line.note else ""
    mark = "" if not line.is_judged else " · reviewed" if line.reviewer else " · guessed"
    return line.text + aside + mark + (f" `{line.command}`" if line.command else "")


def _changes(sections: DigestSections) -> Iterator[str]:
    if sections.digest.changes:
        yield sections.change_counts
    told: dict[bool, list[str]] = {True: [], False: []}
    for change in sections.changes:
        where = "; ".join(filter(None, (change.path, change_note(change))))
        told[change.kind == "removed"].append(f"{change.kind.capitalize()}: {quoted(change.text)} ({where})")
    yield from _first(told[True], _MOST_REMOVALS)
    yield from _first(told[False], _ITEMS)


def _metrics(before: TrendPoint | None, after: TrendPoint | None) -> Iterator[str]:
    if after is None:
        return
    if after.score is not None:
        yield f"Score: {after.score if before is None else score_change(before.score, after.score)}"
    for name, (label, shown) in _MEASURES.items():
        was, now = getattr(before, name, None), getattr(after, name)
        if now is not None:
            yield f"{label}: {shown(now)}" if was in (None, now) else f"{label}: {shown(was)} → {shown(now)}"
