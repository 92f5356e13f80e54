"""Chooses among the encodings that came before UTF-8.

charset-normalizer decides, but a note is often one short line, too little for its statistics. So the choice is
first narrowed to the encodings in which the text has everyday characters in everyday places.
"""

import re

_WESTERN = "cp1252"
_OTHER_LATIN = ("cp1250", "cp1254", "cp1257")
_OTHER_ALPHABETS = ("cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874")
# Each standard gives punctuation, kana and its most used characters byte ranges of their own.
_EVERYDAY = {
    "gb18030": rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]",
    "cp932": rb"[\x81-\x83\x88-\x98][\x40-\xfc]",
    "euc_jp": rb"[\xa1-\xa5\xb0-\xcf][\xa1-\xfe]",
    "cp950": rb"[\xa1-\xc6][\x40-\xfe]",
    "cp949": rb"[\xa1-\xa3\xb0-\xc8][\xa1-\xfe]",
}
_EVERYDAY_SHARE = 0.85
_SAMPLE = 16_384


def guess_encoding(data: bytes) -> str:
    # Imported late: nearly every file is UTF-8, and start-up time counts for `recall` and `brief`.
    from charset_normalizer import from_bytes

    sample = _telling_lines(data)
    candidates = _candidates(sample)
    if len(candidates) == 1:
        return candidates[0]
    matches = from_bytes(sample, cp_isolation=candidates, preemptive_behaviour=False, threshold=1.0)
    ranked = sorted((round(each.chaos, 1), -each.coherence, candidates.index(each.encoding)) for each in matches)
    return candidates[ranked[0][2] if ranked else 0]


def _telling_lines(data: bytes) -> bytes:
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    return lines if len(lines) <= _SAMPLE else lines[:_SAMPLE].rpartition(b"\n")[0] or lines[:_SAMPLE]


def _candidates(sample: bytes) -> list[str]:
    runs = list(map(len, re.findall(rb"[\x80-\xff]+", sample)))
    # Accented letters stand among plain ones; other scripts make whole words of high bytes.
    is_latin = 2 * sum(length for length in runs if length <= 2) > sum(runs)
    western = [_WESTERN] if is_latin and _reads_as_western(sample) else []
    if western and sum(runs) < 1.4 * len(runs) and max(runs) < 4:
        return western
    shares = {name: _everyday_share(sample, name) for name in _EVERYDAY}
    best = max(shares.values())
    if best >= _EVERYDAY_SHARE and not (is_latin and re.search(rb"[a-z][\x80-\xff]{1,2}[a-z]", sample)):
        return [name for name, share in shares.items() if share == best]
    return [*western, *(_OTHER_LATIN if is_latin else _OTHER_ALPHABETS), *_EVERYDAY]


def _reads_as_western(sample: bytes) -> bool:
    """Central European letters show up as symbols inside words."""
    return not re.search("\ufffd|[A-Za-z][¡-¬¯-³µ-¿][a-z]", sample.decode(_WESTERN, errors="replace"))


def _everyday_share(sample: bytes, encoding: str) -> float:
    characters = [character for character in sample.decode(encoding, errors="replace") if not character.isascii()]
    is_everyday = re.compile(_EVERYDAY[encoding]).fullmatch
    encoded = (character.encode(encoding, errors="replace") for character in characters)
    return sum(map(bool, map(is_everyday, encoded))) / max(1, len(characters))
