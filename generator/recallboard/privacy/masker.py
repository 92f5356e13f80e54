"""Masks a workspace's texts before anything else reads them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from recallboard.model.document import HiddenText, Secret
from recallboard.model.urls import short_hash
from recallboard.privacy.hidden import reveal
from recallboard.privacy.known import KnownValues
from recallboard.privacy.passages import private_passages
from recallboard.privacy.personal import personal_details, personal_numbers
from recallboard.privacy.scan import credential_spans
from recallboard.privacy.spans import MASK, Span, evened, line_finder, merged, replaced
from recallboard.privacy.values import is_distinctive, is_name

_ACCOUNT = re.compile(r"^[a-z]{3,20}[:/](?=.{8})")
_GUESSABLE = 20
_EXCERPT = 500


@dataclass(frozen=True, slots=True)
class Masked:
    text: str
    """Every line is where it was. `<private>` passages are still in it."""
    secrets: tuple[Secret, ...] = ()
    hidden: tuple[HiddenText, ...] = ()
    private_lines: frozenset[int] = frozenset()


class Masker:
    """Learns the distinctive credentials in all the texts, so that each is masked even where nothing labels it."""

    def __init__(self, texts: Iterable[str], *, public: bool = False) -> None:
        self._public = public
        self._found: dict[str, Span] = {}
        numbers: set[tuple[str, str]] = set()
        for raw in texts:
            text, _ = reveal(raw)
            numbers.update(personal_numbers(evened(text)) if public else ())
            for span in credential_spans(text):
                for value in filter(is_distinctive, _parts(text[span.start : span.end])):
                    if span.certain or not is_name(value):
                        known = self._found.get(value, span)
                        self._found[value] = max(known, span, key=lambda one: (one.certain, one.kind))
        self._known = KnownValues(self._found)
        self._numbers = dict(sorted(numbers))
        self._names: dict[str, str] = {}
        learned = sorted((value, span.kind, span.certain) for value, span in self._found.items())
        self.fingerprint = short_hash(public, learned, self._numbers, length=32)
        """Two maskers with the same fingerprint mask every text alike."""

    def mask(self, text: str) -> Masked:
        text, revealed = reveal(text)
        credentials = self._credentials(text)
        masked = self._masked(text, credentials)
        passages = private_passages(masked)
        if not (credentials or revealed or passages):
            return Masked(masked)
        lines_of, masked_lines_of = line_finder(text), line_finder(masked if passages else "")
        secrets = (
            Secret(*lines_of(span), span.kind, _digest(text[span.start : span.end]))
            for span in credentials
            if span.certain
        )
        hidden = (
            HiddenText(*lines_of(span), span.kind, self._plainly_masked(text[span.start : span.end])[:_EXCERPT])
            for span in revealed
        )
        private = (line for first, last in map(masked_lines_of, passages) for line in range(first, last + 1))
        return Masked(masked, tuple(dict.fromkeys(secrets)), tuple(hidden), frozenset(private))

    def clean(self, name: str) -> str:
        """Mask a path or a name. Each part that changes gains a short hash, so that distinct names stay distinct."""
        if name not in self._names:
            is_clean = self._plainly_masked(name) == name
            # The second pass is for what spans several parts, such as a home folder.
            parts = map(self._clean_part, name.split("/"))
            self._names[name] = name if is_clean else self._plainly_masked("/".join(parts))
        return self._names[name]

    def leaks(self, data: bytes) -> bool:
        """Whether an output holds a distinctive credential, in any letter case, plain or escaped."""
        return self._known.occur_in(data)

    def _credentials(self, text: str) -> list[Span]:
        elsewhere = (
            self._found[value]._replace(start=span.start, end=span.end) for span, value in self._known.spans(text)
        )
        return merged([*credential_spans(text), *elsewhere])

    def _masked(self, text: str, credentials: list[Span]) -> str:
        text = replaced(text, credentials, lambda _: MASK)
        details = merged(personal_details(evened(text), self._numbers)) if self._public else []
        return replaced(text, details, lambda span: f"‹{span.kind}›")

    def _plainly_masked(self, text: str) -> str:
        text, _ = reveal(text)
        return self._masked(text, self._credentials(text))

    def _clean_part(self, part: str) -> str:
        suffix = PurePosixPath(part).suffix if part.lower().endswith(".md") else ""
        stem = part.removesuffix(suffix)
        masked = self._plainly_masked(stem)
        return part if masked == stem else f"{masked}-{short_hash(part, length=6)}{suffix}"


def credentials_in(text: str) -> tuple[Secret, ...]:
    """The credentials in one text that stands alone."""
    return Masker([text]).mask(text).secrets


def _parts(value: str) -> list[str]:
    """A key block is known by each of its lines, and `account:password` by the password."""
    value = _ACCOUNT.sub("", value)
    return [line.strip(" \t>\"',") for line in value.replace("\\n", "\n").split("\n")]


def _digest(value: str) -> str:
    """Digests reach published fingerprints, so that of a short value is too short to confirm a guess."""
    return short_hash("credential", value, length=12 if len(value) >= _GUESSABLE else 3)
