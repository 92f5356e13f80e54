"""Credentials that their position gives away: in an address, a command line, a cookie, or beside an account."""

import re
from collections.abc import Iterator
from functools import cache

from recallboard.privacy.judging import Tie, judged
from recallboard.privacy.labels import Label, alternation
from recallboard.privacy.looks import Look, look_of
from recallboard.privacy.spans import Span, lazy_pattern
from recallboard.privacy.values import is_mixed
from recallboard.text.lexicon import words

_ARGUMENT = r"""(?:'([^'\n]{1,200})'|"([^"\n]{1,200})"|([!#-&(-_a-~]{1,200}))"""
_OPTIONS = r"[^\n|;&]{0,200}? "

# By a word that the text must hold for the pattern to be worth running.
_POSITIONS = {
    "@": lazy_pattern(r"://[^\s:/@]{0,100}+:([^\s/`\"']{1,300})@[\w\[]"),
    "://": lazy_pattern(r"://([a-z\d]{20,200}+)(?::x-oauth-basic)?@\w"),
    "sshpass": lazy_pattern(rf"sshpass +-p *{_ARGUMENT}"),
    "mysql": lazy_pattern(rf"mysql(?:dump|admin)?\b{_OPTIONS}-p{_ARGUMENT}"),
    "redis-cli": lazy_pattern(rf"redis-cli\b{_OPTIONS}-a +{_ARGUMENT}"),
    " login ": lazy_pattern(rf" login\b{_OPTIONS}-p +{_ARGUMENT}"),
    "curl": lazy_pattern(rf"""curl\b{_OPTIONS}(?:-u|--user) +["']?[^\s:]{{1,100}}:([^\s"'`]{{1,200}})"""),
    "sudo -s": lazy_pattern(rf"echo +{_ARGUMENT} *\| *sudo -s"),
    "identified ": lazy_pattern(r"""identified (?:with \w+ )?by +['"]([^'"\n]{1,200})['"]"""),
    "securestring": lazy_pattern(rf"convertto-securestring +(?:-string +)?(?=['\"]){_ARGUMENT}"),
    "chpasswd": lazy_pattern(r"""echo +['"]?\w{1,32}:(\S{1,200}?)['"]? *\| *(?:sudo +)?chpasswd"""),
}
# Here other values stand too, so only one that looks like a password counts.
_LIKELY_POSITIONS = (
    lazy_pattern(rf" -(?:[ud]|-user(?:name)?)[ =]\S{{1,100}}+(?: -\S++(?: [^\s-]\S*+)?){{0,4}}? -[pw] ?{_ARGUMENT}"),
    lazy_pattern(r""" -(?:u|-user)[ =]['"]?[\w.@-]{1,60}+[:,%]([^\s"'`]{1,200})"""),
    lazy_pattern(rf"pass(?<=[a-z]pass)(?<!bypass) {_ARGUMENT}"),
    *(lazy_pattern(rf"{tool}(?= ){_OPTIONS}-[pk] ?{_ARGUMENT}") for tool in ("zip", "7z", "openssl")),
    *(lazy_pattern(rf"""{call}\w{{0,8}}=?\(['"][\w.@+-]{{2,60}}+['"], ?{_ARGUMENT}""") for call in ("auth", "login")),
)
_COOKIE_HEADER = lazy_pattern(r"cookies?\W{1,6}((?:[\w.-]{1,60}=[^\s;`\"']{0,4096}+;? ?){1,100})")
_COOKIE_VALUE = lazy_pattern(r"=([^\s;]+)")


def by_position(text: str, folded: str) -> Iterator[Span]:
    for hint, pattern in _POSITIONS.items():
        for found in pattern().finditer(folded) if hint in folded else ():
            start, end = found.span(found.lastindex or 0)
            if span := judged(Label.PASSWORD, Tie.ALONE, text[start:end], start):
                # A plain word here is nearly always a documented default, such as postgres:postgres.
                yield span._replace(certain=span.certain and not text[start:end].isalpha())
    for found in (one for pattern in _LIKELY_POSITIONS for one in pattern().finditer(folded)):
        start, end = found.span(found.lastindex or 0)
        if look_of(text[start:end]) >= Look.CHOSEN:
            yield Span(start, end, "password", certain=False)
    for found in _account_pair().finditer(folded) if "/" in folded else ():
        start, end = found.span(1)
        value = text[start:end].rstrip(".,;)")
        if is_mixed(value) and (span := judged(Label.PASSWORD, Tie.STATED, value, start)):
            yield span
    for header in _COOKIE_HEADER().finditer(folded) if "cookie" in folded else ():
        for found in _COOKIE_VALUE().finditer(text, *header.span(1)):
            if span := judged(Label.KEY, Tie.ALONE, found[1], found.start(1)):
                yield span


@cache
def _account_pair() -> re.Pattern[str]:
    """`Login: ana / ...`"""
    names = alternation(word for key in ("login", "password", "password_short") for word in words("credentials", key))
    return re.compile(
        rf"(?:{names})s?\*{{0,2}} ?[:：][* ]{{0,4}}`?[\w.@+-]{{2,60}}`? ?/ ?`?([!#-&(-.0-_a-{{]{{6,100}}+)(?!/)"
    )
