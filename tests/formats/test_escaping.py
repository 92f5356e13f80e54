import html
import json
import re

import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recallboard.formats.escaping import json_document, log_text, markdown_text

PIECES = [*"\\`*_[]()<>|~#@&:!-+=.$ \n", "a", "1", "www", "https://", "x.org", "&amp;", "中"]
MARKS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map("".join).filter(str.strip)
GITHUB = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_TASKLISTS


def tags(rendered):
    return [tag for tag in re.findall(r"<(\w+)", rendered) if tag != "code"]


def words(text):
    return re.sub(r"[`\s\u200b]", "", text)


@given(MARKS)
def test_markdown_shows_the_text_and_makes_no_markup(text):
    in_list = pyromark.html(f"- {markdown_text(text)}", options=GITHUB)
    in_table = pyromark.html(f"| {markdown_text(text)} | |\n|---|---|", options=GITHUB)
    assert tags(in_list) == ["ul", "li"]
    assert tags(in_table) == ["table", "thead", "tr", "th", "th", "tbody"]
    for rendered in (in_list, in_table):
        assert words(html.unescape(re.sub(r"<[^>]+>", "", rendered))) == words(text)


@pytest.mark.parametrize("reference", ["@octocat", "@org/team", "#12", "GH-12", "`@octocat"])
def test_markdown_notifies_nobody(reference):
    rendered = pyromark.html(markdown_text(f"ask {reference} now"))
    assert reference not in rendered
    assert reference in rendered.replace("\u200b", "")


def test_markdown_leaves_ordinary_words_and_commands_readable():
    text = "Run `recallboard tidy --write` on user_notes.md (2 lines), 然后重启。"
    assert markdown_text(text) == text


@pytest.mark.parametrize(
    "text",
    ["::error::x", "  ::add-mask::x", ":::stop::", "a\n::error::x", "a\r::error::x", "a ##[error]x", "###vso[t]"],
)
def test_a_log_line_is_no_command(text):
    line = log_text(text)
    assert len(line.splitlines()) == 1
    assert not line.lstrip().startswith("::")
    assert not re.search(r"##\w*\[", line)


def test_a_log_line_spells_out_terminal_escapes():
    assert log_text("\x1b[2J\x9b1m") == "<U+001B>[2J<U+009B>1m"


def test_json_keeps_its_value_but_not_its_live_characters():
    value = ["##[error]x \x1b \x9b \u202e 中"]
    printed = json_document(value)
    assert json.loads(printed) == value
    assert not re.search("##\\[|[\x1b\x9b\u202e]", printed)
