"""Turns what was repaired or given up on while reading into problems."""

from collections.abc import Iterator

from recallboard.rules.problem import Problem, RuleContext, quote_lines


def read_problems(context: RuleContext, rule: str) -> Iterator[Problem]:
    for document in context.documents():
        for found in document.problems:
            if found.rule == rule:
                quotes = (quote_lines(document, found.line),)
                yield Problem(document, found.message, found.fix, (found.line, found.line), (found.fix,), quotes=quotes)
