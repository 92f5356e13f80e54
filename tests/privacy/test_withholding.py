from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import PurePath

import pytest

from recallboard import UsageError, build_report
from recallboard.config.settings import AuditSettings, PrivacySettings, Settings, Silence, SiteSettings
from recallboard.model.findings import Finding
from recallboard.model.vocabulary import Severity
from recallboard.privacy.withholding import withhold
from support import SOUL, commit, day, write

SKILL = "---\nname: {0}\ndescription: {1}\n{2}---\n\n# Steps\n\n{3}\n"
CONVERSATION = "# Session: 2026-03-04 09:30:00 UTC\n\n- **Session Key**: agent:main:main\n\n## Conversation Summary\n\n"


def strings(value):
    """Every string that can be reached from a value, whatever its fields are called."""
    if isinstance(value, str | PurePath):
        yield str(value)
    elif is_dataclass(value):
        for field in fields(value):
            yield from strings(getattr(value, field.name))
    elif isinstance(value, Mapping):
        yield from strings(list(value.items()))
    elif isinstance(value, tuple | list | set | frozenset):
        for item in value:
            yield from strings(item)


def holding(report, word="zq"):
    """In these workspaces every private word starts with zq."""
    folder = str(report.memory.agents[0].folder)
    return [text for text in strings(report) if word in text.replace(folder, "").lower()]


def rich(n):
    """A body with words in every place that the parser takes them from."""
    hidden = "".join(chr(0xE0000 + ord(character)) for character in "zqhidden")
    return (
        f"# Zqtitle{n}\n\n## Zqheading #zqtag [PROJECT:zqproject]\n\n"
        f"- **Lesson:** never run zqtool on zqhost before a backup, because zqdata is lost (2026-03-0{n}).\n"
        f"- See [zqlabel](zqgone.md), [[zqwiki]] and `zqdir/zqfile.md`. <!-- zqcomment -->{hidden}\n"
        "- The zqfreeze is in force until 2026-02-15.\n\n| Zqcolumn | b |\n|---|---|\n| zqcell | 2 |\n"
    )


