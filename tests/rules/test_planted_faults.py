"""Faults of each kind in three languages, and the near misses that must stay quiet."""

import pytest

from support import SOUL, fake


@pytest.fixture
def fires(analyse):
    def run(rule, text, path="MEMORY.md"):
        return any(finding.rule == rule for finding in analyse(SOUL | {path: f"{text}\n"}).report.findings)

    return run


def cases(faults, near_misses):
    return pytest.mark.parametrize(
        ("text", "expected"), [(text, True) for text in faults] + [(text, False) for text in near_misses]
    )


@cases(
    [
        "- The cabin discount runs through March 1, 2026.",
        "- The radio licence expires on 2026-02-01.",
        "- Parking pass valid until: 28 Feb 2026",
        "- Do not sell deck tickets until Friday, 2026-03-06.",
        "- Maren is on holiday from 2026-02-02 to 2026-02-13.",
        "## Notice (2026-02-01)\n- The kiosk is shut until Feb 20.",
        "## 2026-02-01\n- For the next two weeks, route calls to the pier office.",
        "- 2026-03-02: The lounge is closed this week.",
        "- The winter fare is valid through the end of February 2026.",
        "- Sailings are halted until 2026-03-01 while the ramp is replaced.",
        "- Do not delete the gate logs until 2026-02-01.",
        "- Do not announce the fares before 2026-02-10.",
        "- Hiring is frozen until the end of Q4 2025.",
        "- Maren is away Feb 2-13, 2026.",
        "- Use the spare radio (remove after 2026-02-01).",
        "| Permit | Valid until |\n|---|---|\n| Radio | 2026-02-01 |",
        "## Log rotation\n- Rotation is off until 2026-02-01.",
        "- 闸机日志临时关闭，到 2026-02-01 为止。",
        "- 试航期到 2026-02-15 结束。",
        "- 2026-02-20 之前使用备用电台。",
        "- 休航期 2026年2月15日至2026年2月23日，期间不售票。",
        "- 优惠码有效期至2026年2月28日。",
        "- 2026-03-01 之前禁止修改票价。",
        "- 二号码头暂停使用，直到 2026-03-10。",
        "- 无线电执照 2026年1月31日到期。",
        "- 第二桟橋は2026年2月28日まで閉鎖。",
        "- 割引コードの有効期限：2026/3/1",
        "## 2026-03-02\n- 今週だけ売店を閉める。",
    ],
    [
        "- Pier 2 was closed until 2026-02-28.",
        "- We used pier 2 until 2026-02-28, then moved to pier 3.",
        "- The new ferry entered service on 2026-01-10.",
        "- Pier 2 is closed until 2026-02-28, extended until 2026-04-30.",
        "- Pier 2 is closed until 2026-02-28, extended to 2026-04-30.",
        "- Pier 2 was closed until 2026-02-28 while the ramp was replaced.",
        "- Do not trust bookings made before 2026-02-10.",
        "- Hiring is frozen until the end of Q1 2026.",
        "- Maren is away Mar 2-25, 2026.",
        "| Permit | Issued | Valid until |\n|---|---|---|\n| Radio | 2026-02-01 | 2027-02-01 |",
        "- The radio licence expires on 2027-02-01.",
        "## History\n- Pier 2 is closed until 2026-02-28.",
        "- [ ] Renew the licence, which expires 2026-03-01",
        "- ~~Pier 2 is closed until 2026-02-28.~~ Open again.",
        "- The export has data through 2026-02-28.",
        "- Wait until the ramp is down (2026-02-01).",
        "- Use `--until 2026-02-01` to limit the report.",
        "- 截至2026-02-28，共有三艘船。",
        "- 2026年2月28日まで閉鎖していた。",
        "- 2026年2月28日までに申請を出す。",
    ],
)
def test_expired(fires, text, expected):
    assert fires("expired", text) is expected


