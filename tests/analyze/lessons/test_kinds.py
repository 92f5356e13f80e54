import pytest

from support import day

LESSONS = [
    "Run migrations before the deploy, or the workers crash on the missing column.",
    "Never restart the booking service during the morning crossing.",
    "Lesson: the timetable feed uses local time.",
    "Don't trust the exit code of rsync when the disk is nearly full.",
    "Uploads failed because the proxy caps bodies at 1 MB; fixed by raising client_max_body_size.",
    "The push was rejected because the key lacks the workflow scope. Push from the laptop instead.",
    "From now on, ask Ines before changing a fare.",
    "Turns out the PDF library silently drops emoji, so use the HTML renderer for tickets.",
    "Learned the hard way that cron ignores the shell profile.",
    "Gotcha: `git stash` leaves untracked files behind.",
    "We must pin the browser version, otherwise the screenshots drift.",
    "Next time, check the quota before starting a batch.",
    "If the gateway will not start, delete the stale lock file.",
    "Large files time out over the tunnel; upload them directly instead.",
    "The date parser had a bug, fixed by passing the day first.",
    "遇到 429 错误时先等 60 秒再重试。",
    "ビルドに失敗した。古いレイヤーを削除して解決。",
    "修改 nginx 配置后，必须先运行 nginx -t 再重载，否则服务会中断。",
    "教训：推送备份前先扫描令牌。",
    "不要在高峰期重启订票服务。",
    "导出失败的原因是字体缺失，改用内置字体后解决。",
    "批量发信前需要先检查配额，否则会被限流。",
    "以后都用 rsync 同步，不要直接覆盖目录。",
    "デプロイの前に必ずマイグレーションを実行する。",
    "教訓：時刻表のフィードは現地時間を使っている。",
    "アップロードが失敗した原因はプロキシの上限で、設定を修正して解決した。",
    "本番のデータベースを直接編集してはいけない。",
    "証明書を更新するときは、先に設定を検証すること。",
]
NOT_LESSONS = [
    "Sent the March invoice run; 41 went out.",
    "The newsletter was never sent.",
    "Transcribed lesson 4 of the Norwegian course.",
    "Fixed a typo in the footer.",
    "The nightly import failed again.",
    'Ines said the new banner is "always too loud, never subtle".',
    "Checked mail: 3 new, 0 errors.",
    "Lessons: none",
    "Need to ask about the renewal date before Friday.",
    "[ ] Never mind the old export, remove it when there is time",
    "Check the inbox when Ines is back.",
    "The build failed due to a network error, will retry.",
    "Let me see if I need to resend the timetable.",
    "错误教训：无（今天没有任务）",
    "今天发送了三月的账单，共 41 份。",
    "把学习心得整理到了文档里。",
    "教训：无",
    "夜间导入又失败了。",
    "三月の請求書を送信した。",
    "夜間のインポートがまた失敗した。",
]
KEPT = {
    "fact": [
        "The staging database is PostgreSQL 16.",
        "Invoices are sent on the first Monday of each month.",
        "Ines prefers short answers.",
        "Backups: nightly, to the Bergen bucket",
        "Error reports go to the on-call channel.",
        "✅ Calendar sync",
        "Failed payments are retried three times.",
        "Moved staging to Bergen.",
        "测试环境的数据库是 PostgreSQL 16。",
        "用户喜欢简短的回答。",
        "ステージングのデータベースは PostgreSQL 16 です。",
        "請求書は毎月最初の月曜日に送っている。",
    ],
    "event": [
        "Sent the March invoice run; 41 went out.",
        "The Jenkins deploy failed today.",
        "The timetable import keeps failing.",
        "Worked on the dashboard.",
        "Met the harbour office about the summer fares.",
        "今天发送了三月的账单。",
        "Jenkins 部署又失败了。",
        "三月の請求書を送信した。",
        "Jenkins のデプロイがまた失敗した。",
    ],
    "task": [
        "[ ] Ask about the renewal date",
        "TODO: renew the domain",
        "Waiting for the harbour office to confirm the berth.",
        "待确认：域名续费日期",
        "要確認：ドメインの更新日",
    ],
    "lesson": ["Use uv instead of pip.", "Keep it simple.", "使用 uv 安装依赖。", "常に慎重に作業する。"],
}


def kinds(found):
    return [entry.assessment.kind for entry in found]


@pytest.mark.parametrize("text", LESSONS)
def test_a_lesson_is_found_among_daily_notes(entries, text):
    (entry,) = entries(f"- {text}\n", day(3))
    assert entry.assessment.kind == "lesson"
    assert entry.assessment.takeaway
    assert entry.assessment.words
    assert all(word.lower() in text.lower() for word in entry.assessment.words)


