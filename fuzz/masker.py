"""Fuzzes the masker: python fuzz/masker.py [SECONDS] [FIRST_SEED]"""

import random
import string
import time

from seeds import run

from recallboard.privacy import Masker
from recallboard.privacy.redaction import without_passages

PIECES = [
    *(
        "password",
        "Password",
        "DB_PASS",
        "token",
        "apiKey",
        "secret",
        "密码",
        "パスワード",
        "пароль",
        "senha",
        "cookie",
    ),
    *("login", "mnemonic", "Bearer ", " is ", " for ", "是", "phone", "chat_id", "sshpass -p ", "mysql ", "curl -u "),
    *(":", ": ", "：", "=", "|", "`", "**", '"', "'", "\\", "\\n", "(", ")", "[", "]", "<", ">", "/", "@", "-", "--"),
    *(" ", " ", "\t", "\n", "\n", "\n\n", "\n> ", "\n- ", "\n|---|---|\n", "\n```\n", "# ", "。", ".", ",", ";", "&"),
    *("ghp_", "sk-", "eyJ", "AKIA", "https://", "://a:", "-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----"),
    *("<private>", "</private>", "/home/", "C:\\Users\\", "a@b.example", "10.1.2.3", "+47 ", "2001:db8::", "12345678"),
    *("\u200b", "\u200c", "\u200d", "\ufeff", "\u202e", "\u202c", "\u2067", "\ufe0f", "\U000e0061", "\U000e0151", "🏴"),
    *("İ", "ß", "ẞ", "Σ", "K", "א", "\0", "\ud800", "\u2028", "•", "‹", "a", "Z", "7"),
]
SLOWEST_PER_CHARACTER = 50e-6


def generated(rng: random.Random) -> str:
    def piece() -> str:
        if rng.random() < 0.1:
            return "".join(rng.choices(string.ascii_letters + string.digits, k=rng.choice((3, 8, 14, 36, 64))))
        return chr(rng.randrange(0x110000)) if rng.random() < 0.01 else rng.choice(PIECES)

    parts = [piece() for _ in range(rng.randrange(1, 60))]
    if rng.random() < 0.02:
        parts.insert(rng.randrange(len(parts)), "".join(piece() for _ in range(rng.randrange(1, 4))) * 8000)
    return "".join(parts)


def check(seed: int) -> None:
    rng = random.Random(seed)
    planted = "".join(rng.sample(string.ascii_letters, 20)) + "4x7"
    text = f"{generated(rng)}{planted}{generated(rng)}"
    started = time.process_time()
    masker = Masker([f"password: {planted}", text], public=seed % 2 == 0)
    masked = masker.mask(text)
    assert time.process_time() - started < 0.5 + SLOWEST_PER_CHARACTER * len(text), "too slow"
    lines = text.count("\n") + 1
    assert masked.text.count("\n") + 1 == lines, "lines moved"
    assert without_passages(masked.text).count("\n") + 1 == lines, "lines moved when withholding"
    assert planted not in masked.text, "a known value was left"
    assert not masker.leaks(masked.text.encode(errors="replace")), "the final scan would refuse the masked text"
    assert all(1 <= found.line <= found.end_line <= lines for found in (*masked.secrets, *masked.hidden)), "bad lines"
    assert all(1 <= line <= lines for line in masked.private_lines), "bad private lines"
    assert all(found.decoded.replace("\u3000", " ").isprintable() for found in masked.hidden), "not inert"
    assert planted not in masker.clean(text[:500]), "a known value was left in a name"


if __name__ == "__main__":
    run(check)
