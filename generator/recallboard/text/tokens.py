"""Estimates how many tokens a model would need for a text."""

import math
import re

from recallboard.text.lexicon import CJK

_CJK_RUN = re.compile(f"[{CJK}\u3000-\u303f\uff00-\uffef]+")


def estimate_tokens(text: str) -> int:
    """One token for four ASCII characters, for one CJK character, or for two of any other script."""
    if text.isascii():
        return math.ceil(len(text) / 4)
    plain = len(text.encode("ascii", errors="ignore"))
    cjk = sum(map(len, _CJK_RUN.findall(text)))
    return math.ceil(plain / 4 + cjk + (len(text) - plain - cjk) / 2)