@cases(
    [
        "- The night ferry leaves from pier 4.\n- Fares are in euros.\n- The night ferry leaves from pier 4.",
        "- Maren prefers short replies in German.\n- Maren likes brief answers, in German.",
        "- Clear the price cache after changing fares.\n- After fares are edited, always flush the price cache.",
        "- Never restart gate readers during boarding.\n- Do not reboot the gate readers during boarding (2026-03-01).",
        "## Money\n- Crew wages are sent on the last Friday of the month.\n"
        "## Crew\n- Crew wages go out on the last Friday of each month.",
        "- Run the seat import before opening sales, or the map crashes.\n"
        "- Before opening sales you must run the seat import, otherwise the map will crash.",
        "- 修改票价后必须清空价格缓存。\n- 票价更改之后，一定要把价格缓存清空。",
        "- Maren prefers short replies without emoji.\n- Maren likes brief answers with no emoji.",
        "- Test the life rafts every 90 days.\n- Life rafts should be tested every ninety days.",
        "- 船长喜欢简洁的回复。\n- 船长偏好简短回答。",
        "- 運賃を変更したら価格キャッシュを削除する。\n- 運賃を修正したら、必ず価格キャッシュを消去すること。",
        "- 請求書は毎月第一月曜日に送付する。\n- 毎月第一月曜に請求書を送る。",
    ],
    [
        "- The night ferry to Kiel leaves from pier 4.\n- The night ferry to Kiel leaves from pier 5.",
        "- The night ferry to Kiel takes cars and bikes.\n- The night ferry to Oslo takes cars and bikes.",
        "- Staging keeps nightly booking dumps in the cold bucket.\n"
        "- Production keeps nightly booking dumps in the cold bucket.",
        "- Restart the gate readers during boarding.\n- Never restart the gate readers during boarding.",
        "## Kiosk project\n- Tag each release with the build date.\n"
        "## Ticket project\n- Tag each release with the build date.",
        "## Aurora\n- Status: in dry dock\n## Boreas\n- Status: in dry dock",
        "- Copy the timetable from the office share to the kiosk.\n"
        "- Copy the timetable from the kiosk to the office share.",
        "| From | To | Result |\n|---|---|---|\n| kiosk | office | sent fine |\n| office | kiosk | sent fine |",
        "## Ramp\n- Source: winter repair report\n## Gates\n- Source: winter repair report",
        "- Export to `out/fares_north_all.csv`\n- Export to `out/fares_north_all_draft.csv`",
        f"- The ticket gateway token is ghp_{fake(1, 36)}\n- The ticket gateway token is ghp_{fake(2, 36)}",
        "- 一号码头每天早上检查缆绳和护栏。\n- 二号码头每天早上检查缆绳和护栏。",
        "- 本番の予約データは毎晩バックアップする。\n- 開発の予約データは毎晩バックアップする。",
    ],
)
def test_duplicate(fires, text, expected):
    assert fires("duplicate", text) is expected


