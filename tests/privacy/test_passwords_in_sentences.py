import random
import string
from itertools import product

import pytest

from recallboard.privacy import Masker, credentials_in
from recallboard.privacy.spans import MASK
from support import fake

LABELS = [
    "password",
    "Passphrase",
    "Passwort",
    "contraseña",
    "senha",
    "пароль",
    "密码",
    "パスワード",
    "mot de passe",
    "비밀번호",
]
PREFIXES = ["", "API ", "router ", "auth token ", "Wi-Fi "]
SENTENCES = [
    "{name}: {value}",
    "- **{name}** → {value}",
    "{name}:: {value}",
    "Changed the {name} to {value} today.",
    "Set the {name} for the staging database to `{value}`",
    "The {name}, which Ana picked last week, is now {value}",
    "Type {value} when the kiosk asks for its {name}.",
    "Ana reset the {name} this morning. The new one is {value}",
    "Bo finally changed the old {name}\nto {value} as agreed.",
    "{name}:\n- kiosk: see Bo\n- router: {value}",
]
NAMES = ["PASSWORD", "passwd", "SECRET", "PASS"]
NAME_PREFIXES = ["", "API_", "BASIC_AUTH_", "jwt_", "TOKEN_", "db.key.", "cookie-"]
ASSIGNMENTS = ["{name}={value}", "export {name}_PROD={value} && make", "{name}: {value}", "- {name} = {value}"]


def masked(text):
    return Masker([text]).mask(text).text


def chosen(rng):
    word = rng.choice(["Maple", "Fjord", "Otter", "Harbour"])
    return f"{word}{rng.choice('!@#$%&*')}{rng.randrange(100, 9999)}{rng.choice(['', 'zr', '!'])}"


def generated(rng):
    """As a password manager writes one: at least one character of each class, and any punctuation."""
    classes = (string.ascii_lowercase, string.ascii_uppercase, string.digits, string.punctuation)
    characters = [*map(rng.choice, classes), *rng.choices("".join(classes), k=rng.randrange(8, 20))]
    rng.shuffle(characters)
    return "".join(characters)


def alphanumeric(rng):
    return fake(rng.random(), rng.randrange(12, 24))


def left_in_sight(forms, names, make, rounds):
    """The texts in which any of the password is left, but for punctuation at its ends, which may be the sentence's."""
    rng, missed, tried = random.Random(12), [], 0
    for form, name, _ in product(forms, names, range(rounds)):
        value, tried = make(rng), tried + 1
        before, after = form.replace("{name}", name).split("{value}")
        result = masked(before + value + after)
        if result.removeprefix(before).removesuffix(after).strip(string.punctuation) != MASK:
            missed.append(result)
    return missed, tried


@pytest.mark.parametrize(("make", "allowed"), [(chosen, 0), (alphanumeric, 0.01), (generated, 0.01)])
def test_a_password_is_masked_whole_anywhere_in_its_labels_sentence(make, allowed):
    missed, tried = left_in_sight(SENTENCES, map("".join, product(PREFIXES, LABELS)), make, 2)
    assert len(missed) <= allowed * tried, missed


@pytest.mark.parametrize("make", [chosen, alphanumeric, generated])
def test_the_strongest_label_in_a_name_decides(make):
    missed, _ = left_in_sight(ASSIGNMENTS, map("".join, product(NAME_PREFIXES, NAMES)), make, 5)
    assert missed == []


@pytest.mark.parametrize(
    "template",
    [
        "API_PASSWORD={}",
        "passwordProd: {}",
        "Changed the router password to {} today.",
        "密码改成了{}",
        "Сменил пароль роутера на {}",
        "creds: ana:{}",
        "`desk@ferry.example` / `{}` for SMTP",
        "Router: admin / {}",
    ],
)
def test_a_firm_tie_raises_a_finding(template):
    assert masked(template.format("Maple!4101zr")) == template.format(MASK)
    assert credentials_in(template.format("Maple!4101zr"))


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("看板加了登录（用户名 ferry / 密码 {}）", "wumpelox"),
        ("username ferry, password {}", "wumpelox"),
        ("Changed the router password to {} today.", "wumpelox"),
        ("Changed the door passcode to {}.", "482193"),
        ("Changed the router password to {}.", "hunter22"),
        ("Logged in as ana with {}", "Maple!4101zr"),
        ("Use {} whenever it asks for a password.", "Harbour2031"),
        ("Paste {} where the form wants the token.", fake(3, 32)),
        ("Password: {}", "{abc}@def"),
        ("Password: {}", "{Harbour2031}@def"),
        ("Password: {}", "y{{s(HiQVkT^Jw<-83)_"),
        ("{} ist das Passwort für den Router.", "hafen2031x"),
    ],
)
def test_a_loose_tie_is_enough_to_mask(template, value):
    assert masked(template.format(value)) == template.format(MASK)


