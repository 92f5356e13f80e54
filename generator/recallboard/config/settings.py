"""Every setting with its type and default. The loader validates against these annotations."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

from recallboard.config.checks import (
    Between,
    OneOf,
    is_format_version,
    is_glob,
    is_layer_or_glob,
    is_name,
    is_plausible_day,
    is_time_zone,
    is_web_address,
)
from recallboard.model.vocabulary import DEFAULT_SEVERITY, RUNTIMES, Layer, Severity

Count = Annotated[int, Between(1)]
Day = Annotated[date, is_plausible_day]
Days = Annotated[int, Between(1, 36_500)]
Glob = Annotated[str, is_glob]
Name = Annotated[str, is_name]
RuleName = Annotated[str, OneOf(tuple(DEFAULT_SEVERITY))]
RuntimeName = Annotated[str, OneOf(RUNTIMES)]
WebAddress = Annotated[str, is_web_address]


@dataclass(frozen=True)
class AgentSettings:
    id: Name | None = None
    name: str | None = None
    runtime: RuntimeName | None = None


@dataclass(frozen=True)
class RuntimeLimits:
    """Overrides of a runtime profile, in that runtime's unit."""

    file_limit: Count | None = None
    total_limit: Count | None = None
    line_limit: Count | None = None
    skill_limit: Count | None = None
    """For the list of skills, in characters."""
    files: Mapping[str, Count] = field(default_factory=dict)
    """Limits for single files, by name."""
    also_load: tuple[str, ...] = ()
    """Further start-up files, such as TOOLS.md in older OpenClaw releases."""


@dataclass(frozen=True)
class Silence:
    rule: RuleName
    path: Glob | None = None
    fingerprint: str | None = None
    reason: str = ""


@dataclass(frozen=True)
class AuditSettings:
    stale_days: Days = 7
    undistilled_days: Days = 7
    silent_days: Days = 7
    near_limit: Annotated[float, Between(0.1, 1)] = 0.9
    mistakes_tokens: Count = 4000
    token_budget: Count | None = None
    duplicate_similarity: Annotated[float, Between(0.5, 1)] = 0.8
    ignore: tuple[RuleName, ...] = ()
    severity: Mapping[RuleName, Severity] = field(default_factory=dict)
    silence: tuple[Silence, ...] = ()


@dataclass(frozen=True)
class PromotionSettings:
    dismissed: tuple[str, ...] = ()


@dataclass(frozen=True)
class PrivacySettings:
    public: bool = False
    withhold: tuple[Annotated[str, is_layer_or_glob], ...] = ()
    """Layer names or globs, as is `publish`."""
    publish: tuple[Glob, ...] = ()
    only: tuple[Annotated[str, is_layer_or_glob], ...] | None = None
    """If given, every file that it does not name is withheld."""


@dataclass(frozen=True)
class SiteSettings:
    title: str = "Recallboard"
    url: WebAddress | None = None
    repo_url: WebAddress | None = None
    branch: str = "main"
    index: bool = False


@dataclass(frozen=True)
class HistorySettings:
    since: Day | None = None
    trend_weeks: Annotated[int, Between(0, 520)] = 12


@dataclass(frozen=True)
class RecallSettings:
    synonyms: tuple[tuple[str, ...], ...] = ()
    budget: Count = 1500
    brief_budget: Count = 8000
    model: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Settings:
    version: Annotated[int, is_format_version] = 1
    as_of: Day | None = None
    timezone: Annotated[str, is_time_zone] | None = None
    exclude: tuple[Glob, ...] = ()
    paths: Mapping[str, Name] = field(default_factory=dict)
    """The name that leads each PATH's paths, by that PATH."""
    agents: Mapping[str, AgentSettings] = field(default_factory=dict)
    """By the agent's root."""
    layers: Mapping[Glob, Layer] = field(default_factory=dict)
    runtimes: Mapping[RuntimeName, RuntimeLimits] = field(default_factory=dict)
    audit: AuditSettings = field(default_factory=AuditSettings)
    promotion: PromotionSettings = field(default_factory=PromotionSettings)
    privacy: PrivacySettings = field(default_factory=PrivacySettings)
    site: SiteSettings = field(default_factory=SiteSettings)
    history: HistorySettings = field(default_factory=HistorySettings)
    recall: RecallSettings = field(default_factory=RecallSettings)
    files: tuple[Path, ...] = field(default=(), metadata={"settable": False})
    """Those that were read, as real paths: the one that rules, then any that only add to `privacy`."""

    @property
    def zone(self) -> tzinfo | None:
        """None leaves each commit in the zone that it was made in, and the clock in the machine's."""
        return ZoneInfo(self.timezone) if self.timezone else None

    @property
    def today(self) -> date:
        return self.as_of or datetime.now(self.zone).date()
