"""Our styles, scripts and logo."""

from recallboard.bundled import bundled
from recallboard.site.pages.plan import Plan


def add_to(plan: Plan) -> None:
    for file in sorted(bundled("theme_overrides/assets").iterdir()):
        plan.files[f"assets/{file.name}"] = file.read_bytes
    plan.files["assets/dashboard.css"] = _stylesheet


def _stylesheet() -> bytes:
    """Written as several files, in the order of their names, and served as one."""
    return b"\n".join(file.read_bytes() for file in sorted(bundled("theme_overrides/styles").glob("*.css")))
