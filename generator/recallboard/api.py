"""The Python API. Everything else in the package may change between releases."""

import json
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any, cast

from recallboard.config import settings_for
from recallboard.config.as_of import as_of_day
from recallboard.formats.leaks import require_clean
from recallboard.formats.report_json import report_json
from recallboard.formats.schema import schema_text
from recallboard.pipeline import Run


def build_report(
    *paths: str | PathLike[str],
    as_of: date | str | None = None,
    config: str | PathLike[str] | None = None,
    public: bool = False,
) -> dict[str, Any]:
    """Audit the memory in `paths`, or in the current folder, and return what `check --format json` prints.

    Nothing is written or printed. A wrong path, date or setting raises `UsageError`, and any other
    failure its base class, `RecallboardError`.
    """
    folders = [Path(path) for path in paths] or [Path()]
    run = Run(folders, settings_for(folders, Path(config) if config else None, as_of_day(as_of), public=public))
    data = report_json(run.published).encode()
    require_clean(run.masker, data, "the report")
    return cast(dict[str, Any], json.loads(data))


def report_schema() -> dict[str, Any]:
    """The JSON Schema that every report follows."""
    return cast(dict[str, Any], json.loads(schema_text()))
