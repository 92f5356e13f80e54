"""Turns what was repaired or given up on while reading into problems."""

from collections.abc import Iterator

from recallboard.audit.problem import Problem, Subject, quote_lines


def read_problems(subject: Subject, rule: str) -> Iterator[Problem]:
    for document in subject.documents():
        for found in document.problems:
            if found.rule == rule:
                quotes = (quote_lines(document, found.line),)
                yield Problem(document, found.message, found.fix, (found.line, found.line), (found.fix,), quotes=quotes)
