"""Finds each rule's module by name, and turns its docstring into its page."""

from collections.abc import Callable, Iterable
from importlib import import_module
from types import ModuleType
from typing import cast

from recallboard.config.checks import suggestion
from recallboard.errors import UsageError
from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.rules.problem import Problem, RuleContext


def rule_check(name: str) -> Callable[[RuleContext], Iterable[Problem]]:
    return cast(Callable[[RuleContext], Iterable[Problem]], _module(name).check)


def rule_summary(name: str) -> str:
    """One sentence of plain text."""
    return (_module(name).__doc__ or "").partition("\n")[0]


def rule_page(name: str) -> str:
    """Markdown, led by the rule's name as its title."""
    summary, _, body = (_module(name).__doc__ or "").partition("\n")
    return f"# {name}\n\n{summary}\n\nDefault severity: {DEFAULT_SEVERITY[name]}.\n\n{body.strip()}\n"


def rules_named(lists: Iterable[str]) -> frozenset[str]:
    """Each list is comma-separated. A name may also be the first word of several rules, as `gate` is."""
    rules: set[str] = set()
    for name in (name.strip() for names in lists for name in names.split(",")):
        matches = {rule for rule in DEFAULT_SEVERITY if name in (rule, rule.partition("-")[0])}
        if not matches:
            raise UsageError(f"there is no rule {name!r}{suggestion(name, DEFAULT_SEVERITY)}")
        rules |= matches
    return frozenset(rules)


def _module(name: str) -> ModuleType:
    if name not in DEFAULT_SEVERITY:
        raise UsageError(f"there is no rule {name!r}{suggestion(name.lower(), DEFAULT_SEVERITY)}")
    return import_module(f"recallboard.rules.checks.{name.replace('-', '_')}")
