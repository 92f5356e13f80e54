"""Duplicates and conflicts across tools' files, and as a review has settled them."""

import re
from dataclasses import replace

import pytest

from recallboard.model.promotion import Promotion
from recallboard.model.review import Comparison, Review, Reviewer
from recallboard.rules import audit, suspected_pairs
from recallboard.text.lexicon import languages, words
from support import PROJECT, SOUL, TODAY

PORTS = "- The booking API listens on port 8080.\n- The booking API listens on port 9090.\n"
REWORDED = "- Dogs travel free on the night ferry.\n- Nobody pays for a dog on the night ferry.\n"
ALWAYS, NEVER = "- Always use pnpm for the booking site.\n", "- Never use pnpm for the booking site.\n"


@pytest.mark.parametrize(
    ("text", "relation", "keep", "expected"),
    [
        (PORTS, None, None, [("conflict", 2, "words")]),
        (PORTS, "conflict", None, [("conflict", 2, "review")]),
        (PORTS, "unrelated", None, []),
        (PORTS, "duplicate", 0, [("duplicate", 2, "review")]),
        (REWORDED, None, None, []),
        (REWORDED, "duplicate", 1, [("duplicate", 1, "review")]),
        (REWORDED, "conflict", 0, [("conflict", 2, "review")]),
        (ALWAYS * 2, None, None, [("duplicate", 2, "")]),
    ],
)
def test_a_review_clears_confirms_and_raises_findings(analyse, text, relation, keep, expected):
    run = analyse(SOUL | {"MEMORY.md": text})
    ids = tuple(entry.id for entry in run.memory.by_path["MEMORY.md"].entries)
    settled = Comparison(ids, relation, Reviewer("a model", TODAY), keep=None if keep is None else ids[keep])
    memory = replace(run.memory, review=Review(comparisons=(settled,) if relation else ()))
    findings = [one for one in audit(memory, Promotion(), run.settings) if one.rule in ("duplicate", "conflict")]
    assert [(one.rule, one.line, one.judged_by) for one in findings] == expected


def test_suspects_are_alike_without_being_findings(analyse):
    run = analyse(SOUL | {"MEMORY.md": f"{REWORDED}- The kiosk sells tea until six.\n"})
    assert [(one.start, other.start) for one, other in suspected_pairs(run.memory, run.settings)] == [(2, 1)]


def test_a_conflict_between_two_tools_names_them(analyse):
    (finding,) = analyse({"CLAUDE.md": ALWAYS, ".cursorrules": NEVER}).report.findings
    assert finding.rule == "conflict"
    assert "Cursor" in finding.message
    assert "Claude Code" in finding.message


@pytest.mark.parametrize(
    ("files", "conflicts"),
    [
        ({"web/CLAUDE.md": NEVER}, 0),
        ({"web/CLAUDE.md": NEVER, "web/AGENTS.md": ALWAYS, "api/CLAUDE.md": ALWAYS}, 1),
        ({".cursor/rules/old.mdc": f"---\nglobs: legacy/**\n---\n{NEVER}"}, 0),
        ({".cursor/rules/all.mdc": f"---\nglobs: legacy/**\nalwaysApply: true\n---\n{NEVER}"}, 1),
    ],
)
def test_instructions_conflict_only_where_they_hold_for_the_same_files(analyse, files, conflicts):
    findings = analyse({"CLAUDE.md": ALWAYS} | files).report.findings
    assert sum(finding.rule == "conflict" for finding in findings) == conflicts


def test_every_word_list_that_the_code_names_exists():
    """A list that has moved would otherwise just match nothing."""
    source = "".join(file.read_text("utf-8") for file in (PROJECT / "generator").rglob("*.py"))
    named = set(re.findall(r'\b(?:pattern|words|listed)\(\s*"(\w+)", "(\w+)"', source))
    assert len(named) > len(languages())
    assert [name for name in sorted(named) if not words(*name)] == []
