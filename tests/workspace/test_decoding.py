import pytest
from hypothesis import given
from hypothesis import strategies as st

from recallboard.workspace.decoding import NotTextError, decode

LINES = st.lists(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")), max_size=5)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "- Fähre überprüft, Größe stimmt"),
        ("cp1252", "- “Café” – 5 €"),
        ("cp1252", "- A configuração não mudou"),
        ("cp1250", "- Sprawdzić rozkład promów, zanim wyjdą"),
        ("cp1251", "- Паром отправляется в девять часов"),
        ("gbk", "- 渡轮九点出发"),
        ("gbk", "# 教训"),
        ("big5", "- 渡輪九點出發，請準時上船"),
        ("shift_jis", "- フェリーは九時に出発する"),
        ("euc_jp", "- フェリーは九時に出発する"),
        ("iso2022_jp", "- フェリーは九時に出発する"),
        ("euc_kr", "- 배는 아홉 시에 출발합니다"),
        ("utf-16-le", "- 渡轮 at nine"),
        ("utf-16-be", "- ferry"),
    ],
)
def test_encodings_without_a_mark(encoding, text):
    data = f"{text}\n".encode(encoding)
    decoded = decode(data)
    assert decoded.text == f"{text}\n" and decoded.text.encode(decoded.encoding) == data


@given(LINES, st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
def test_line_endings_and_marks_change_nothing(lines, ending, encoding):
    assert decode(ending.join(lines).encode(encoding)).text == "\n".join(lines)


@given(st.binary(max_size=200) | st.lists(st.integers(32, 255), max_size=60).map(bytes))
def test_any_bytes_give_clean_text_or_are_refused(data):
    try:
        text = decode(data).text
    except NotTextError:
        return
    assert "\r" not in text and "\0" not in text and text.encode().decode() == text


def test_a_null_byte_stays_visible():
    assert decode(b"- The ferry\0 leaves at nine.").text == "- The ferry\ufffd leaves at nine."


@pytest.mark.parametrize("stray", [b"caf\xe9", b"it\x92s", "渡".encode()[:-1], b"\xff"])
@pytest.mark.parametrize("label", ["路由器密码是", "Пароль от роутера:", "パスワードは", "Renée’s password —"])
def test_a_stray_byte_is_reported_and_unmasks_no_password(analyse, label, stray):
    run = analyse({"MEMORY.md": f"- {label} Tarragon2291\n- ".encode() + stray + b"\n"})
    assert "rragon2291" not in run.memory.documents[0].text
    assert "unreadable" in {finding.rule for finding in run.report.findings} or "\ufffd" in run.memory.documents[0].text


def test_an_image_is_not_text():
    with pytest.raises(NotTextError):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10\x08\x06\0\0\0")


@pytest.mark.parametrize(
    "text", ["BM25 ranks the notes.", "GIF89a is a format.", "The log said \x1b[31mfailed\x1b[0m."]
)
def test_clean_utf8_is_never_second_guessed(text):
    decoded = decode(text.encode())
    assert (decoded.text, decoded.encoding) == (text, "utf-8")


def test_another_encoding_is_named_in_a_note(analyse):
    run = analyse({"MEMORY.md": "- Größe der Fähre geprüft\n".encode("cp1252")})
    (finding,) = (finding for finding in run.report.findings if finding.rule == "unreadable")
    assert finding.severity == "note" and "cp1252" in finding.message