@pytest.mark.parametrize("text", NOT_LESSONS)
def test_a_report_is_no_lesson(entries, text):
    (entry,) = entries(f"- {text}\n", day(3))
    assert entry.assessment.kind != "lesson"
    assert entry.assessment.verdicts == ()


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in KEPT.items() for text in texts])
def test_kinds_in_long_term_memory(entries, kind, text):
    assert kinds(entries(f"- {text}\n")) == [kind]


@pytest.mark.parametrize("heading", ["Lessons learned", "Gotchas", "经验教训", "注意事項"])
def test_a_heading_makes_lessons_of_statements_but_not_of_reports(entries, heading):
    text = f"## {heading}\n- Fares are cached for an hour.\n- Sent the summary today.\n\n*Written by Tern*\n"
    assert [kind == "lesson" for kind in kinds(entries(text, day(3)))] == [True, False, False]


def test_a_problem_with_its_fix_is_a_lesson_and_one_without_is_not(entries):
    problem = "## Blank tickets\n- **Problem:** tickets print blank.\n"
    assert kinds(entries(problem + "- **Fix:** embed the font.\n", day(3))) == ["lesson"]
    assert "lesson" not in kinds(entries(problem + "- **Status:** open.\n", day(3)))


@pytest.mark.parametrize("heading", ["Industry news", "Paper: sleep and memory", "行业新闻", "論文メモ"])
def test_what_the_agent_read_up_on_is_no_lesson(entries, heading):
    assert "lesson" not in kinds(entries(f"## {heading}\n- Operators must cut emissions when in port.\n", day(3)))


def test_a_row_with_a_fix_is_a_lesson(entries):
    text = "| Problem | Fix |\n|---|---|\n| Blank tickets | Embed the font |\n| Slow kiosk | - |\n"
    assert [kind == "lesson" for kind in kinds(entries(text))] == [True, False]


def test_a_checklist_is_not_a_list_of_tasks(entries):
    assert kinds(entries("## Release checklist\n- [ ] Print a proof\n\n## Spring\n- [ ] Print a proof\n")) == [
        "fact",
        "task",
    ]


def test_a_feature_request_is_a_task(entries):
    text = "# Feature requests\n\n## [FEAT-20260302-001] maps\n### Context\nWe should draw the route when booking.\n"
    assert kinds(entries(text, ".learnings/FEATURE_REQUESTS.md")) == ["task"]


def test_words_in_code_do_not_count(entries):
    text = "Ran this:\n\n```sh\n# Never run as root, because it must not own the files\nmake install\n```\n"
    assert "lesson" not in kinds(entries(text, day(3)))


def test_a_lessons_file_does_not_make_a_lesson_of_its_preamble(entries):
    text = "# Lessons\n\nInsights from daily work.\n\n## Printing\n- Tickets need an embedded font.\n"
    assert [kind == "lesson" for kind in kinds(entries(text, "memory/lessons.md"))] == [False, True]


@pytest.mark.parametrize("path", ["AGENTS.md", "skills/deploy/SKILL.md"])
def test_instructions_are_not_lessons_learned(entries, path):
    (entry,) = entries(f"## Rules\n- {LESSONS[1]}\n", path)
    assert (entry.assessment.kind, entry.assessment.verdicts) == ("fact", ())


def test_an_identity_file_still_has_rules(entries):
    found = entries("- Never share a passenger list.\n- Your name is Tern.\n", "AGENTS.md")
    assert [entry.assessment.is_rule for entry in found] == [True, False]


def test_a_saved_conversation_holds_no_lessons(entries):
    text = f"# Session: 2026-03-04\n\n- **Session Key**: agent:main\n\nuser: hi\nassistant: {LESSONS[0]}\n"
    assert "lesson" not in kinds(entries(text, "memory/2026-03-04-0930.md"))


@pytest.mark.parametrize(
    ("text", "decided"),
    [
        ("- Decided to keep the old fares until June.", True),
        ("## Key decisions\n- Fares stay as they are.", True),
        ("- 决定六月之前不调整票价。", True),
        ("- 運賃は据え置くことにした。", True),
        ("- Decided not to raise the fares.", True),
        ("**Decision:**\n- Fares stay as they are.", True),
        ("- Should we raise the fares? Not decided yet.", False),
        ("- The fare is to be agreed with the harbour.", False),
        ("- Asked Ines for a decision on the fares.", False),
        ("## Pending decisions\n- The fares for the summer.", False),
        ("## Decision framework\n- Weigh cost against delay.", False),
        ("## Decisions\n| Route | Fare |\n|---|---|\n| North pier | Twelve euros |", False),
        ("- 票价还没决定。", False),
        ("- 今天的做法：快速决定（时间很紧）", False),
        ("- Printed the fares.", False),
        ("- TODO: a decision on the fares", False),
    ],
)
def test_decisions(entries, text, decided):
    assert entries(text + "\n", day(3))[0].assessment.is_decision is decided
