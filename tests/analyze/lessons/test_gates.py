import pytest

from recallboard.model.vocabulary import Gate
from support import day

GOOD = [
    "When starting a long job over SSH, use nohup, because the job dies with the connection.",
    "Use uv instead of pip.",
    "Never deploy the shop on Friday, because support is away.",
    "Run migrations before the deploy.",
    "Always pass --dry-run to rsync first.",
    "Do not edit fares.csv by hand.",
    "Always use pnpm in the booking repository.",
    "Renew the certificate before reloading nginx.",
    "Staging is in Oslo.",
    "The staging database is PostgreSQL 16.",
    "Invoices go out on the first Monday of each month.",
    "Ines prefers replies in Norwegian.",
    "The gateway listens on port 7070",
    "Tillpoint allows 60 requests a minute.",
    "Timezone: Europe/Oslo",
    "Fare tables: `data/fares.csv`",
    "Decided to use SQLite for the timetable cache.",
    "The nightly export failed because the disk was full; rotate the logs weekly.",
    "修改 nginx 配置后，必须先运行 nginx -t 再重载。",
    "备份数据库之前必须先检查磁盘空间。",
    "发票每月第一个周一寄出。",
    "测试服务器位于奥斯陆。",
    "証明書を更新するときは、必ず nginx を再起動する。",
    "本番環境ではマイグレーションを手動で実行しないこと。",
    "サーバーを止めてと言われたことは必ず記録する。",
    "請求書は毎月最初の月曜日に送っている。",
]
MAXIMS = [
    "Always be careful.",
    "Think before you act.",
    "Always test first.",
    "Always double-check.",
    "Keep it simple.",
    "Never assume anything.",
    "Be proactive and communicate clearly.",
    "Don't overthink things.",
    "一定要认真仔细。",
    "保持简洁，不要着急。",
    "必须主动沟通，提高效率。",
    "常に慎重に作業する。",
    "必ず丁寧に確認すること。",
]
COMPLAINTS = [
    "The Jenkins deploy failed today.",
    "The Jenkins deploy failed.",
    "Docker is broken again.",
    "The timetable import keeps failing, no idea why.",
    "Webpack is so slow.",
    "Redis crashed twice.",
    "The build failed with an error.",
    "Jenkins 部署又失败了。",
    "数据库连不上。",
    "Jenkins のデプロイがまた失敗した。",
]


def failed(entry):
    return {verdict.gate for verdict in entry.assessment.verdicts if verdict.outcome == "fail"}


def kept(entries, text):
    (entry,) = entries(f"## Notes (2026-03-10)\n- {text}\n")
    return entry


@pytest.mark.parametrize("text", GOOD)
def test_good_rules_and_plain_facts_pass(entries, text):
    entry = kept(entries, text)
    assert failed(entry) == set()
    assert entry.assessment.passes


@pytest.mark.parametrize("text", MAXIMS)
def test_a_maxim_has_no_boundaries_and_nothing_to_search_for(entries, text):
    assert failed(kept(entries, text)) == {"boundaries", "retrievable"}


@pytest.mark.parametrize("text", COMPLAINTS)
def test_a_complaint_is_not_reusable_and_has_no_conclusion(entries, text):
    assert failed(kept(entries, text)) >= {"reusable", "conclusion"}


@pytest.mark.parametrize("text", [MAXIMS[0], MAXIMS[-1], COMPLAINTS[0], COMPLAINTS[-3]])
def test_a_failure_shows_its_words_and_its_mend(entries, text):
    failures = [verdict for verdict in kept(entries, text).assessment.verdicts if verdict.outcome == "fail"]
    assert failures
    for verdict in failures:
        assert verdict.mend
        assert verdict.words
        assert all(word.lower() in text.lower() for word in verdict.words)


@pytest.mark.parametrize(
    "text",
    ["**Point 2: deck plan** (plans.md)", "Odds and ends", "调整座位图", "**Seats sold:** 31/50", "Seemed all right"],
)
def test_a_scrap_is_unknown(entries, text):
    assert kept(entries, text).assessment.outcome(Gate.REUSABLE) != "pass"


@pytest.mark.parametrize(
    "text",
    [
        "## Golden Nuggets Gathered\n- Always be careful.",
        "- Be thorough, since haste is costly.",
        "- Always read the .md",
        "## March 2026\n- Always be careful.",
    ],
)
def test_a_capital_an_extension_or_one_odd_word_is_no_search_term(entries, text):
    assessment = entries(text + "\n")[0].assessment
    assert "pass" not in (assessment.outcome(Gate.RETRIEVABLE), assessment.outcome(Gate.BOUNDARIES))


def test_a_named_value_is_a_fact_but_a_count_is_not(entries):
    found = entries("## Pier\n- Card reader: Tillpoint\n- Seats sold: 31\n")
    assert [entry.assessment.outcome(Gate.REUSABLE) for entry in found] == ["pass", "unknown"]


def test_a_symptom_in_a_lessons_file_has_no_conclusion(entries):
    text = "## [ERR-20260302-001] pip\n**Status**: pending\n\n### Error\npip timed out behind the proxy.\n"
    assert "conclusion" in failed(entries(text, "memory/lessons.md")[0])
    assert failed(entries(text + "\n### Fix\nSet HTTPS_PROXY.\n", "memory/lessons.md")[0]) == set()


