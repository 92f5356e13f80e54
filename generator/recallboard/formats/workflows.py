"""The CI files that `recallboard init --ci` writes. Their text is in `ci/`."""

import json
import re
from importlib.resources import files

from recallboard.errors import UsageError

WORKFLOW_PATHS = {"github": ".github/workflows/recallboard.yml", "gitlab": ".gitlab-ci.yml"}
"""From the repository's top."""

_SOURCE_VARIABLE = {
    "github": "${{ secrets.RECALLBOARD_SOURCE || vars.RECALLBOARD_SOURCE }}",
    "gitlab": "$RECALLBOARD_SOURCE",
}
_PAGES_SETTING = {
    "github": "Under Settings > Pages, set the source to GitHub Actions.",
    "gitlab": "To keep it to members, limit Pages under Settings > General > Visibility.",
}
_PLACEHOLDER = re.compile(r"@(SOURCE|PATH|PUBLIC)@")
_LOGIN_IN_URL = re.compile(r"https?://[^/\s$]*@")


def workflow_files(ci: str, source: str | None, pages: bool, path: str = ".") -> dict[str, str]:
    """`source` is what pip installs; without one, the workflow reads a CI variable. `path` leads to the memory.

    It is never the bare name `recallboard`: the package is on no index, so that name would be a stranger's.
    """
    if source is not None:
        _require_usable(source)
    values = {
        "SOURCE": _SOURCE_VARIABLE[ci] if source is None else json.dumps(source, ensure_ascii=False),
        "PATH": json.dumps(f"./{path}" if path.startswith("-") else path, ensure_ascii=False),
        "PUBLIC": " --public" if pages else "",
    }
    parts = (ci, f"{ci}-{'pages' if pages else 'artifact'}")
    text = "".join((files("recallboard.formats") / "ci" / f"{part}.yml").read_text("utf-8") for part in parts)
    return {WORKFLOW_PATHS[ci]: _PLACEHOLDER.sub(lambda found: values[found.group(1)], text)}


def workflow_advice(ci: str, source: str | None, pages: bool) -> list[str]:
    """What the user must know, or still has to do."""
    advice = []
    if pages:
        advice.append(
            "Warning: a Pages site is usually public, even when its repository is private. "
            f"Read the result of `recallboard build --public` before you push. {_PAGES_SETTING[ci]}"
        )
    if source is None:
        advice.append(
            "Recallboard is on no package index: set the CI variable RECALLBOARD_SOURCE to a git URL or a wheel "
            "to install it from, or name one with --source. If the URL holds a token, make it a secret of that name."
        )
    if ci == "gitlab":
        advice.append("GitLab keeps schedules outside this file: add a weekly one under Build > Pipeline schedules.")
    return advice


def _require_usable(source: str) -> None:
    if _LOGIN_IN_URL.search(source):
        raise UsageError("--source holds a login, which would be committed; use the CI secret RECALLBOARD_SOURCE")
    if not source.isprintable() or source.startswith("-") or "${{" in source or not re.search(r"/|\.whl$", source):
        raise UsageError("--source must be a git URL such as git+https://host/recallboard.git@v1, or a path or a wheel")
