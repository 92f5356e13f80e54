"""Chooses as few parts to move as will make room."""

from collections.abc import Iterable, Sequence

from recallboard.edit.changes import Changes
from recallboard.edit.fitting.excesses import Excess, excesses
from recallboard.edit.fitting.moving import index_cost, move, subject_of
from recallboard.edit.fitting.parts import Cutter, Part, Stage, is_rule
from recallboard.model.document import Document
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer


class Fitter:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self._were_cut: set[tuple[str, ...]] = set()
        self.remaining: list[str] = []
        """After a round that moved nothing: a line on each file that is still too long."""

    def make_room(self, memory: Memory, findings: Iterable[Finding]) -> list[str]:
        """One round, for the limits that a finding is about. Returns a line on each move."""
        reported = {finding.path for finding in findings if finding.rule in ("truncated", "over-budget")}
        done: list[str] = []
        touched: set[str] = set()
        remaining = {}
        for excess in excesses(memory, self._changes.opened.settings.audit):
            if reported.isdisjoint(excess.paths) or not touched.isdisjoint(excess.paths):
                continue
            if excess.is_cut:
                self._were_cut.add(excess.paths)
            documents = [memory.by_path[path] for path in excess.paths if path in memory.by_path]
            cutters = {one: self._cutter(memory, one, excess) for one in documents if self._may_change(one)}
            most, bulk = max(excess.wanted, excess.limit // 8), excess.limit // 2
            chosen = self._choose([part for cutter in cutters.values() for part in cutter.parts(most, bulk)], excess)
            for document, cutter in cutters.items():
                if own := sorted((part for part in chosen if part.document is document), key=lambda part: part.start):
                    touched.add(document.path)
                    for copy in self._changes.copies(document):
                        done += move(self._changes, copy, own, cutter.last_line)
            remaining[excess.paths, excess.unit] = _what_remains(excess, documents, is_fixed=not cutters)
        self.remaining = list(remaining.values())
        return done

    def _cutter(self, memory: Memory, document: Document, excess: Excess) -> Cutter:
        file = self._changes.copies(document)[0].file
        return Cutter(memory, document, file, excess.measure, is_cut=excess.paths in self._were_cut)

    def _may_change(self, document: Document) -> bool:
        if document.layer in (Layer.DAILY, Layer.SKILLS) or document.plain_only:
            return False
        copies = self._changes.copies(document)
        return bool(copies) and not any(copy.file.is_read_only for copy in copies)

    def _choose(self, parts: Sequence[Part], excess: Excess) -> list[Part]:
        """Detail goes until there is room to grow. Of rules and identity, no more goes than it takes."""
        chosen: list[Part] = []
        titles: set[tuple[str, str]] = set()
        saved = 0
        for part in sorted(parts, key=lambda part: part.order):
            is_costly = part.stage >= Stage.BULK
            is_dear = is_costly or part.is_identity or any(map(is_rule, part.entries))
            if saved >= (excess.needed if is_dear else excess.wanted):
                continue
            if part.stage >= Stage.RULES and excess.paths not in self._were_cut:
                break
            if is_costly and any(_overlap(part, other) for other in chosen):
                inner = [other for other in chosen if _overlap(part, other)]
                if any(other.start <= part.start and part.end <= other.end for other in inner):
                    continue
                chosen = [other for other in chosen if other not in inner]
                saved -= sum(excess.measure(other.text) for other in inner)
            key = (part.document.path, subject_of(part))
            saved += excess.measure(part.text) - (0 if key in titles else excess.measure(index_cost(key[1])))
            titles.add(key)
            chosen.append(part)
        # A large part may have made smaller ones needless.
        for part in [part for part in reversed(chosen) if part.stage >= Stage.RULES]:
            if saved - excess.measure(part.text) >= excess.needed:
                chosen.remove(part)
                saved -= excess.measure(part.text)
        return chosen if saved > 0 else []


def _overlap(one: Part, other: Part) -> bool:
    return one.document is other.document and one.start <= other.end and other.start <= one.end


def _what_remains(excess: Excess, documents: Sequence[Document], *, is_fixed: bool) -> str:
    largest = max(documents, key=lambda document: document.tokens).path
    subject = f"{largest}: It has" if len(documents) == 1 else f"{largest}: With the other start-up files, it has"
    why = "The file cannot be changed here." if is_fixed else "What remains is rules, or text that has to stay."
    return (
        f"{subject} {excess.size:,} {excess.unit}, and the limit is {excess.limit:,}. {why} "
        f"Shorten it by {excess.needed:,} by hand, or turn a procedure into a skill."
    )
