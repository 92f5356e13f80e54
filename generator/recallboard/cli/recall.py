"""`recallboard recall`: the lines of memory that answer a query."""

from dataclasses import replace

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.errors import UsageError
from recallboard.recall import Similarities, as_json, as_text, log_recall, recall, record_miss


@click.command("recall")
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
@click.option("--budget", metavar="TOKENS", type=click.IntRange(1), help="Default: the setting recall.budget.")
@click.option("--limit", metavar="N", type=click.IntRange(1), default=10, help="The most results. Default: 10.")
@click.option("--semantic", is_flag=True, help="Also search by meaning. Needs the extra `semantic`.")
@click.option("--model", metavar="NAME|DIR", help="The embedding model; implies --semantic.")
@click.option("--record-miss", "records_miss", is_flag=True, help="If nothing is found, note that as an observation.")
@click.option("--log", is_flag=True, help="Record which lines were recalled, for the site's usage figures.")
@with_workspace()
def command(
    opened: OpenWorkspace,
    words: tuple[str, ...],
    form: str,
    budget: int | None,
    limit: int,
    semantic: bool,
    model: str | None,
    records_miss: bool,
    log: bool,
) -> None:
    """Print the lines that answer QUERY: skills first, then curated memory and recent notes, then raw history."""
    query = " ".join(words)
    if not query.strip():
        raise UsageError("the query is empty")
    agent = opened.agent if log or records_miss else opened.meant
    settings = replace(opened.settings.recall, budget=budget or opened.settings.recall.budget)
    similarities = _similarities(model or settings.model) if semantic or model else None
    hits = recall(opened.run, agent.id if agent else None, query, settings, limit, similarities)
    if form == "json":
        say(as_json(hits))
    elif hits:
        say(as_text(hits))
    is_miss = all(hit.weak for hit in hits)
    if is_miss:
        say(f"{'Only weak matches' if hits else 'Nothing'} found, even by other word forms and synonyms.", aside=True)
    if log:
        log_recall(opened, [] if is_miss else hits)
    for line in record_miss(opened, query) if records_miss and is_miss else ():
        say(line, aside=True)


def _similarities(model: str) -> Similarities:
    from recallboard.recall.search.semantic import Embedder

    return Embedder(model).similarities
