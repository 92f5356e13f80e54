import pytest

from recallboard.formats.report_json import report_json
from recallboard.privacy.marks import mark_line
from recallboard.privacy.redaction import without_passages
from support import SOUL, git, write

FILLER = "# Pier\n\n- One.\n- Two.\n- Three.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "---\nprivate:true\n---\n",
        "---\ntitle: B\nprivate：true\n---\n",
        "---\nprivate:\xa0true\n---\n",
        "---\ntitle:E\nprivate: true\n---\n",
        "---\nprivate: ture\n---\n",
        "---\nis_private: yes\n---\n",
        "---\npublish: false\n---\n",
        "---\nvisibility: private\n---\n",
        "---\ntags: [diary, private]\n---\n",
        "---\ntags:\n  - diary\n  - private\n---\n",
        "---\n私密: 是\n---\n",
        '+++\ntitle = "B"\nprivate = true\n+++\n',
        "—\nprivate: true\n—\n",
        "# D\n---\nprivate: true\n---\n",
        "private:: true\n",
        "**Private:** yes\n",
        "# Diary\n\n> CONFIDENTIAL - do not share\n",
        "#diary #private\n",
        "<!-- private -->\n",
        f"{FILLER}---\nprivate: true\n---\n",
        f"{FILLER}- Saw the doctor\n  private:: true\n",
        f"{FILLER}[private]Saw the doctor.[/private]\n",
        f"{FILLER}<privte>Saw the doctor.</private>\n",
    ],
)
def test_a_slip_withholds_the_file_and_says_how_to_write_the_mark(analyse, text):
    run = analyse({**SOUL, "memory/zqname.md": f"{text}\n- zqsecret\n"})
    published = report_json(run.published)
    assert "zqsecret" not in published
    assert "zqname" not in published
    (finding,) = (one for one in run.published.findings if one.rule == "front-matter")
    assert "`private: true`" in finding.fix


@pytest.mark.parametrize(
    "text",
    [
        "---\nprivate: false\npublic: true\ntags: [private-beta]\n---\n",
        "---\ndescription: Sets up a private registry\n---\n",
        'Set `"private": true` in package.json.\n',
        "```yaml\nprivate: true\n```\n",
        "# Private ferries\n\n- Visibility: private\n",
        "Private: the harbour master decides who moors here.\n",
        f"{FILLER}- private: true\n\n## Private moorings\n",
        f"{FILLER}- Posted in #private\n- ferry/site (private)\n- Use #private fields.\n",
        f"{FILLER}<private>\n\n## Private\n\n- Saw the doctor #private\n</private>\n",
        "# Links\n\nPrivate, fast links to the pier. The repository is private.\n",
        "# Checks\n---\nBrowser: any\n- Private/incognito window\n---\n",
        "---\nprivate: false\n---\n",
        "---\nenv:\n  - name: PIER_KEY\n    secret: true\n---\n",
        "# ‹private›\n\n‹private›\n",
        "- Public rule.\n\n<private>\n- Secret.\n</private>\n",
        "<private>\n</private>\n- Public rule.\n",
        "- <private>Confidential</private>\n",
        "Wrap it in `<private>` and `</private>`.\n",
    ],
)
def test_talk_of_privacy_is_no_mark(text):
    assert mark_line(text) is None


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"---\n{field}\n---\n"
            for field in (
                *("private", "privte: true", "private true", "private: only me", "private: ✅", "do_not_publish: true"),
                *("metadata: {private: true}", "secret: true", "published: false", "scope: private", "privé: oui"),
                *("tags: work private", "tags: [private/health]", "title: Clinic (private)"),
            )
        ),
        "```\n---\nprivate: true\n---\n```\n",
        "`private: true`\n",
        *(f"# {title}\n" for title in ("Clinic (private)", "[Private] Clinic", "Private notes", "日记（私密）")),
        *(
            f"# Clinic\n\n{line}\n"
            for line in (
                *("> ⚠️ This file is private. Do not share.", "_Keep this private._", "STRICTLY CONFIDENTIAL"),
                *("Confidential - Ana only", "> [!warning] Private", "- [x] private"),
                "Date: 1\nOwner: Ana\nTopic: b\nClassification: Confidential",
            )
        ),
        *(
            f"{FILLER}{line}\n"
            for line in (
                *("## Private", "- Saw the doctor #private", "- [private] Saw the doctor", "- PRIVATE: saw the doctor"),
                *("- Saw him <!-- private -->", "<!-- private: he is ill -->", "> [!private]", ":::private"),
                *("<secret>He is ill.</secret>", "\\<private\\>He is ill.\\</private\\>", "[private:: true]"),
            )
        ),
    ],
)
def test_a_label_that_says_private_and_nothing_else_is_a_mark(text):
    assert mark_line(f"{text}\n- Ana.\n")


