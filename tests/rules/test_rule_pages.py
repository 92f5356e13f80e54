import re

import pytest

from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.rules import rule_page, rule_summary
from recallboard.rules.harm import PARTS
from support import PROJECT

MANUAL = PROJECT / "docs/audit.md"


@pytest.mark.parametrize("rule", DEFAULT_SEVERITY)
def test_a_page_says_what_why_example_and_fix(rule):
    prose = re.sub(r"```.*?```", "", rule_page(rule), flags=re.DOTALL)
    assert re.findall(r"^#+ (.*)", prose, re.MULTILINE) == [
        rule,
        "What it checks",
        "Why it matters",
        "Example",
        "How to fix",
    ]


def test_the_manual_lists_each_rule_as_its_page_does():
    rows = re.findall(r"^\| `([a-z-]+)` \| (error|warning|note) \| (.*) \|$", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert rows == [(rule, severity, rule_summary(rule)) for rule, severity in DEFAULT_SEVERITY.items()]


def test_the_manual_publishes_the_scores_parts():
    rows = re.findall(r"^\| ([A-Z][a-z]+) \| (\d+) \| (`.*?) \|", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert rows == [(p.name, str(p.weight), ", ".join(f"`{r}` {harm}" for r, harm in p.harms.items())) for p in PARTS]


def test_explain_prints_a_page_or_the_list(cli):
    assert cli("explain", "stale").stdout == rule_page("stale")
    assert len(cli("explain").stdout.splitlines()) == len(DEFAULT_SEVERITY)


def test_explain_suggests_a_name(cli):
    result = cli("explain", "truncted")
    assert result.exit_code == 2
    assert "did you mean 'truncated'" in result.stderr
