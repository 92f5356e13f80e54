"""Finds values that are already known to be credentials, however they are spelt."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, quote_plus, unquote

from recallboard.privacy.spans import Span, fold

_FEW = 8
_GRAM = 4


class KnownValues:
    """Each value has at least eight characters. Letter case and escaping make no difference."""

    def __init__(self, values: Iterable[str]) -> None:
        self.origins = {_encoded(form): value for value in sorted(values) for form in _spellings(value)}
        # However a value is aligned, one of its last four runs of four bytes starts at a multiple of four.
        self._by_gram: dict[int, list[bytes]] = {}
        for form in self.origins:
            for shift in range(_GRAM):
                gram = form[len(form) - shift - _GRAM : len(form) - shift]
                self._by_gram.setdefault(memoryview(gram).cast("I")[0], []).append(form)
        self._grams = frozenset(self._by_gram)

    def occur_in(self, data: bytes) -> bool:
        return bool(self.origins) and any(self._present(data.lower()))

    def spans(self, text: str) -> Iterator[tuple[Span, str]]:
        """Each occurrence, with the value that it is a spelling of."""
        if not self.origins:
            return
        data = _encoded(text)
        if forms := sorted(self._present(data)):
            folded = fold(text)
            for form in forms:
                for found in re.finditer(re.escape(fold(form.decode(errors="replace"))), folded):
                    yield Span(*found.span(), ""), self.origins[form]

    def _present(self, data: bytes) -> Iterator[bytes]:
        forms: Iterable[bytes] = self.origins
        if len(self.origins) > _FEW:
            aligned = memoryview(data)[: len(data) - len(data) % _GRAM].cast("I")
            forms = {form for gram in self._grams.intersection(aligned) for form in self._by_gram[gram]}
        return (form for form in forms if form in data)


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace").lower()


def _spellings(value: str) -> set[str]:
    if value.isascii() and value.isalnum():
        return {value}
    value = value.encode(errors="replace").decode()
    in_html = html.escape(value)
    in_json = json.dumps(value)[1:-1]
    forms = {
        value,
        value.lower(),
        value.replace("_", r"\_").replace("*", r"\*"),
        in_html,
        in_html.replace("&#x27;", "&#39;").replace("&quot;", "&#34;"),
        html.escape(value, quote=False),
        in_json,
        in_json.replace("/", r"\/"),
        re.sub("[<>&']", lambda found: f"\\u{ord(found.group()):04x}", in_json),
        json.dumps(value, ensure_ascii=False)[1:-1],
        quote(value),
        quote(value, safe=""),
        quote_plus(value),
        unquote(value),
    }
    return {form for form in forms if len(form) >= 2 * _GRAM}