def test_a_status_field_is_no_conclusion(entries):
    text = "## [ERR-20260302-001] pip\n**Status**: resolved\n\n### Error\npip timed out.\n"
    assert "conclusion" in failed(entries(text, "memory/lessons.md")[0])


def test_the_line_that_describes_a_file_is_not_gated_but_a_first_fact_is(entries):
    assert failed(entries("# Memory\n\nThis file keeps what matters.\n")[0]) == set()
    assert failed(entries("# Memory\n\nStaging is in Oslo.\n")[0]) == {"timely"}


def test_code_is_something_to_search_for(entries):
    assert "retrievable" not in failed(entries("Best setting:\n\n```\nworker_threads = 4\n```\n")[0])


def test_a_heading_alone_is_too_little_to_fail_an_entry(entries):
    unsure, sure = entries("## Status (2026-03-10)\n- Kiosk printer: Epson\n- Sent the invoices.\n")
    assert unsure.assessment.outcome(Gate.REUSABLE) == "unknown"
    assert sure.assessment.outcome(Gate.REUSABLE) == "fail"


def test_the_same_words_are_judged_anew_under_another_heading(entries):
    assert failed(entries("## Hosts\n- Staging is in Oslo.\n")[0]) == {"timely"}
    assert failed(entries("## Hosts (2026-03-10)\n- Staging is in Oslo.\n")[0]) == set()


def test_gates_that_do_not_apply(entries):
    fact, event = entries("- Staging is in Oslo.\n- Sent the invoices.\n")
    assert [verdict.outcome for verdict in fact.assessment.verdicts] == ["pass", "na", "na", "pass", "fail"]
    assert event.assessment.outcome(Gate.BOUNDARIES) == "na"


def test_a_heading_is_part_of_the_entry(entries):
    assert failed(entries("## Terraform (2026-03-10)\n- Always plan first.\n")[0]) == set()


def test_the_title_of_the_whole_memory_is_not(entries):
    assert "retrievable" in failed(entries("# MEMORY.md of Tern\n\n- Always be careful.\n")[0])


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("- Staging moved on 2026-03-01.", "pass"),
        ("## March 2026\n- Staging is in Oslo.", "pass"),
        ("## 2026年3月\n- 测试服务器位于奥斯陆。", "pass"),
        ("- Staging runs PostgreSQL 16.", "pass"),
        ("- The importer needs Python 3.12 or newer.", "pass"),
        ("- The kiosk runs firmware v2.", "pass"),
        ("- The fix is in 4.2.1.", "pass"),
        ("- Staging is in Oslo (updated 2026-03-02).", "pass"),
        ("## Hosts updated (2026-03-14)\n- Staging is in Oslo.", "pass"),
        ("# Memory (updated 2026-03-14)\n## Hosts\n- Staging is in Oslo.", "fail"),
        ("- Staging is in Oslo.", "fail"),
        ("- Phase 2 is the kiosk.", "fail"),
        ("- Keep 30 days of logs.", "fail"),
        ("- The gateway is at 10.0.0.12.", "fail"),
        ("- A ticket costs 12.50 euros.", "fail"),
        ("- The desk is open 24/7.", "fail"),
        ("Last updated: 2026-03-01\n\n## Hosts\n- Staging is in Oslo.", "fail"),
    ],
)
def test_timely(entries, text, outcome):
    assert entries(text + "\n")[-1].assessment.outcome(Gate.TIMELY) == outcome


def test_a_daily_note_dates_its_lessons(entries):
    assert entries(f"- {GOOD[0]}\n", day(3))[0].assessment.passes


@pytest.mark.parametrize(
    "text",
    [
        "Никогда не перезапускай сервер во время утреннего рейса.",
        "Der Server darf nicht neu gestartet werden, wenn die Fähre noch auf See ist.",
        "Nunca reinicie o servidor quando a balsa ainda não chegou ao porto.",
    ],
)
def test_a_language_without_lists_is_unknown_but_for_time(entries, text):
    assessment = kept(entries, text).assessment
    assert [verdict.outcome for verdict in assessment.verdicts] == ["unknown"] * 4 + ["pass"]
    assert assessment.passes is None


@pytest.mark.parametrize(
    "text, outcome",
    [
        ("## 码头\n- 夜班交接：值班员当面清点钥匙\n", "pass"),
        ("## 码头\n- 售票：31 张成人票\n", "unknown"),
        ("## 码头 (2026-03-02)\n- 夜班交接：值班员当面清点钥匙\n", "unknown"),
        ("## 码头\n| 名称 | 备注 |\n|---|---|\n| tidewatch | 潮汐涨落播报 |\n", "pass"),
        ("## 票务配置 (2026-03-02更新)\n- 脚本：`bin/fares.py`\n", "pass"),
    ],
)
def test_a_named_value_needs_no_capitals(entries, text, outcome):
    assert entries(text)[-1].assessment.outcome(Gate.REUSABLE).value == outcome