@cases(
    [
        "- Always squash commits in the kiosk repo.\n- Do not squash commits in the kiosk repository.",
        "- Deploy on Fridays.\n- Never deploy on Friday, because the office is empty.",
        "- Never email passengers at night.\n- Always email passengers about delays at night.",
        "- Use tabs in the kiosk code.\n- Use spaces in the kiosk code.",
        "- Prefer trains over buses.\n- Prefer buses over trains.",
        "- Keep booking backups for 30 days.\n- Booking backups are kept for 90 days.",
        "## Setup (2026-01-05)\n- The kiosk runs Debian 11.\n## Update (2026-03-01)\n- The kiosk runs Debian 12.",
        "- The crew meeting is on Tuesday.\n- The crew meeting is on Thursday.",
        "- The ticket server is in Kiel.\n- The ticket server is in Malmo.",
        "- Office timezone: Europe/Berlin\n- Fares are in euros.\n- Office timezone: Asia/Tokyo",
        "- The default branch is main.\n- The default branch is develop.",
        "- Boarding is at 09:30.\n- Boarding starts at 10:00.",
        "- The kiosk database is SQLite 2.\n- The kiosk runs SQLite 3.",
        "- Fare imports run at 02:00.\n- Fare imports run at 04:30.",
        "- Always ask before cancelling sailings.\n- Cancel sailings without asking.",
        "- Never cancel sailings without asking.\n- Cancel sailings without asking.",
        "- 默认模型：alpha-4\n- 默认模型：beta-large",
        "- 售票仓库必须使用 yarn。\n- 售票仓库不要使用 yarn。",
        "- 订票接口的端口是 8080。\n- 订票接口端口为 9090。",
        "- 船员例会在每周二。\n- 船员例会在每周四。",
        "- 券売リポジトリでは必ず yarn を使う。\n- 券売リポジトリでは yarn を使わない。",
        "- 予約APIのポートは8080です。\n- 予約APIのポートは9090。",
    ],
    [
        "## Kiosk\n- Always squash commits.\n## Ticketing\n- Never squash commits.",
        "## Aurora\n- The top speed is 18 knots.\n## Boreas\n- The top speed is 22 knots.",
        "- Always squash commits.\n## Legacy repository\n- Never squash commits.",
        "- Never sail before the weather check.\n- Always sail after the weather check.",
        "- Never merge without a review.\n- Always merge with a review.",
        "- Always ask before cancelling sailings.\n- Never cancel sailings without asking.",
        "- Never refund deck tickets.\n- Refund deck tickets if the sailing is cancelled.",
        "- The kiosk was on Debian 11.\n- The kiosk is on Debian 12.",
        "- The kiosk runs Debian 12.\n- The kiosk runs Debian 12.4.",
        "- Pier 1 is for freight.\n- Pier 2 is for freight.",
        "- Maren is a captain.\n- Maren is a diver.",
        "- Never share passenger lists.\n## Don't\n- Share passenger lists",
        "- 测试环境端口是 8080。\n- 生产环境端口是 9090。",
        "- Office timezone: Berlin (CET)\n- Fares are in euros.\n- Office timezone: Berlin (UTC+1)",
        "## 2026-03-01\n- Seats sold: 140\n## 2026-03-02\n- Seats sold: 90",
        "- Fix ticket BUG-2\n- Fix ticket BUG-3",
        "<!-- status: superseded -->\n- Always email receipts.\n\n<!-- status: active -->\n- Never email receipts.",
        "- 本番では yarn を使わない。\n- 開発では yarn を使う。",
    ],
)
def test_conflict(fires, text, expected):
    assert fires("conflict", text) is expected


@cases(
    [
        "## In Progress\n- ✅ Summer timetable\n- Winter fares",
        "## In Progress\n- ~~Summer timetable~~\n- Winter fares",
        "## In Progress\n- Summer timetable — done (2026-03-18)",
        "## Pending Confirmation\n- DONE: ask the harbour master",
        "## In Progress\n- Fare import completed on 2026-03-18",
        "## Completed\n- Summer timetable",
        "## Tasks\n| Task | Status |\n|---|---|\n| Timetable | Done |\n| Fares | Open |",
        "## In Progress\n### Timetable\nStatus: complete",
        "## 进行中\n- 夏季时刻表（已完成）\n- 冬季票价",
        "## 已完成\n- 夏季时刻表",
        "## 進行中\n- 夏の時刻表：完了\n- 冬の運賃",
        "## 作業中\n- 【対応済み】夏の時刻表",
    ],
    [
        "## In Progress\n- Get the summer timetable done",
        "## In Progress\n- Timetable: draft done, waiting for the printer",
        "## In Progress\n- [x] Timetable\n  - [ ] Proofread it",
        "## In Progress\n- Get the fare import finished",
        "## In Progress\n- Fare import to be completed on 2026-03-25",
        "## In Progress\n- Complete the fare import",
        "## Recent Decisions\n- ✅ Sell deck tickets online",
        "## Active work\n- Kiosk address: kiosk.example ✅",
        "## Services\n- ✅ Gate readers",
        "## 进行中\n- 夏季时刻表未完成",
        "## 进行中\n- 周五前完成",
        "## 進行中\n- 夏の時刻表は未完了",
    ],
)
def test_done_in_state(fires, text, expected):
    assert fires("done-in-state", text, "CONTEXT.md") is expected