@pytest.mark.parametrize(
    "files",
    [
        {"USER.md": rich(1)},
        {"CLAUDE.local.md": rich(1), "CLAUDE.md": "Run the tests.\n"},
        {"memory/owner.md": "---\nname: zqname\nmetadata:\n  type: user\nzqkey: [zqvalue]\n---\n" + rich(1)},
        {"memory/zqclinic.md": "---\nprivate: true\ntags: [zqtag]\n---\n" + rich(1)},
        {"memory/2026-03-04-0930.md": CONVERSATION + "user: zqcat is ill\nassistant: Zqsorry.\n"},
        {"MEMORY.md": f"<private>\n{rich(1)}</private>\n\n- The pier opens at six.\n"},
        {"MEMORY.md": "- The pier opens at six.\n\n<private>\n\n" + rich(1)},
        {"MEMORY.md": "# <private>Zqtitle</private>\n\nAsk <private>zqlead #zqtag</private> for:\n- ropes\n- flags\n"},
        {"memory/piers.md": "---\ntitle: <private>zqtitle</private>\ntags: [<private>zqtag</private>]\n---\nOpen.\n"},
        {day(n): f"<private>\n\n{rich(n)}\n</private>\n" for n in (2, 4, 9)},
        {"skills/pay/SKILL.md": SKILL.format("pay", "Use for <private>zqbank</private> runs.", "", "Log in.")},
        {
            "skills/zqpay/SKILL.md": SKILL.format("zqpay", "Use for zqbank.", "private: true\n", rich(1)),
            "skills/zqpay/references/zqcodes.md": rich(2),
        },
        {
            "USER.md": "- Never use pnpm in the shop repository, zqreason.\n",
            "AGENTS.md": "- Always use pnpm in the shop repository.\n",
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_no_private_word_is_left_in_any_record(analyse, root, files):
    commit(root, "2026-03-03", SOUL)
    commit(root, "2026-03-10", files)
    run = analyse()
    assert holding(run.report)
    assert holding(run.published) == []
    assert len(run.published.findings) == len(run.report.findings)
    assert {finding.path for finding in run.published.findings} <= {*run.published.memory.by_path, "MEMORY.md"}


def test_a_passage_leaves_its_line_and_the_lines_below_in_place(analyse):
    text = "- Booked <private>zqa</private> the room.\n- Ask <private>zqb\n  zqc\n</private> later.\n"
    text += "- See [it](../SOUL.md).\n"
    document = analyse({**SOUL, day(3): text}).published.memory.by_path[day(3)]
    assert document.lines == [
        "- Booked ‹private› the room.",
        "- Ask ‹private›",
        "",
        "‹private› later.",
        *text.split("\n")[4:],
    ]
    assert [link.line for link in document.links] == [5]


@pytest.mark.parametrize("others", [0, 12])
def test_a_private_file_is_renamed_wherever_it_is_named(analyse, others):
    line = "- Invoices go out on the first Monday of each month.\n"
    run = analyse(
        {
            **SOUL,
            **{f"memory/zq{n}.md": f"---\nprivate: true\n---\n{n}\n" for n in range(others)},
            "memory/zqclinic.md": "---\nprivate: yes\n---\n" + line,
            "MEMORY.md": line + "- [Visits](memory/zqclinic.md), `zqclinic.md`, [[zqclinic|visits]]\n",
        }
    )
    hidden = {document.path for document in run.published.memory.documents if document.url is None}
    assert hidden == {f"private-main-{n + 1}.md" for n in range(others + 1)}
    assert holding(run.published) == []


def test_untouched_documents_are_the_same_objects(analyse):
    run = analyse(
        {**SOUL, "USER.md": "- zqtown\n", "memory/a.md": "---\nprivate: true\n---\nzq\n", day(3): "- Moored.\n"}
    )
    for path in ("SOUL.md", day(3)):
        assert run.published.memory.by_path[path] is run.report.memory.by_path[path]


def test_a_field_added_later_is_withheld(analyse):
    @dataclass(frozen=True, slots=True)
    class LaterFinding(Finding):
        extra: object = None

    report = analyse({**SOUL, "USER.md": "- Lives in Zqtown\n"}).report
    later = LaterFinding(
        "stale", Severity.NOTE, "USER.md", 1, 1, "main", "About `Zqtown`.", "", "f", extra={"zqa": ["zqb"]}
    )
    public = replace(later, path="SOUL.md", message="", extra={"kept": ["too"]})
    published = withhold(replace(report, findings=(later, public)), Settings())
    assert holding(published) == []
    assert published.findings[1] is public


@pytest.mark.parametrize(
    ("settings", "withheld"),
    [
        ("", {"USER.md"}),
        ('withhold = ["daily", "memory/Pay*"]', {"USER.md", day(3), "memory/payroll.md"}),
        ('publish = ["USER.md", "memory/**"]', set()),
        ('publish = ["identity"]\nwithhold = ["user.md"]', {"USER.md"}),
    ],
)
def test_settings_withhold_and_publish_by_layer_or_glob(analyse, settings, withheld):
    files = {"USER.md": "- Ana\n", day(3): "- Moored.\n", "memory/payroll.md": "Monthly.\n"}
    files |= {"memory/a.md": "---\nprivate: true\n---\nzq\n", "recallboard.toml": f"[privacy]\n{settings}\n"}
    report = analyse({**SOUL, **files}).published
    assert {one.path for one in report.memory.documents if one.url is None} == withheld | {"private-main-1.md"}
    assert len(report.safeguards_off) == ("USER.md" not in withheld)


def test_every_lifted_safeguard_is_named(analyse):
    audit = AuditSettings(ignore=("secret",), silence=(Silence("hidden-text"),))
    sentences = withhold(analyse(SOUL).report, Settings(audit=audit, site=SiteSettings(index=True))).safeguards_off
    assert [sentence.split("`")[1] for sentence in sentences] == ["audit.ignore", "audit.silence", "site.index"]


@pytest.mark.parametrize("public", [False, True])
def test_deleted_text_is_only_counted_in_public(analyse, root, public):
    kept = "- The pier opens at six.\n"
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": kept + "- The zqwinch needs oil.\n"})
    commit(root, "2026-03-11", {"MEMORY.md": kept})
    published = withhold(analyse().report, Settings(privacy=PrivacySettings(public=public)))
    changes = [change for digest in published.digests if digest.agent is None for change in digest.changes or ()]
    assert "removed" in {change.kind for change in changes}
    assert bool(holding(published)) is not public


def test_text_that_became_private_leaves_the_history_too(analyse, root):
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": "- The door word is zqopen.\n- The pier opens at six.\n"})
    commit(root, "2026-03-11", {"MEMORY.md": "- The pier opens at six.\n\n<private>Say zqopen.</private>\n"})
    assert holding(analyse().published) == []


def test_a_conversation_can_be_published_but_not_a_passage_in_it(analyse):
    path, turns = "memory/2026-03-04-0930.md", "user: the cat is <private>zqill</private>\nassistant: Noted.\n"
    report = analyse(
        {**SOUL, path: CONVERSATION + turns, "recallboard.toml": '[privacy]\npublish = ["daily"]'}
    ).published
    assert "user: the cat is ‹private›\nassistant: Noted." in report.memory.by_path[path].text
    assert holding(report) == []
    assert path in report.safeguards_off[0]


def test_a_conversation_inside_a_note_is_withheld_whole(analyse):
    work = "".join(f"- Checked the mooring lines on pier {n} and logged their wear.\n" for n in range(12))
    turns = "user: zqcat <private>zqill</private>\nassistant: Zqsorry.\nuser: zqthanks\nassistant: Zqbye.\n"
    report = analyse({**SOUL, day(4): f"## Rounds\n{work}\n## Chat\n\n{turns}"}).published
    assert "pier 11" in report.memory.by_path[day(4)].text
    assert holding(report) == []


def test_no_piece_of_a_private_files_name_is_drawn_from_a_mention(analyse):
    memory = "## Lessons\n- Never discuss [[zqlayoff-zqplan]] at the pier, because of memory/zqlayoff-zqplan.md.\n"
    files = {"memory/zqlayoff-zqplan.md": "---\nPrivate: True\n---\nZqbody.\n", "MEMORY.md": memory, day(3): memory}
    assert holding(analyse({**SOUL, **files}).published) == []


def test_text_that_moved_to_a_private_place_is_not_shown_as_removed(root, analyse):
    commit(root, "2026-03-02", {**SOUL, "MEMORY.md": "- The pier opens at six.\n- Mara has zqillness.\n"})
    commit(
        root,
        "2026-03-11",
        {"MEMORY.md": "- The pier opens at six.\n", "USER.md": "* Mara still has zqillness (2026-03-10)\n"},
    )
    published = analyse().published
    assert any(change.kind == "removed" for digest in published.digests for change in digest.changes or ())
    assert holding(published) == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_further_path_publishes_nothing_that_was_withheld(tmp_path, order):
    own = {"recallboard.toml": '[privacy]\nwithhold = ["memory/clients/**"]\n', "memory/clients/a.md": "- Zqclient\n"}
    paths = [write(tmp_path / "south", {**SOUL, **own}), write(tmp_path / "north", SOUL)][::order]
    (document,) = (one for one in build_report(*paths)["documents"] if "clients" in one["path"])
    assert document["url"] is None


def test_a_misspelt_layer_to_withhold_is_an_error(root):
    with pytest.raises(UsageError, match="did you mean 'daily'"):
        build_report(write(root, {**SOUL, "recallboard.toml": '[privacy]\nwithhold = ["dialy"]\n'}))


def test_a_file_that_was_made_private_and_then_deleted_stays_withheld(root, analyse):
    commit(root, "2026-03-03", {**SOUL, "MEMORY.md": "- Open at six.\n", "observations.md": "- Zqsalary is high.\n"})
    commit(root, "2026-03-17", {"observations.md": "---\nprivate: true\n---\n- Zqsalary is high.\n"})
    commit(root, "2026-03-18", {"observations.md": None})
    assert holding(analyse().published) == []
