"""The four ways for a memory to fail. Where there is too little to go on, the answer is unknown."""

from datetime import timedelta

from recallboard.model.memory import Memory
from recallboard.model.promotion import FailureMode, FunnelCounts, Promotion
from recallboard.model.vocabulary import CURATED, Gate, Layer, Origin, Outcome, Role
from recallboard.text.counting import count

Verdict = tuple[bool | None, str]

_ENOUGH_NOTES, _ENOUGH_ENTRIES = 14, 10
_NOTES_PER_KEPT = 20
_RECENT_DAYS, _OLD_DAYS = 30, 90


def failure_modes(
    agent: str | None, memory: Memory, total: FunnelCounts, promotion: Promotion
) -> tuple[FailureMode, ...]:
    return (
        FailureMode(
            "recording-everything",
            *_recording_everything(agent, memory, total),
            "Write down what would change a later task, and distil the notes once a week.",
        ),
        FailureMode(
            "never-acting",
            *_never_acting(agent, memory, total, promotion),
            "Fix or promote the top of the queue, and automate each rule that keeps failing.",
        ),
        FailureMode(
            "never-retrieving",
            *_never_retrieving(agent, memory),
            "Start each task with `recallboard recall --log`.",
        ),
        FailureMode(
            "never-deleting",
            *_never_deleting(agent, memory, promotion),
            "Run `recallboard tidy`, and archive what no longer holds.",
        ),
    )


def _recording_everything(agent: str | None, memory: Memory, total: FunnelCounts) -> Verdict:
    entries = [e for d in memory.of(agent, *CURATED) if d.role is not Role.ARCHIVE for e in d.entries]
    chaff = sum(
        e.origin is Origin.AUTO_PROMOTED or e.assessment.outcome(Gate.REUSABLE) is Outcome.FAIL for e in entries
    )
    if len(entries) >= _ENOUGH_ENTRIES and 2 * chaff > len(entries):
        return True, f"{chaff} of {len(entries)} curated entries are one-off or were copied in by a machine."
    if total.notes < _ENOUGH_NOTES:
        return None, f"It takes {_ENOUGH_NOTES} notes to tell; there {_are(total.notes)}."
    rose = total.kept + total.skills
    beside = f"{count(total.kept, 'kept lesson')} and {count(total.skills, 'skill')}"
    return rose * _NOTES_PER_KEPT < total.notes, f"Beside {total.notes} notes stand {beside}."


def _never_acting(agent: str | None, memory: Memory, total: FunnelCounts, promotion: Promotion) -> Verdict:
    lasting = [c for c in promotion.candidates if c.is_sure and c.days >= 3 and (agent is None or agent in c.agents)]
    ignored = sum(not candidate.lineage for candidate in lasting)
    own = {document.path for document in memory.of(agent, Layer.DAILY)}
    broken = sum(len({quote.day for quote in rule.recurrences if quote.path in own}) > 1 for rule in promotion.rules)
    if 2 * ignored > len(lasting):
        return True, f"No rule or skill was found for {count(ignored, 'pattern')} seen on three or more days."
    if broken:
        return True, f"{count(broken, 'written rule')} failed again on two or more days."
    if not lasting and total.notes < _ENOUGH_NOTES:
        return None, "Nothing has come up on three days yet."
    return False, f"{len(lasting) - ignored} of {count(len(lasting), 'pattern')} seen on three or more days led on."


def _never_retrieving(agent: str | None, memory: Memory) -> Verdict:
    since = memory.as_of - timedelta(_RECENT_DAYS)
    counted = [s for s in memory.skills if s.folder.use_count is not None and agent in (None, *s.agents)]
    if not counted and not (memory.recall_logged if agent is None else agent in memory.recall_logged):
        return None, "There is no recall or usage log, so use is unknown."
    own = (recall for recall in memory.recalls if agent in (None, recall.agent))
    recalled = [recall.path for recall in own if since <= (recall.day or since) <= memory.as_of]
    used = {s.path for s in counted if s.folder.use_count and (s.folder.last_used or since) >= since}
    used |= {skill.path for skill in memory.skills}.intersection(recalled)
    shown = f"{count(len(recalled), 'passage')} recalled and {count(len(used), 'skill')} used"
    return not recalled and not used, f"The logs show {shown} in the last {_RECENT_DAYS} days."


def _never_deleting(agent: str | None, memory: Memory, promotion: Promotion) -> Verdict:
    curated = [document for document in memory.of(agent, *CURATED) if document.role is not Role.ARCHIVE]
    paths = {document.path for document in curated}
    loaded = (file for startup in memory.startups if agent in (None, startup.agent) for file in startup.files)
    if overgrown := {file.path for file in loaded if file.cut and file.path in paths}:
        return True, f"{count(len(overgrown), 'curated file')} grew past what the runtime loads."
    covered = {s.entry for s in promotion.skill_sources if s.archivable and s.quote.path in paths}
    if len(covered) >= 3:
        return True, f"{len(covered)} entries are still kept although a skill covers them."
    ages = [(memory.as_of - entry.dated.day).days for document in curated for entry in document.entries if entry.dated]
    if len(ages) < _ENOUGH_ENTRIES:
        return None, f"It takes {_ENOUGH_ENTRIES} dated entries to tell; there {_are(len(ages))}."
    old = sum(age > _OLD_DAYS for age in ages)
    archives = any(document.role is Role.ARCHIVE for document in memory.of(agent))
    reason = f"{old} of {len(ages)} dated entries went unreviewed for over {_OLD_DAYS} days"
    return 2 * old > len(ages) and not archives, f"{reason}, and there is {'an' if archives else 'no'} archive."


def _are(number: int) -> str:
    return "is 1" if number == 1 else f"are {number}"