@cases(
    [
        "## The fare mix-up\nYesterday I loaded the winter fares and went to lunch. Then the kiosk "
        "sold forty tickets at "
        "the wrong price, and we spent the afternoon on refunds.",
        "- I opened the import, saw that it looked fine and started it. Later the purser called, "
        "because the kiosk showed "
        "old prices. We searched the logs for an hour and finally found that the cache had kept "
        "them. I was sure that it "
        "had expired. Always clear the price cache after an import.",
        "- Yesterday I cancelled the wrong sailing and Maren had to rebook everyone by hand.",
        "## Friday\n- I loaded the fares at five.\n- Then the kiosk froze and I went home.\n"
        "- On Monday we found that nobody had bought a ticket.",
        "- 昨天我导入了冬季票价，然后去处理时刻表。后来乘客打来电话，我们才发现页面还是旧价格，"
        "结果花了一个小时查日志。",
        "- 昨日、冬の運賃を取り込んだ。その後、乗客から電話があった。ログを一時間調べたところ、古い価格が残っていた。",
    ],
    [
        "- Clear the price cache after an import, because it kept old prices and we refunded forty tickets.",
        "## Fare import\n- **Problem:** I loaded the fares, and later we found that the kiosk showed old prices.\n"
        "- **Cause:** The cache had kept them, as it turned out.\n- **Fix:** Cleared it.",
        "- 导入票价后必须清空价格缓存，否则页面会继续显示旧价格，乘客会按错误的价格购票。",
        "- 運賃を取り込んだら必ず価格キャッシュを削除すること。古い価格が表示されるため。",
    ],
)
def test_story_not_rule(fires, text, expected):
    assert fires("story-not-rule", text, "memory/mistakes.md") is expected


@cases(
    [
        "# User\n\n- Name: [Your name]\n- Role: [Your role]",
        "# User\n\nName: {{user_name}}\nCity: {{city}}",
        "# User\n\n- **Name:** TBD\n- **Time zone:** TBD\n- **Language:** German",
        "# User\n\n## Goals\n_(Describe what they want.)_",
        "# User\n\nName: ___\nRole:",
        "# User\n\n## Name\n\n## Goals",
        "You work for [COMPANY NAME].",
        "| Field | Value |\n|---|---|\n| Name | |\n| Role | |",
        "# 用户\n\n- **姓名：**\n- **时区：**（请填写）",
        "# ユーザー\n\n- **名前:** （ここに記入）\n- **所在地:** 未記入",
    ],
    [
        "# User\n\n- **Name:** Maren\n- **Likes:**\n  - Short replies\n- **Dislikes:**\n  - Calls",
        "# User\n\n**Likes:**\n- Tea: green\n\n**Dislikes:**\n\nLong calls.",
        "# User\n\nMaren signs her mail like this:\n\n```\nName: [Your name]\nRole: [Your role]\n```",
        "# Left empty on purpose\n# Ask the purser instead",
        "# 用户\n\n- **姓名：** 小林\n- **时区：** 上海\n- **备注：**",
    ],
)
def test_unfilled_template(fires, text, expected):
    assert fires("unfilled-template", text, "USER.md") is expected


@cases(
    [
        f"## Promoted From Short-Term Memory (2026-03-04)\n"
        f"- {scrap} [score=0.8 recalls=0 avg=0.6 source=memory/a.md:7-7]"
        for scrap in (
            "user: thanks, that is all",
            "Checked the inbox, nothing new",
            "已发送今天的日报",
            "日報を送信した",
        )
    ],
    ["## Heartbeats\n- Reply HEARTBEAT_OK when nothing needs attention."],
)
def test_junk_promoted(fires, text, expected):
    assert fires("junk-promoted", text) is expected
