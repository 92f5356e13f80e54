import pytest

from support import SOUL, day

DREAM = "<!-- openclaw:dreaming:rem:start -->\n- Theme: tides keep surfacing\n<!-- openclaw:dreaming:rem:end -->\n"


@pytest.mark.parametrize(
    ("text", "origin"),
    [
        ("- Painted the north pier.\n", "authored"),
        ("## Heartbeat stopped firing\n- The timer had been disabled.\n", "authored"),
        ("## Heartbeat 09:30\n- Lesson: check the tide table before the mail.\n", "authored"),
        ("- User: Ines asked for a refund.\n", "authored"),
        ("Format:\n\n```\nuser: hi\nassistant: hello\n```\n", "authored"),
        ("- 每天根据班次自动生成时刻表\n", "authored"),
        ("", "skeleton"),
        ("# 2026-03-03\n## Summary\n\n## Decisions\n-\n", "skeleton"),
        ("## Summary\n_(none)_\n\n## Tasks\n- [ ]\n- **Mood:**\n\nNothing to report today.\n", "skeleton"),
        ("## 今日总结\n- 暂无\n\n## 待办\n（待补充）\n", "skeleton"),
        ("## 09:30 Heartbeat check (UTC)\n- Mail: 3 new\n- Disk fine\n", "heartbeat"),
        ("## 心跳检查 10:00\n- 邮件 3 封\n", "heartbeat"),
        ("- Looked at the mail. HEARTBEAT_OK\n", "heartbeat"),
        (f"## REM Sleep\n{DREAM}", "dreaming"),
        ("# Session: 2026-03-03\n\n- **Session Key**: agent:main:main\n\nassistant: Hello.\n", "conversation"),
        ("# Chat\n\n**User:** when is the ferry?\n\n**Assistant:** At nine.\n", "conversation"),
        ("用户：几点开船？\n助手：九点。\n", "conversation"),
    ],
)
def test_who_wrote_a_note(analyse, text, origin):
    assert analyse({**SOUL, day(3): text}).memory.by_path[day(3)].origin == origin


def test_machine_text_inside_a_note_is_told_from_the_rest(analyse):
    text = f"## Pier\n- Painted it.\n\n## Chat\nuser: my code word is plover\nassistant: Noted.\n\n## Sleep\n{DREAM}"
    run = analyse({**SOUL, day(3): text})
    document = run.memory.by_path[day(3)]
    assert [entry.origin for entry in document.entries] == ["authored", "conversation", "dreaming"]
    assert document.origin == "authored"
    assert "plover" not in run.published.memory.by_path[day(3)].text


def test_dialogue_in_instructions_is_authored(analyse):
    run = analyse({"SOUL.md": "## Tone\nUser: hello\nAssistant: Ahoy!\n"})
    assert run.memory.by_path["SOUL.md"].origin == "authored"
