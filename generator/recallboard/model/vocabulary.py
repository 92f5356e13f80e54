"""The fixed names used in reports and settings."""

from enum import StrEnum


class Layer(StrEnum):
    IDENTITY = "identity"
    MISTAKES = "mistakes"
    STATE = "state"
    DAILY = "daily"
    LONGTERM = "longterm"
    KNOWLEDGE = "knowledge"
    OBSERVATIONS = "observations"
    SKILLS = "skills"


CURATED = frozenset({Layer.LONGTERM, Layer.MISTAKES, Layer.OBSERVATIONS})
PERISHABLE = frozenset({Layer.STATE, Layer.LONGTERM, Layer.KNOWLEDGE, Layer.OBSERVATIONS})


class Role(StrEnum):
    """What a file's place says about it, beyond its layer."""

    NOTE = "note"
    USER = "user"
    INDEX = "index"
    """A MEMORY.md whose job is to link to topic files."""
    ONE_MEMORY = "one-memory"
    """The whole file is one entry: an auto-memory topic, a solution."""
    SKILL = "skill"
    SKILL_REFERENCE = "skill-reference"
    DREAMING = "dreaming"
    ARCHIVE = "archive"
    """Retired curated text: shown and searchable, never audited."""


class Origin(StrEnum):
    """Who wrote a file or an entry. Only authored text counts as activity."""

    AUTHORED = "authored"
    CONVERSATION = "conversation"
    DREAMING = "dreaming"
    AUTO_PROMOTED = "auto-promoted"
    HEARTBEAT = "heartbeat"
    SKELETON = "skeleton"


class Kind(StrEnum):
    LESSON = "lesson"
    FACT = "fact"
    EVENT = "event"
    TASK = "task"


class Gate(StrEnum):
    REUSABLE = "reusable"
    CONCLUSION = "conclusion"
    BOUNDARIES = "boundaries"
    RETRIEVABLE = "retrievable"
    TIMELY = "timely"


class Outcome(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NA = "na"
    UNKNOWN = "unknown"


class Element(StrEnum):
    TIME = "time"
    CONTEXT = "context"
    CONCLUSION = "conclusion"
    NEXT_STEP = "next-step"


class TierField(StrEnum):
    """The fields of a daily entry in the three-tier method."""

    PROJECT = "project"
    CONCLUSION = "conclusion"
    FILE_CHANGES = "file-changes"
    LESSONS = "lessons"
    HASHTAGS = "hashtags"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


RUNTIMES = (
    *("openclaw", "claude-code", "hermes", "codex", "cline", "cursor", "copilot", "gemini", "windsurf", "kiro"),
    *("serena", "letta", "nanobot", "plain"),
)

_RULES_BY_SEVERITY = {
    Severity.ERROR: "secret hidden-text truncated skill-unloadable",
    Severity.WARNING: "stale undistilled silent-agent expired over-budget conflict junk-promoted repeated-mistake "
    "unresolved unfinished-draft "
    "gate-reusable gate-conclusion front-matter unreadable injection not-loaded skill-budget "
    "dead-path dead-command overwritten damaged-text",
    Severity.NOTE: "gate-boundaries gate-retrievable gate-timely duplicate done-in-state story-not-rule "
    "unfilled-template broken-link orphan skill-spec skill-shadowed skill-overlap relative-date misdated",
}
DEFAULT_SEVERITY = {rule: severity for severity, rules in _RULES_BY_SEVERITY.items() for rule in rules.split()}
