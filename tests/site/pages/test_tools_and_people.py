"""The pages for several tools, several people, and what was skipped."""

import re
from html import unescape

import pytest

from recallboard.model.share import MANIFEST_NAME, Manifest, SharedAgent, SharedFile, manifest_text
from recallboard.model.vocabulary import Layer
from support import write

COMMON = "- Run the tests before each commit.\n- Keep every price in whole cents.\n"
SKIPPED = "_team/sources/skipped.html"


@pytest.fixture
def repository(root, site_of):
    return lambda files: site_of(write(root, files))


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def section(html, name):
    return words(html.partition(f'id="{name}"')[2].partition("</section>")[0])


def test_drift_and_rules_for_one_tool(repository):
    page = repository(
        {
            "CLAUDE.md": f"{COMMON}- Build with Node 22.\n- Ask before deleting a branch.\n",
            "GEMINI.md": f"{COMMON}- Build with Node 20.\n",
            ".kiro/steering/a.md": "- Before each commit, run the tests.\n\n- <private>No zqsecret.</private>\n",
        }
    )["main/tools.html"]
    drift, rules = section(page, "drift"), section(page, "rules")
    assert "CLAUDE.md and GEMINI.md share 2 sentences, and differ in 2" in drift
    assert "Node 22. CLAUDE.md:3 Build with Node 20." in drift and "Not in GEMINI.md" in drift
    assert "Only Claude Code gets these 2 rules; Gemini CLI and Kiro do not." in rules
    assert "Only Claude Code and Gemini CLI get this rule; Kiro does not. Keep every price" in rules
    assert "the tests" not in rules and "zqsecret" not in page


def test_an_imported_file_is_no_copy_and_leaves_no_tool_out(repository):
    page = repository({"AGENTS.md": COMMON, "CLAUDE.md": "@AGENTS.md\n", ".codex/config.toml": ""})["main/tools.html"]
    assert 'id="drift"' not in page and "None was found" in section(page, "rules")


def test_an_agents_file_that_no_known_tool_loads_is_compared_too(repository):
    page = repository({"AGENTS.md": COMMON + "- Use tabs.\n", "CLAUDE.md": COMMON})["main/tools.html"]
    assert "Only a tool that reads AGENTS.md gets this rule; Claude Code does not. Use tabs." in section(page, "rules")


def test_instructions_alone_show_no_empty_layer_or_panel(repository):
    site = repository({"CLAUDE.md": COMMON})
    page = site["main/index.html"]
    assert "main/tools.html" not in site.files and "main/daily/index.html" in site.files
    assert not [text for text in ("main/daily/", "five methods", "Learning funnel", "doing now") if text in page]
    assert "What it holds" not in site["index.html"]


def test_the_overview_leads_to_the_tools(repository):
    page = repository({"CLAUDE.md": COMMON, "GEMINI.md": COMMON})["index.html"]
    assert "main/tools.html" in page and "Gemini CLI" in page


def test_shared_memory_is_grouped_by_person_and_repository(repository):
    files = {}
    for person, projects in {"Ana": ("till", "shop"), "Bo": ("till",)}.items():
        listed = {"memory/MEMORY.md": SharedFile("", Layer.LONGTERM)}
        agents = {project: SharedAgent("claude-code", project, files=listed) for project in projects}
        files[f"{person.lower()}/{MANIFEST_NAME}"] = manifest_text(Manifest(1, person, agents))
        files |= {f"{person.lower()}/{project}/memory/MEMORY.md": f"- {person} {project}\n" for project in projects}
    page = repository(files)["_team/agents/index.html"]
    assert section(page, "repositories").endswith("shop Ana till Ana Bo")
    assert re.findall(r'data-group="(\w+)"', page) == ["Ana", "Ana", "Bo"]


@pytest.mark.parametrize("path", ["runbooks/deep/pier.md", "NOTES [old].md", 'say "hi"/a.md'])
def test_the_line_to_paste_has_the_file_read(site, path):
    (line,) = re.findall(r"<code>([^<]+ = [^<]+)</code>", site({path: "- Open the pier.\n"})[SKIPPED])
    memory = site({"recallboard.toml": f"[layers]\n{unescape(line)}\n"}).report.memory
    assert memory.by_path[path].layer is Layer.KNOWLEDGE and not memory.skipped


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("sessions/*.md", "it points into sessions, which is not read: transcripts"),
        ("data/**", "only files that are not Markdown"),
        ("wiki/**", "matches no file"),
        ("runbooks/*.md", "a later pattern wins"),
    ],
)
def test_a_mapping_with_no_effect_says_why(site, pattern, cause):
    settings = f'[layers]\n"{pattern}" = "state"\n"runbooks/**" = "knowledge"\n'
    built = site({"sessions/a.md": "a", "data/a.csv": "a", "runbooks/a.md": "a", "recallboard.toml": settings})
    assert cause in words(built["_team/sources/index.html"])
    assert "never entered. A line under [layers] has no effect on it." in words(built[SKIPPED])


def test_a_public_site_says_nothing_of_the_names_in_a_skipped_folder(site):
    page = site({"letters/lawyer.md": "a"})[SKIPPED]
    assert "data-names" in page and "lawyer" not in page
    assert "data-names" not in site({"recallboard.toml": "[privacy]\npublic = true\n"})[SKIPPED]
