import random
import string

import pytest
import yaml

from recallboard.privacy import Masker, announced, credentials_in
from recallboard.privacy.spans import MASK
from support import fake

KEY, PASSWORD = fake(1, 32), fake(2, 12)
LETTERS = "".join(random.Random(3).choices(string.ascii_lowercase, k=16))
HEX = random.Random(4).randbytes(16).hex()


def masked(text):
    return Masker([text]).mask(text).text


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("ghp_" + fake(5, 36), "GitHub token"),
        ("github_pat_" + fake(6, 60), "GitHub token"),
        ("glpat-" + fake(7, 20), "GitLab token"),
        ("sk-ant-api03-" + fake(8, 80), "Anthropic key"),
        (f"sk-{HEX}", "API key"),
        ("hf_" + fake(9, 34), "API key"),
        ("sk_live_" + fake(10, 24), "Stripe key"),
        ("xoxb-2718281828-" + fake(11, 24), "Slack token"),
        ("AKIA" + fake(12, 16).upper(), "AWS access key"),
        ("AIza" + fake(13, 35), "Google credential"),
        ("7182818284:AA" + fake(14, 33), "Telegram bot token"),
        (f"eyJ{fake(15, 20)}.eyJ{fake(16, 40)}.{fake(17, 43)}", "JSON web token"),
    ],
)
@pytest.mark.parametrize("around", ["Found {} in the log.", "已换成{}，请勿外传", "**{}**", "X={}"])
def test_a_known_shape_needs_no_label(value, kind, around):
    text = around.format(value)
    assert masked(text) == around.format(MASK)
    assert [secret.kind for secret in credentials_in(text)] == [kind]


@pytest.mark.parametrize(
    "template",
    [
        "api_key: {}",
        "- **API Key:** `{}`",
        "- **App Secret**: **{}**",
        "**Token (staging):** {}",
        '{{"botToken": "{}", "port": 1}}',
        '"{{\\"secret\\": \\"{}\\"}}"',
        "export MAIL_TOKEN_PROD='{}'",
        "SIGNING_KEY={}",
        "<secret>{}</secret>",
        'curl -H "Authorization: Bearer {}" https://ferry.example',
        "X-Api-Key: {}",
        "git clone https://{}@git.example/shop.git",
        "Cookie: theme=dark; sid={}; lang=en",
        "ferry sync --token {} --fast",
        "https://ferry.example/v1?access_token={}&page=2",
        "[report](https://ferry.example/r?key={})",
        "https://hooks.slack.com/services/{}",
        "| Mail token | `{}` | monthly |",
        "|token|{}|monthly|",
        "| Service | API key |\n|---|---|\n| mail | `{}` |",
        "Token | Service\n---|---\n{}|mail",
        "Token:\n{}",
        "## Deploy token\n\n```\n{}\n```",
        "secret: >-\n  {}",
        "The new token for the relay is {}.",
        "Rotated the API key to `{}` today",
        "Token: `RELAY_TOKEN={}`",
        "接口密钥：{}，下月到期",
        "APIキーは{}です",
        "Токен бота: {}",
        "Chave de API: {}",
        "ＡＰＩキー：{}",
        "ＡＰＩ\u3000Ｋｅｙ：\u3000{}",
        "token: <{}>",
        "token: [{}], port: 1",
        "密钥：【{}】",
        "`{}` is the token for the relay.",
        "Use {} as the new API key.",
        "{} 是接口密钥",
    ],
)
@pytest.mark.parametrize("value", [KEY, HEX])
def test_a_key_is_found_by_its_label(template, value):
    assert masked(template.format(value)) == template.format(MASK)
    assert len(credentials_in(template.format(value))) == 1


