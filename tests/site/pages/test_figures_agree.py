"""Builds whole sites, and compares every figure that stands in two places."""

import html
import json
import re
import subprocess
import sys
from collections import Counter

import feedparser
import pytest

from recallboard.formats.digest import digest_markdown
from recallboard.model.urls import layer_url, month_url
from recallboard.model.vocabulary import CURATED
from recallboard.site.pages import addresses
from recallboard.text.counting import percent
from support import PROJECT, SOUL, commit, day, write

SKILL = "---\nname: {0}\ndescription: Use to {0}.\n---\nDo it.\n"


def awkward(root):
    """Where counts can part: skeletons, machine text, an undated note, an archive, a vendor's skill, an empty file."""
    files = {
        **SOUL,
        "CONTEXT.md": "> Last updated: 2026-02-02\n\n## In Progress\n",
        "MEMORY.md": "## Pier (2026-03-03)\n- Always grease the ramp hinge in frost, because it jams.\n- Looked fine\n",
        "memory/observations.md": "- Be careful.\n",
        day(3): "- Lesson: always drain the queue before stopping Redis, or bookings are lost.\n- Swept the pier.\n",
        day(4): "## Summary\n\n## Lessons\n",
        "memory/dreaming/light/2026-03-04.md": "- Candidate: swept the pier.\n",
        "skills/moor/SKILL.md": SKILL.format("moor"),
        "skills/bought/SKILL.md": SKILL.format("bought"),
        "skills/bought/_meta.json": "{}",
    }
    commit(root, "2026-02-02", {name: files.pop(name) for name in ("SOUL.md", "CONTEXT.md")})
    commit(root, "2026-03-04", files)
    return write(root, {"skills/sail/SKILL.md": SKILL.format("sail"), day(17): "- Painted the gangway.\n"})


@pytest.fixture(scope="module", params=["example", "awkward"])
def site(request, site_of, tmp_path_factory):
    root = tmp_path_factory.mktemp("figures") / "workspace"
    if request.param == "awkward":
        return site_of(awkward(root))
    subprocess.run([sys.executable, PROJECT / "examples/replay.py", root], check=True, capture_output=True)
    return site_of(root)


@pytest.fixture(scope="module")
def report(site):
    return json.loads(site["report.json"])


def text(page):
    return " ".join(html.unescape(re.sub(r"<script.*?</script>|<[^>]+>", " ", page, flags=re.DOTALL)).split())


def stats(page):
    """The labelled figures of a page."""
    pairs = re.findall(r'<dt>([^<]+)</dt>\s*<dd class="figure">\s*([^<\s]+)', page)
    return {label: value.replace(",", "") for label, value in pairs}


def test_a_weeks_notes_entries_patterns_and_skills(site, report):
    funnels = {funnel.agent: dict(funnel.weekly) for funnel in site.report.promotion.funnels}
    days = {activity.agent: activity.entries_by_day for activity in site.report.activity}
    assert len(site.report.digests) > 3
    for digest in site.report.digests:
        added = funnels[digest.agent].get(digest.week)
        told = (len(digest.notes), len(digest.new_patterns), len(digest.new_skills))
        assert told == ((added.notes, added.patterns, added.skills) if added else (0, 0, 0)), digest.url
        entries = sum(number for when, number in days[digest.agent].items() if digest.start <= when <= digest.end)
        pages = [text(site[digest.url]), digest_markdown(digest, site.report)] if entries else []
        for page in pages:
            assert re.search(r"(\d+) entr\w+ in (\d+) daily", page).groups() == (str(entries), str(told[0]))
    weeks = {digest.week: digest.entries for digest in site.report.digests if digest.agent is None}
    assert {week["week"]: week["entries"] for week in report["weeks"]} == weeks