@pytest.mark.parametrize(
    "template",
    [
        "mongosh -u ana -p {}",
        "sqlcmd -S db -U sa -P {}",
        "smbclient //nas/share -U ana%{}",
        "unzip -P {} backup.zip",
        "7z x -p{} backup.7z",
        "openssl enc -aes-256-cbc -k {} -in a",
        "openssl pkcs12 -passin pass:{} -in a.p12",
        'echo "ana:{}" | chpasswd',
        'ConvertTo-SecureString "{}" -AsPlainText',
        'CREATE USER ana IDENTIFIED BY "{}";',
        "requirepass {}",
        "DBPASS={}",
        "ENCRYPTION_KEY={}",
        'setx SMTP_PASS "{}"',
        '<add key="DbPassword" value="{}" />',
        'smtp.login("ana@ferry.example", "{}")',
        "Service,User,Password\nNAS,ana,{}",
        "| Service | Login |\n|---|---|\n| NAS | ana / {} |",
        "## Credentials\n\n- NAS: {}",
        "## Logins\n\n- NAS: ana, {}",
        "Wi-Fi: FerryGuest / {}",
        "login with ana and {}",
        "The client secret is {}",
    ],
)
@pytest.mark.parametrize("value", ["Tarragon2291", "k9Xw2LmQ7vRt", "Quince!7741vx"])
def test_a_command_a_list_or_code_gives_a_password_away(template, value):
    result = masked(template.format(value))
    assert value[:4] not in result and value[-4:] not in result and result.startswith(template[:4])


def test_words_and_a_number_are_a_password_in_its_sentence():
    assert masked("Use wumpel-oxen-42 for the password.") == f"Use {MASK} for the password."


@pytest.mark.parametrize("template", ["The NAS unlocks with {}.", "Hasło: **{}**", "🔑 `{}`", "{}"])
@pytest.mark.parametrize("value", ["Quince!7741vx", "Harbour@2031", "Tarragon2291!", "mO0r$ing77"])
def test_what_follows_password_rules_is_masked_with_no_label_and_no_finding(template, value):
    assert masked(template.format(value)) == template.format(MASK)
    assert not credentials_in(template.format(value))


@pytest.mark.parametrize(
    "text",
    [
        "See Issue#1234 and Sheet1!A12, React@18, Recall@100 and R&D2024, 4*NdotV*NdotL, It&#x2019;s **Pier2**.",
        "https://shop.example/s?q=Blue%20Rope&Page2=3 costs US$1200, or Ferry2Go*2.",
        "mkdir -p Harbour2031 && ssh -p 2222 pier && BYPASS=level2 make",
        "## Accounts\n\n- GitHub: ferry / booking-site\n- Forum: Harbour2031",
        "First pass: v2.1.0-beta",
        "Reset the password for Ana yesterday, and changed the password policy to stricter.",
        "Passwords are hashed with argon2id since 2026-03-02, see docs/auth.md and PR #1204.",
        "Send the password to Ana, never to support.",
        "The password form broke in v2.31.0 (commit 3f78685) on iOS 17.",
        "MAIL_PASSWORD=${MAIL_PASSWORD_FILE}",
        "Mail ana@ferry.example / bo@ferry.example about the account: 2026-03-02",
    ],
)
def test_prose_stays_readable(text):
    assert masked(text) == text


@pytest.mark.parametrize("text", ["Credentials: Auth0-managed", "Password: Auth0-managed", "Second pass: batch-2026-b"])
def test_a_name_after_a_label_is_no_error(text):
    assert not credentials_in(text)
