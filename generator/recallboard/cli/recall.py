"""`recallboard recall`: the lines of memory that answer a query."""

import click

from recallboard.cli.workspace import say, with_workspace
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.recall import as_json, as_text, log_recall, record_miss
from recallboard.recall.commands import hits_for, miss_notice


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
    if log or records_miss:
        opened.work_as(opened.agent)  # These write into one agent's folder.
    hits = hits_for(opened, query, budget=budget, limit=limit, semantic=semantic, model=model)
    if form == "json":
        say(as_json(hits))
    elif hits:
        say(as_text(hits))
    if miss := miss_notice(hits):
        say(miss, aside=True)
    if log:
        log_recall(opened, [] if miss else hits)
    for line in record_miss(opened, query) if records_miss and miss else ():
        say(line, aside=True)
