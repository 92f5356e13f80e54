"""The site's sections, and the addresses that only pages link to. The report's own are in `model.urls`."""

from dataclasses import dataclass
from enum import Enum
from urllib.parse import quote, urlencode

from recallboard.model.urls import TEAM_FOLDER, unique_slug

OVERVIEW = "index.html"
AGENTS = f"{TEAM_FOLDER}/agents/index.html"
FINDINGS = f"{TEAM_FOLDER}/findings/index.html"
RULES = f"{TEAM_FOLDER}/rules/index.html"
QUEUE = f"{TEAM_FOLDER}/queue/index.html"
READY = f"{TEAM_FOLDER}/learning/ready.html"
DAYS_CLEAR = f"{TEAM_FOLDER}/learning/days-clear.html"
TRANSFERS = f"{TEAM_FOLDER}/learning/across-the-team.html"
FUNNEL = f"{TEAM_FOLDER}/learning/funnel.html"
SKILLS = f"{TEAM_FOLDER}/skills/index.html"
MONTHS = f"{TEAM_FOLDER}/months/index.html"
KNOWLEDGE = f"{TEAM_FOLDER}/knowledge/index.html"
TAGS = f"{TEAM_FOLDER}/tags/index.html"
PROJECTS = f"{TEAM_FOLDER}/projects/index.html"
SOURCES = f"{TEAM_FOLDER}/sources/index.html"
SKIPPED = f"{TEAM_FOLDER}/sources/skipped.html"
WITHHELD = f"{TEAM_FOLDER}/sources/withheld.html"
REVIEW = f"{TEAM_FOLDER}/sources/review.html"
GUIDE = f"{TEAM_FOLDER}/guide/index.html"
METHODS = f"{TEAM_FOLDER}/guide/methods.html"
FEED = "feed.xml"
REPORT = "report.json"
BADGE = "badge.svg"


def weeks_url(agent: str | None = None) -> str:
    return f"{agent or TEAM_FOLDER}/weeks/index.html"


def score_url(agent: str | None = None) -> str:
    return f"{agent}/score.html" if agent else f"{TEAM_FOLDER}/findings/score.html"


def tools_url(agent: str) -> str:
    return f"{agent}/tools.html"


def tag_url(tag: str) -> str:
    return f"{TEAM_FOLDER}/tags/{unique_slug(tag.casefold())}.html"


def project_url(project: str) -> str:
    return f"{TEAM_FOLDER}/projects/{unique_slug(project.casefold())}.html"


def subject_url(key: str) -> str:
    return f"{TEAM_FOLDER}/knowledge/{unique_slug(key)}.html"


def findings_url(**filters: str | None) -> str:
    return _filtered(FINDINGS, filters)


def knowledge_url(**filters: str | None) -> str:
    return _filtered(KNOWLEDGE, filters)


def _filtered(url: str, filters: dict[str, str | None]) -> str:
    query = urlencode({name: value for name, value in filters.items() if value}, errors="replace")
    return f"{url}?{query}" if query else url


def root_of(url: str) -> str:
    """The way up from a page to the site's top, with its closing slash."""
    return "../" * url.count("/") or "./"


def relative(root: str, url: str) -> str:
    """A link from a page with that root. The query and fragment of `url` must be quoted already."""
    return root + (url if url.isascii() else quote(url, safe="/#?&=%+"))


@dataclass(frozen=True, slots=True)
class Anchor:
    href: str
    """Relative to the page."""
    text: str


class Section(Enum):
    """The whole navigation: it is the same size however much memory there is."""

    OVERVIEW = "Overview", OVERVIEW
    KNOWLEDGE = "Knowledge", KNOWLEDGE
    AGENTS = "Agents", AGENTS
    FINDINGS = "Findings", FINDINGS
    PROMOTION = "Promotion", QUEUE
    SKILLS = "Skills", SKILLS
    DIGESTS = "Digests", weeks_url()
    SOURCES = "Sources", SOURCES
    GUIDE = "Guide", GUIDE

    def __init__(self, label: str, url: str) -> None:
        self.label = label
        self.url = url