def test_skills(site, report):
    catalogue, (funnel, *_) = stats(site[addresses.SKILLS]), report["funnels"]
    sources = Counter(skill["source"] for skill in report["skills"])
    assert [int(catalogue[name]) for name in ("Home-grown", "Source unknown", "Installed")] == [
        sources[name] for name in ("home-grown", "unknown", "installed")
    ]
    assert funnel["skills"] == sources["home-grown"] + sources["unknown"]
    by_week = [path for digest in site.report.digests if digest.agent is None for path in digest.new_skills]
    assert by_week
    assert sorted(path for month in site.report.months for path in month.new_skills) == sorted(by_week)
    for month in site.report.months:
        assert ("New skills" in site[month_url(month.month)]) == bool(month.new_skills)


def test_layers(site, report):
    for layer in report["layers"]:
        shown = stats(site[layer_url(layer["agent"], layer["layer"])])
        own = [one for one in report["documents"] if layer["agent"] in one["agents"] and one["layer"] == layer["layer"]]
        paths = {one["path"] for one in own}
        assert int(shown["Entries"]) == layer["entries"] == sum(one["path"] in paths for one in report["entries"])
        assert int(shown.get("Stale files", 0)) == layer["stale"] == sum(one["stale"] is True for one in own)
        if layer["gate_pass_rate"] is not None:
            assert shown["Pass the gates"] == percent(layer["gate_pass_rate"])


def test_todays_score_stale_files_and_pass_rate(site, report):
    today = [point for point in report["trend"] if point["agent"] is None][-1]
    digest = [digest for digest in site.report.digests if digest.agent is None][-1]
    page, markdown = stats(site[digest.url]), digest_markdown(digest, site.report)
    stale = {one["path"] for one in report["documents"] if one["stale"]}
    aged = [one for one in report["findings"] if one["rule"] == "stale" and one["message"].startswith("Last updated")]
    assert stale == {finding["path"] for finding in aged}
    assert today["stale"] == len(stale) == int(page["Stale files"])
    assert re.search(rf"Stale files: (\d+ → )?{len(stale)}\n", markdown)

    layers = [layer for layer in site.report.layers if layer.agent is None and layer.layer in CURATED and layer.gated]
    rate = sum(layer.gate_pass_rate * layer.gated for layer in layers) / sum(layer.gated for layer in layers)
    assert today["gate_pass_rate"] == pytest.approx(rate, abs=1e-4)
    assert percent(rate) in page.values()
    assert f"{percent(rate)}\n" in markdown

    assert today["score"] == report["score"]
    assert str(report["score"]) in page.values()
    assert f">{report['score']}/100<" in site[addresses.BADGE]


def test_days_clear_count_from_the_last_return(site):
    as_of = site.report.memory.as_of
    for record in site.report.promotion.tied_rules:
        if record.written:
            assert record.days_clear == (as_of - max([record.written, *record.returned])).days
        if skill := next((one for one in site.report.memory.skills if one.path == record.path), None):
            shown = re.findall(r"[Cc]lear for (\d+)", text(site[skill.url]))
            assert set(shown) <= {str(record.days_clear)}


def test_a_feed_parser_reads_every_week(site):
    feed = feedparser.parse(site[addresses.FEED])
    weeks = [digest for digest in site.report.digests if digest.agent is None][::-1]
    assert (feed.bozo, feed.version) == (False, "atom10")
    assert [entry.link for entry in feed.entries] == [digest.url for digest in weeks]
    assert [entry.updated_parsed[:3] for entry in feed.entries] == [digest.end.timetuple()[:3] for digest in weeks]
    assert any("<h2>Learned</h2>" in entry.content[0].value for entry in feed.entries)


def test_the_overview_tells_of_its_week_what_the_digest_does(site):
    """In the example a reviewer wrote the lines, which then stand under another heading."""
    card = site[addresses.OVERVIEW].partition("The last")[2].partition("Read its digest")
    digest = site[re.findall(r'href="\./([^"]+)"', card[0])[-1]]
    shown = re.findall(r'<p class="told">(.*?)</p>', card[2].partition("</section>")[0], re.DOTALL)
    assert shown and all(text(line) in text(digest) for line in shown)


def test_a_review_says_why_it_counts_fewer_entries(site, report):
    page = text(site[addresses.REVIEW])
    assert int(re.search(r"Entries reviewed \d+ of (\d+)", page)[1]) < len(report["entries"])
    assert "instructions, skills and archives are not put up for review" in page
