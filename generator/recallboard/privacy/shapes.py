"""Credentials that their issuer's format gives away."""

import re
from collections.abc import Iterator
from functools import cache

from recallboard.privacy.spans import Span, lazy_pattern
from recallboard.privacy.values import is_example, looks_random

# The credential is the whole match, or its one group.
_SHAPES = {
    "GitHub token": r"gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{22,}",
    "GitLab token": r"gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,}(?:\.[\w-]+)*",
    "Anthropic key": r"sk-ant-[\w-]{20,}",
    "Stripe key": r"[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/]{20,}",
    "API key": r"sk[-_][\w-]{16,}(?:\.[\w-]{6,})*|(?:gsk|r8|hf|fw|ntn|secret|re|jina|lin_api|dop_v1|sbp|sb_secret"
    r"|shp(?:at|ss|ca|pa)|pcsk|lsv2_[ps][tk]|apify_api|figd|glsa|glc|sntry[su]|phx|nfp|vc[pk]|rnd|napi)_\w{24,}"
    r"|(?:xai|pplx|tvly|nvapi|fc|csk|pat-[a-z]{2}\d|xkeysib|tskey|PMAK)-[\w-]{24,}|[a-z]{2,12}_sk_[\w-]{20,}"
    r"|dapi[a-f\d]{32}|BSA[\w-]{24,28}(?![\w-])|[a-f\d]{32}\.[A-Za-z\d]{16}(?![\w-])|ATATT3[\w=-]{40,}",
    "package registry token": r"npm_[A-Za-z\d]{30,}|pypi-AgE[\w-]{40,}|dckr_pat_[\w-]{20,}|rubygems_[a-f\d]{48}",
    "Slack token": r"(?:xox[abcdeoprs]|xapp)-[A-Za-z\d-]{16,}",
    "AWS access key": r"(?:AKIA|ASIA)[A-Z\d]{16}(?![A-Za-z\d])",
    "cloud access key": r"LTAI[A-Za-z\d]{12,24}(?![A-Za-z\d])|AKID[A-Za-z\d]{32}|AKLT[\w-]{30,}",
    "Google credential": r"AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{30,}|1//0[\w-]{30,}",
    "SendGrid key": r"SG\.[\w-]{16,}\.[\w-]{16,}",
    "Vault token": r"hv[sb]\.[\w-]{24,}",
    "Telegram bot token": r"(?:bot)?(\d{8,12}:A[\w-]{30,})",
    "Discord bot token": r"[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}",
    "JSON web token": r"eyJ[\w-]{8,2000}+\.[\w-]{8,}+\.[\w-]{8,}",
    "private key": r"AGE-SECRET-KEY-1[A-Z\d]{40,}|nsec1[a-z\d]{50,}|xprv[A-Za-z\d]{100,}",
    "password hash": r"2[aby]\$\d\d\$[\w./]{53}",
    "webhook address": r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{20,})"
    r"|discord(?:app)?\.com/api/webhooks/\d+/([\w-]{20,})|open-apis/bot/v2/hook/([\w-]{20,})",
}
_SHORTEST_RUN = b"a" * 16
_RUN_CHARACTERS = bytes(97 if chr(code).isalnum() or chr(code) in "_-.:/+$=~" else 32 for code in range(256))
_DIGIT_OR_CAPITAL = re.compile(r"[A-Z\d]")
_KEY_BLOCK = lazy_pattern(r"-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----")
_KEY_LINE = lazy_pattern(
    r"(?:\\[nr]|[\s>\"'`,])*+(?:(?:Proc-Type|DEK-Info|Version|Comment):.*|([A-Za-z\d+/=]++)(?=\\[nr]|[\s\"'`-]|$))"
)
_KEY_LINE_LENGTH = 16


def long_runs(text: str) -> Iterator[tuple[int, int]]:
    """Every unbroken stretch that is long and varied enough to hold a generated value.

    This passes over ordinary words several times as fast as a regular expression does.
    """
    classes = text.encode("ascii", "replace").translate(_RUN_CHARACTERS) + b" "
    end = 0
    while (start := classes.find(_SHORTEST_RUN, end)) >= 0:
        end = classes.find(b" ", start)
        if _DIGIT_OR_CAPITAL.search(text, start, end):
            yield start, end


def by_shape(text: str, start: int, end: int) -> Iterator[Span]:
    """The credentials in one long run."""
    pattern, kinds = _shapes()
    for found in pattern.finditer(text, start, end):
        kind = found.lastindex or 0
        inner = (group for group in range(kind + 1, pattern.groups + 1) if found[group])
        first, last = found.span(next(inner, kind))
        value = text[first:last]
        if looks_random(value) and not is_example(value):
            yield Span(first, last, kinds[kind])


def key_blocks(text: str) -> Iterator[Span]:
    """Each line of a private key, whether its line ends are real or escaped and even if it is cut short."""
    if "PRIVATE KEY" not in text:
        return
    for opening in _KEY_BLOCK().finditer(text):
        position, lines = opening.end(), list[tuple[int, int]]()
        while found := _KEY_LINE().match(text, position):
            if "-----BEGIN" in found.group():
                break
            position = found.end()
            if found[1]:
                is_short = len(found[1]) < _KEY_LINE_LENGTH
                if not is_short or (lines and "-----END" in text[position : position + 40]):
                    lines.append(found.span(1))
                else:
                    break
        if lines and not is_example(text[slice(*lines[0])].replace("AAAA", "")):
            yield Span(lines[0][0], lines[-1][1], "private key")


@cache
def _shapes() -> tuple[re.Pattern[str], dict[int, str]]:
    names = {f"k{number}": kind for number, kind in enumerate(_SHAPES)}
    choices = "|".join(f"(?P<{name}>{_SHAPES[kind]})" for name, kind in names.items())
    # An escape such as `\n` or `%20` ends in a letter or a digit, and yet ends a word.
    pattern = re.compile(rf"(?:(?<![A-Za-z\d])|(?<=\\[nrt])|(?<=%[\dA-F]{{2}}))(?:{choices})", re.ASCII)
    return pattern, {pattern.groupindex[name]: kind for name, kind in names.items()}
