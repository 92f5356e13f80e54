"""Audit the Markdown memory of AI agents and publish it as a static site."""

from importlib import import_module
from typing import TYPE_CHECKING

from recallboard.errors import RecallboardError, UsageError
from recallboard.version import __version__

if TYPE_CHECKING:
    from recallboard.api import build_report, report_schema

__all__ = ["RecallboardError", "UsageError", "__version__", "build_report", "report_schema"]


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that the quick commands do not pay for it."""
    if name in __all__:
        return getattr(import_module("recallboard.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
