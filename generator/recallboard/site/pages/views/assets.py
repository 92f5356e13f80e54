"""Our styles, scripts and logo."""

from recallboard.bundled import bundled
from recallboard.site.pages.plan import Plan


def add_to(plan: Plan) -> None:
    assets = bundled("theme_overrides/assets")
    for file in sorted(assets.iterdir()):
        plan.files[f"assets/{file.name}"] = file.read_bytes
    as_of = f'var recallboardAsOf = "{plan.view.memory.as_of}";\n'.encode()
    scripts = [plan.files.pop(f"assets/{name}.js") for name in ("packing", "dashboard")]
    plan.files["assets/dashboard.js"] = lambda: as_of + b"".join(script() for script in scripts)
    # A host site loads the second and third of these; our own frame loads all three as one.
    plan.files["assets/dashboard.css"] = _stylesheet
    sheets = [plan.files.pop("assets/frame.css"), _stylesheet, plan.files["assets/search.css"]]
    plan.files["assets/site.css"] = lambda: b"\n".join(sheet() for sheet in sheets)


def _stylesheet() -> bytes:
    """Written as several files, in the order of their names, and served as one."""
    return b"\n".join(file.read_bytes() for file in sorted(bundled("theme_overrides/styles").glob("*.css")))
