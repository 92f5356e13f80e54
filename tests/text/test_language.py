import pytest

from recallboard.text.lexicon import any_of, detect


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Renew the certificate before the reload.", "en"),
        ("nginx reload", "en"),
        ("Ask Zoë about the café menu.", "en"),
        ("修改 nginx 配置后先运行 `nginx -t`。", "zh"),
        ("設定を変更したら必ず確認する。", "ja"),
        ("Всегда проверяй сертификат перед запуском.", None),
        ("Sempre que o servidor reiniciar, é preciso limpar o cache de sessão.", None),
        ("배포 전에 항상 인증서를 확인한다.", None),
    ],
)
def test_detection(text, language):
    assert detect(text) == language


def test_words_match_whole_but_also_beside_cjk():
    pattern = any_of(["fix", "fix it", "deploy*", "必须", r"re:v\d+"])
    assert pattern.findall("prefix fix it, 必须fix后 deployed v2 fixes") == ["fix it", "必须", "fix", "deployed", "v2"]
