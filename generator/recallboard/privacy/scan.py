"""Runs every finder of credentials over a text, and remembers the answer."""

import hashlib

from recallboard.privacy.labelled import by_label, near_label
from recallboard.privacy.positions import by_position
from recallboard.privacy.shapes import by_shape, key_blocks, long_runs
from recallboard.privacy.spans import Span, evened, fold, merged
from recallboard.privacy.tables import in_tables

_REMEMBERED = 100_000
_answers: dict[bytes, tuple[Span, ...]] = {}
"""By the text's hash, and offsets only, so that no unmasked text outlives its run."""


def credential_spans(text: str) -> tuple[Span, ...]:
    key = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
    if (spans := _answers.get(key)) is None:
        if len(_answers) >= _REMEMBERED:
            _answers.clear()
        spans = _answers[key] = _scan(evened(text))
    return spans


def _scan(text: str) -> tuple[Span, ...]:
    folded = fold(text)
    runs = list(long_runs(text))
    spans = [*key_blocks(text), *(span for run in runs for span in by_shape(text, *run))]
    spans += [*by_position(text, folded), *by_label(text, folded), *in_tables(text)]
    spans += [span for run in runs for span in near_label(text, *run)]
    return tuple(merged(spans))
