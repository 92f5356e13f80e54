"""The JSON Schema of the report."""

from importlib.resources import files


def schema_text() -> str:
    return (files("recallboard.formats") / "report.schema.json").read_text("utf-8")
