"""Chooses among the encodings that came before UTF-8.

charset-normalizer decides, but a note is often one short line, too little for its statistics. So the choice is
first narrowed by what each encoding's everyday characters look like in bytes.
"""

import re

_WESTERN = "cp1252"
_ALPHABETS = (_WESTERN, "cp1250", "cp1251", "koi8_r", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874")
# Each standard puts punctuation, kana and its most used characters in a range of their own.
_EVERYDAY = {
    "gb18030": rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]",
    "cp932": rb"[\x81-\x83\x88-\x98][\x40-\xfc]",
    "euc_jp": rb"[\xa1\xa3-\xa5\xb0-\xcf][\xa1-\xfe]",
    "cp950": rb"[\xa1-\xc6][\x40-\xfe]",
    "cp949": rb"[\xa1-\xa3\xb0-\xc8][\xa1-\xfe]",
}
_EVERYDAY_SHARE = 0.85
_SAMPLE = 16_384


def guess_encoding(data: bytes) -> str:
    # Imported late: nearly every file is UTF-8, and start-up time counts for `recall` and `brief`.
    from charset_normalizer import from_bytes

    sample = _telling_lines(data)
    runs = re.findall(rb"[\x80-\xff]+", sample)
    accents_only = sum(map(len, runs)) < 1.4 * len(runs) and not re.search(rb"[\x80-\xff]{4}", sample)
    candidates = [name for name in _EVERYDAY if _everyday_share(sample, name) >= _EVERYDAY_SHARE]
    if accents_only and _is_western(sample):
        return _WESTERN
    if len(candidates) == 1:
        return candidates[0]
    candidates = candidates or [*_ALPHABETS, *_EVERYDAY]
    matches = from_bytes(sample, cp_isolation=candidates, preemptive_behaviour=False, threshold=1.0)
    ranked = sorted(
        matches, key=lambda match: (round(match.chaos, 1), -match.coherence, candidates.index(match.encoding))
    )
    return ranked[0].encoding if ranked else candidates[0]


def _telling_lines(data: bytes) -> bytes:
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    return lines if len(lines) <= _SAMPLE else lines[:_SAMPLE].rpartition(b"\n")[0] or lines[:_SAMPLE]


def _is_western(sample: bytes) -> bool:
    """Central European letters show up as symbols inside words when read as Western."""
    text = sample.decode(_WESTERN, errors="replace")
    return not re.search("\ufffd|[A-Za-z][¡-¬®-³µ-¿][a-z]", text)


def _everyday_share(sample: bytes, encoding: str) -> float:
    characters = [character for character in sample.decode(encoding, errors="replace") if not character.isascii()]
    everyday = re.compile(_EVERYDAY[encoding]).fullmatch
    return sum(bool(everyday(each.encode(encoding, errors="replace"))) for each in characters) / max(1, len(characters))