@pytest.mark.parametrize(
    "template",
    [
        "Password: {}",
        "PGPASSWORD={} psql",
        "Wiki password (file server): {}",
        "DB_PASS={}",
        "user: ana, password: {}, port: 22",
        "The password is {} for now",
        "Password for the staging database: {}",
        "machine ferry.example login ana password {}",
        "- Login: ana@ferry.example / {}",
        "redis://:{}@cache.example:6379",
        "mysql -u root -p{} shop",
        "sshpass -p '{}' ssh pier",
        "curl -u ana:{} https://ferry.example",
        "| User | Password |\n|:--|--:|\n| ana | {} |",
        "数据库密码是{}，已更新",
        "账号 ana 密码 {}",
        "パスワード：{}",
        "**Пароль БД:** {}",
        "user/pass: ana / {}",
        "Пароль от сервера: {}",
        "Senha do banco: {}",
        "**Datenbankpasswort:** {}",
        "La contraseña es {}.",
        "ｐａｓｓｗｏｒｄ：{}",
        "ﾊﾟｽﾜｰﾄﾞ: {}",
        "Password: [{}]",
        "密码：（{}）",
        "数据库密码（{}）已更新",
        "**{}** is the staging password.",
        'Log in with "{}" as the password',
        "新的{}是数据库密码，别外传",
        "「{}」がパスワードです",
        "{} ist das Passwort.",
    ],
)
@pytest.mark.parametrize("value", [PASSWORD, "Harbour2031!", "tr0ub4dor"])
def test_a_password_is_found_by_its_label_or_place(template, value):
    assert masked(template.format(value)) == template.format(MASK)
    assert credentials_in(template.format(value))


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("Password: {}", "admin"),
        ("Password: {}", "monkey"),
        ("PIN: {}", "4821"),
        ("token={} and more", fake(5, 5000)),
        ("Password: {}", "gU7(x<9z|Q'p4"),
        ("Password: {}", "(Xk3mQ9zL)-7wq"),
        ("Password: {}", "[Xk3mQ9zL]_Tail77"),
        ("token: {}", f"({KEY}).Hh72kQ"),
        ("发件箱, 授权码: {}", LETTERS),
        ("App password: {}", " ".join(LETTERS[start : start + 4] for start in range(0, 16, 4))),
        ('passphrase = "{}"', "four gulls on deck"),
        ("- Passphrase: {}\n- Port: 22", "velvet otter canyon drum"),
        ("パスワード：{}", "Ｈａｒｂｏｕｒ２０３１"),
        ("Seed phrase: {}", "oar gull tide rope mast keel buoy dock sail wave reef knot"),
        ("postgres://app:{}@db.example/shop", "p@ss9Word"),
    ],
)
def test_unusual_values_are_masked_whole(template, value):
    assert masked(template.format(value)) == template.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "Fixed the token refresh in 3f786850e387550fdab836ed7e6dc881de23001b",
        "Password: stored in the vault",
        "Password: required",
        "Password fix: 3f78685, tokens: input=1200, pin: react@18.2.0, password 2FA-enabled",
        "| User | Password | Role |\n|---|---|---|\n| ana | in the vault | admin |",
        "Grep for `password:` and `token:` first",
        'print("Password: " + entered + "!")',
        "Open Settings → Password → Change",
        "The password is compromised.",
        "token: $MAIL_TOKEN and secret: ${{ secrets.MAIL }}",
        "api_key = os.environ['FERRY_KEY']",
        "password: form.password",
        "password = hashedPassword",
        "api_key: your-api-key-here",
        "Token: <paste token>",
        "token: sk-...9f2c",
        "ghp_" + "x" * 36,
        "sk-1234567890abcdefghijklmnop",
        "Tokens: 128000, token budget: 20000, max_tokens=4096",
        "Token usage: 1500000000",
        "Tests pass: 128/128, bypass: level2cache",
        "pwd: /srv/ferry",
        "Secret: ~/.config/ferry/key.json",
        "risk-assessment-for-the-night-ferry-2026",
        "Session Key: agent:main:cron:7c9e6679-7425-40de-944b-e07fc1f90ae7",
        "sessionId: 7c9e6679-7425-40de-944b-e07fc1f90ae7",
        f"Public key: {KEY}",
        f"next_token: {KEY}",
        f"Token address: 0x{HEX}1a2b3c4d",
        f"Key id: {KEY}",
        f"data:image/png;base64,{KEY}/pW{KEY}Key{KEY}",
        "| Token | Value |\n|---|---|\n| gray-100 | #f5f5f5 |",
        "API_KEY=\nAPI_PASSPHRASE=\n",
        "## Secrets\n\n```bash\n#!/bin/bash\n```",
        "Password:\n- Username\n",
        r"grep -E 'password\s*[:=]\s*\w+'",
        "contract DeckToken is ERC20Upgradeable {",
        "postgres://app:[password]@db.example and https://ferry.example:8443/a@b",
        "密码：已更新，见保险库",
        "Password: [your-password], token: <API_TOKEN_2>, secret: [REDACTED], password: {db_pass1}",
        'textbox "Password" [ref=e1204]',
        "Fixed the token (3f786850e387550fdab836ed7e6dc881de23001b) and the password (v2.31.0)",
        "Passphrase: ask the harbour master",
        "Passphrase: rotated every quarter",
        "FERRY_PASS_2 is the password.",
        "ferry-login-v2 is the password page, and build2031 is the password reset job.",
        f"{KEY} is the public key.",
        "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
    ],
)
def test_what_is_no_credential_is_left_alone(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    "text",
    [
        '"password": "password123"',
        "postgres://postgres:postgres@db/shop",
        f"folder_token: {KEY}",
        "Change password: quarterly",
        f"{KEY} (API key)",
    ],
)
def test_a_doubtful_value_is_masked_but_fails_no_check(text):
    assert MASK in masked(text)
    assert not credentials_in(text)


@pytest.mark.parametrize("ending", ["\n-----END RSA PRIVATE KEY-----", ""])
def test_a_key_block_is_one_secret_and_keeps_its_lines(ending):
    text = f"Key:\n-----BEGIN RSA PRIVATE KEY-----\n{fake(1, 64)}\n{fake(2, 64)}{ending}\nAfter it."
    assert masked(text) == text.replace(fake(1, 64), MASK).replace(fake(2, 64), MASK)
    assert [(secret.line, secret.end_line) for secret in credentials_in(text)] == [(3, 4)]


def test_a_key_block_in_json():
    template = '"private_key": "-----BEGIN PRIVATE KEY-----\\n{}\\n{}==\\n-----END PRIVATE KEY-----\\n",'
    result = masked(template.format(fake(1, 64), fake(2, 6)))
    assert fake(1, 64) not in result
    assert fake(2, 6) not in result


def test_front_matter_stays_valid_yaml():
    text = f"token: {KEY}\npassword: '{PASSWORD}'\nkeys: [ghp_{fake(5, 36)}, b]\n"
    assert yaml.safe_load(masked(text)) == {"token": MASK, "password": MASK, "keys": [MASK, "b"]}


def test_nearly_every_generated_value_is_found():
    texts = [f"{label}: {fake(seed, length)}" for label, length in (("token", 20), ("密码", 10)) for seed in range(500)]
    assert [text for text in texts if not credentials_in(text)] == []


def test_a_line_full_of_labels_is_not_read_over_and_over(monkeypatch):
    lengths = []
    monkeypatch.setattr(announced, "judged", lambda _label, _tie, value, _start: lengths.append(len(value)))
    credentials_in("password:" * 1000)
    assert 0 < max(lengths) < 200
