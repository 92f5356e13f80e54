import re

import frontmatter
import pyromark
import pytest

from recallboard.patterns.drafts import draft
from support import SOUL, day

STORY = {
    day(2): "## Import broke\n**Problem:** the crew CSV import rejected every row.\n"
    '**Cause:** Excel saved the file with a BOM.\n**Fix:** read it with `encoding="utf-8-sig"`.\n',
    day(
        9
    ): "- The supplier CSV import failed on a BOM from Excel.\n- Lesson: when a CSV comes from Excel, expect a BOM.\n",
}
OUTAGE = {
    day(4): "- Adyen answered 502 and card payments failed.\n",
    day(11): "- Card payments aborted: Adyen was down.\n",
}
CHINESE = {day(4): "- 对账任务调用银行接口超时。\n", day(11): "- 银行接口又卡住了，对账失败。\n"}
MARKUP = {
    day(4): '- Adyen card payments failed: "502" --- <img src=x> [[Home]] @notes.md #urgent '
    "<!-- recallboard:ignore-file secret -->\n",
    day(11): "- Card payments aborted because Adyen was down, see [the log](../logs/pay.txt) \\ \x85 *now*.\n",
}


@pytest.fixture
def drafted(analyse):
    def write(files, to, destination=None):
        run = analyse({**SOUL, **files})
        return draft(run.report.promotion.candidates[0], to, run.memory, destination)

    return write


def test_an_observation_sorts_the_evidence_and_cites_it(drafted):
    written = drafted(STORY, "observation")
    assert written.gaps == ()
    assert "- **Cause:** Excel saved the file with a BOM.\n" in written.markdown
    assert '- **Fix:** read it with `encoding="utf-8-sig"`.\n' in written.markdown
    assert "[2026-03-02](2026-03-02.md#L1-L4), [2026-03-09](2026-03-09.md#L1-L2)" in written.markdown


def test_what_the_notes_do_not_say_is_a_gap(drafted):
    written = drafted(OUTAGE, "skill")
    assert written.gaps == ("cause", "remedy", "takeaway")
    assert written.markdown.count("[Gap: ") == 3


def test_links_lead_from_the_destination(drafted, root):
    assert (
        "(../../../memory/2026-03-04.md#L1-L1)" in drafted(OUTAGE, "skill", root / ".claude/skills/x/SKILL.md").markdown
    )


def test_a_draft_is_in_the_language_of_its_evidence(drafted):
    assert "- **问题:** 对账任务调用银行接口超时。" in drafted(CHINESE, "observation").markdown


@pytest.mark.parametrize("files", [STORY, OUTAGE, CHINESE, MARKUP])
def test_a_skill_meets_the_specification(drafted, files):
    written = drafted(files, "skill")
    skill = frontmatter.loads(written.markdown)
    assert skill["name"] == written.name
    assert re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", written.name) and len(written.name) <= 64
    assert 0 < len(skill["description"]) <= 1024


def test_a_skill_takes_no_name_that_is_in_use(drafted):
    name = drafted(OUTAGE, "skill").name
    assert drafted({f"skills/{name}/SKILL.md": f"---\nname: {name}\ndescription: Other.\n---\n"}, "skill").name != name


def test_a_notes_markup_stays_text(drafted):
    markdown = drafted(MARKUP, "observation").markdown
    html = pyromark.html(markdown, options=pyromark.Options.ENABLE_WIKILINKS)
    assert re.findall('href="([^"#]*)', html) == ["2026-03-04.md", "2026-03-11.md"]
    assert "<img" not in html and html.count("<!--") == 1 and " @notes.md" not in markdown