def test_a_proper_mark_raises_no_finding(analyse):
    run = analyse({**SOUL, "memory/a.md": "---\nprivate: true\n---\n- zqsecret\n"})
    assert "front-matter" not in {one.rule for one in run.report.findings}


def test_copies_of_the_user_file_are_withheld(analyse):
    copies = [
        "USER (1)",
        "USER.laptop",
        "Copy of USER",
        "user_2026-03-01",
        "USER - 副本",
        "USER-v2",
        "system/human/bio",
    ]
    others = ["user-onboarding", "USER_GUIDE", "users", "system/humanize"]
    files = {f"memory/{name}.md": f"- Note {number}.\n" for number, name in enumerate(copies + others)}
    run = analyse({**SOUL, **files, "memory/ana.md": "# USER.md - About Your Human\n\n- Ana.\n"})
    withheld = {one.path for one in run.memory.documents if one.withheld}
    assert withheld == {f"memory/{name}.md" for name in (*copies, "ana")}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Met him. %%He may sell.%% Rent stays.", "Met him. ‹private› Rent stays."),
        ("A\n%%\n```\nb\n```\n%%\nC", "A\n‹private›\n‹private›\n‹private›\n‹private›\n‹private›\nC"),
        ("A %% never closed\nB", "A ‹private›\n‹private›"),
        ("```mermaid\n%% one\n%% two\n```", None),
        ("Run `%%time`, then `%%bash`.", None),
        ("It prints 30%% rye and %d%% wheat.", None),
    ],
)
def test_obsidian_comments_are_private_passages(text, shown):
    assert without_passages(text) == (shown or text)


def test_a_skipped_file_that_is_marked_private_is_not_named(analyse):
    marked = "---\nprivate: true\n---\n- Seen.\n"
    run = analyse(
        {**SOUL, "zqclinic.md": marked, "zqlawyer.md": f"private:: true\n\0{marked}", "minutes.md": "- Met.\n"}
    )
    names = sorted(row.path for row in run.published.memory.skipped)
    assert names == ["minutes.md", "private-skipped-1.md", "private-skipped-2.md"]


@pytest.mark.parametrize(
    ("only", "published"),
    [('["longterm", "memory/piers.md", "USER.md"]', {"MEMORY.md", "memory/piers.md"}), ("[]", set())],
)
def test_an_allow_list_publishes_only_what_it_names(analyse, only, published):
    names = ("MEMORY.md", "USER.md", "memory/piers.md", "memory/clients.md")
    run = analyse(
        {**SOUL, **{name: f"- {name}\n" for name in names}, "recallboard.toml": f"[privacy]\nonly = {only}\n"}
    )
    assert {one.path for one in run.published.memory.documents if one.url} == published


@pytest.mark.parametrize("own_settings", [{}, {"agents/a/recallboard.toml": "[audit]\nstale_days = 9\n"}])
def test_the_settings_at_the_top_of_the_repository_withhold_from_there(root, cli, own_settings):
    top = '[privacy]\npublic = true\nwithhold = ["team/agents/a/memory/clients.md"]\n'
    git(write(root.parent, {"recallboard.toml": top.replace("team", root.name)}), "init", "-q")
    files = {"agents/a/MEMORY.md": "- Ask bo@ferry.example.\n", "agents/a/memory/clients.md": "- zqclient\n"}
    write(root, files | own_settings)
    result = cli("check", "agents/a", "--format", "json")
    assert "zqclient" not in result.stdout
    assert "bo@ferry" not in result.stdout
    assert "../recallboard.toml" in result.stderr


def test_a_public_build_points_at_personal_passages_on_the_terminal_only(root, cli):
    notes = "- The health check passes.\n- Ana was diagnosed with asthma.\n"
    notes += "- <private>My salary rose.</private>\n- The loan API is slow.\n"
    write(root, {**SOUL, "MEMORY.md": notes})
    output = cli("build", "--public", "-o", "../site").stdout
    assert "1 passage may be personal" in output
    assert "  MEMORY.md:2  health\n" in output
    assert "asthma" not in output
    assert not any(b"may be personal" in file.read_bytes() for file in (root.parent / "site").rglob("*.*"))
    assert "may be personal" not in cli("build", "-o", "../site").stdout
