"""Runs every finder of credentials over a text, and remembers the answer."""

import hashlib
from bisect import bisect_left

from recallboard import cache
from recallboard.privacy.labelled import by_label
from recallboard.privacy.labels import labels_in
from recallboard.privacy.looks import unlabelled
from recallboard.privacy.nearby import after_accounts, in_sentences, near_label
from recallboard.privacy.positions import by_position
from recallboard.privacy.shapes import by_shape, key_blocks, long_runs
from recallboard.privacy.spans import Span, evened, fold, merged
from recallboard.privacy.tables import in_tables

_REMEMBERED = 100_000
_WORTH_KEEPING = 300
_answers: dict[bytes, tuple[Span, ...]] = {}
"""By the text's hash, and offsets only, so that no unmasked text outlives its run."""


def credential_spans(text: str) -> tuple[Span, ...]:
    key = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
    if (spans := _answers.get(key)) is None:
        if len(_answers) >= _REMEMBERED:
            _answers.clear()
        spans = _answers[key] = _kept_scan(key, text) if len(text) > _WORTH_KEEPING else _scan(evened(text))
    return spans


def _kept_scan(key: bytes, text: str) -> tuple[Span, ...]:
    return cache.cached("credential spans", lambda: key, tuple[Span, ...], lambda: _scan(evened(text)), scoped=False)


def _scan(text: str) -> tuple[Span, ...]:
    folded = fold(text)
    runs = list(long_runs(text))
    spans = [*key_blocks(text), *(span for run in runs for span in by_shape(text, *run))]
    labels = list(labels_in(text, folded))
    spans += [*by_position(text, folded), *by_label(text, folded, labels), *in_tables(text)]
    spans += [span for run in runs for span in near_label(text, *run)]
    firm = merged(spans)
    loose = (*in_sentences(text, folded, labels), *after_accounts(text, folded), *unlabelled(text))
    return tuple(merged([*firm, *(span for span in loose if not _is_only_wrapping(text, span, firm))]))


def _is_only_wrapping(text: str, loose: Span, firm: list[Span]) -> bool:
    """Whether a loose find is a firm one again with what stands around it, such as the option in `-p...`."""
    index = bisect_left(firm, loose.start, key=lambda span: span.start)
    if index == len(firm) or firm[index].start >= loose.end:
        return False
    return firm[index].kind != "password" or text.startswith("-", loose.start)
