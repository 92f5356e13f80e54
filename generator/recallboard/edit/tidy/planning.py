"""Works through what can be done in memory until nothing is left, so that a second run has nothing to do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from recallboard.edit import archive
from recallboard.edit.changes import Changes
from recallboard.edit.diffs import diff
from recallboard.edit.fitting import Fitter
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import Privacy, TextFile
from recallboard.edit.tidy import removals
from recallboard.edit.tidy.removals import Removal
from recallboard.edit.tidy.renaming import follow_renames
from recallboard.edit.tidy.trimming import trimmed
from recallboard.model.document import Document, Entry
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory
from recallboard.patterns import find_promotion
from recallboard.rules import audit

_MOST_ROUNDS = 40
_FOR_A_PERSON = ("conflict",)
_FOR_FITTING = ("junk-promoted", "truncated", "over-budget")


@dataclass
class Plan:
    files: list[TextFile] = field(default_factory=list)
    """With their edits, in the order of saving."""
    archives: list[TextFile] = field(default_factory=list)
    archived: list[str] = field(default_factory=list)
    """A line on each entry, as are the lists below."""
    moved: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)


def tidy(opened: OpenWorkspace, *, write: bool = False, fit: bool = False, reviewed: bool = False) -> list[str]:
    """Returns the diff, and then a list of each kind of change. `opened` must be assessed."""
    plan = plan_tidy(opened, fit=fit, reviewed=reviewed)
    if write:
        opened.save(plan.files)
    archives = ", ".join(file.path for file in plan.archives)
    lists = {
        f"{'Archived' if write else 'To be archived'} in {archives}:": plan.archived,
        f"{'Moved' if write else 'To be moved'}:": plan.moved,
        f"{'Renamed' if write else 'To be renamed'}:": plan.renamed,
        "Left for you to decide:": plan.left,
    }
    shown = diff((file for file in plan.files if file not in plan.archives), opened.run.masker)
    parts = ("\n  ".join([title, *lines]) for title, lines in lists.items() if lines)
    return [f"{shown}\n" if shown else NOTHING, *parts]


NOTHING = "Nothing to tidy."


def plan_tidy(opened: OpenWorkspace, *, fit: bool = False, reviewed: bool = False) -> Plan:
    """For the agent that was named, or else for all. One change can lead to another, as a trimmed rule to a merge."""
    planner, memory = _Planner(opened, fit, reviewed), opened.run.memory
    for _ in range(_MOST_ROUNDS):
        if not planner.do_round(memory):
            break
        memory = planner.changes.memory()
    return replace(planner.plan, files=planner.changes.files, archives=planner.changes.archives)


class _Planner:
    def __init__(self, opened: OpenWorkspace, fit: bool, reviewed: bool) -> None:
        self.opened, self.changes, self.plan = opened, Changes(opened), Plan()
        self._fitter, self._reviewed = Fitter(self.changes) if fit else None, reviewed
        self._first_said: dict[str, str] = {}
        """What is left keeps its first wording, whose line numbers are still those of the files on disk."""

    def do_round(self, memory: Memory) -> bool:
        """Whether it changed anything. Text is moved only once nothing more can be removed."""
        promotion = find_promotion(memory, self.opened.settings)
        found = audit(memory, promotion, self.opened.settings)
        findings = [one for one in found if not one.silenced and self._covers(memory.by_path.get(one.path))]
        if renamed := follow_renames(self.changes, memory, findings):
            self.plan.renamed += renamed
            return True
        wanted = [*removals.proved(memory, promotion, findings)]
        wanted += removals.scraps(memory, findings) if self._fitter else ()
        wanted += removals.settled(memory, [one for one in found if one.silenced]) if self._reviewed else ()
        checked = [self._checked(memory, removal) for removal in wanted if self._covers(removal.document)]
        sure = {removal.entry.id: removal for removal in reversed(checked) if not removal.doubt}
        self._list_left([removal for removal in checked if removal.entry.id not in sure], memory, findings)
        if ready := [removal for removal in sure.values() if getattr(removal.relies_on, "id", None) not in sure]:
            self._carry_out(sorted(ready, key=lambda removal: (removal.document.path, removal.entry.start)))
            return True
        moved = self._fitter.make_room(memory, findings) if self._fitter else []
        self.plan.moved += moved
        self.plan.left += self._fitter.remaining if self._fitter and not moved else ()
        return bool(moved)

    def _covers(self, document: Document | None) -> bool:
        named = self.opened.named
        return document is not None and (named is None or self.opened.id_of(named) in document.agents)

    def _checked(self, memory: Memory, removal: Removal) -> Removal:
        if removal.doubt:
            return removal
        document, entry, other = removal.document, removal.entry, removal.relies_on
        copies = self.changes.copies(document)
        doubt = next(filter(None, (archive.why_stuck(copy.file, document, entry) for copy in copies)), "")
        if not copies:
            doubt = "It lies in another agent's folder."
        elif any(copy.file.is_read_only for copy in copies):
            doubt = "Its file is read-only."
        elif removal.trims and (entry.private or copies[0].file.excerpt(entry.start, entry.end) != entry.text):
            doubt = "It holds a credential, or private or hidden text."
        elif other and other.path != entry.path:
            theirs, own = (Privacy.of([memory.by_path[one.path].location]) for one in (other, entry))
            doubt = next((f"The other file is {way}." for way in theirs.beyond(own)), doubt)
        return replace(removal, doubt=doubt)

    def _carry_out(self, ready: Sequence[Removal]) -> None:
        self.plan.archived += (self._line(removal.document, removal.entry.start, removal.reason) for removal in ready)
        for removal in reversed(ready):  # From the foot of each file, so that the lines above keep their numbers.
            document, entry = removal.document, removal.entry
            for copy in self.changes.copies(document):
                if removal.trims:
                    self.changes.keep(copy, document, entry, (entry.start, entry.end), removal.reason)
                    copy.file.replace(entry.start, entry.end, trimmed(entry))
                else:
                    self.changes.remove(copy, document, entry, removal.reason)

    def _list_left(self, unsure: Iterable[Removal], memory: Memory, findings: Iterable[Finding]) -> None:
        left = {
            f"{one.entry.id} {one.reason}": self._line(
                one.document, one.entry.start, one.reason, one.doubt, _by_hand(one.entry)
            )
            for one in unsure
        }
        for finding in findings:
            if finding.rule in _FOR_A_PERSON or (finding.rule in _FOR_FITTING and not self._fitter):
                advice = finding.fix if finding.rule in _FOR_A_PERSON else "`recallboard tidy --fit` deals with it."
                left[finding.fingerprint] = self._line(
                    memory.by_path[finding.path], finding.line, finding.message, advice
                )
        self.plan.left = [self._first_said.setdefault(key, line) for key, line in left.items()]

    def _line(self, document: Document, line: int, *said: str) -> str:
        return f"{self.changes.first_place(document, line)}: {' '.join(said)}"


def _by_hand(entry: Entry) -> str:
    """Its id, which `forget` and `note --replaces` take, and which outlasts the edits above it."""
    return f"[{entry.id}]"
