"""How templates become Python. A wheel carries them compiled, so its build loads this file, with only Jinja at hand."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import BaseLoader, Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension

_FOLDERS = ("pages/", "parts/", "rows/")
_INDENT = re.compile(r"(%\}\n ) +|(?<=\n)(?<!%\}\n) +")
"""A block tag takes its line break with it, so one space has to stay after it."""


class Unindent(Extension):
    """Templates are indented for their readers; pages need not be."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _INDENT.sub(r"\1", source)


def bare_environment(loader: BaseLoader) -> Environment:
    """Unlike MkDocs' own, it escapes everything."""
    return Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        extensions=[Unindent],
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        # Folding constants takes a fifth of the compile time, and these templates have next to none.
        optimized=False,
    )


def compiled_name() -> str:
    """Compiled templates fit only the Jinja that made them."""
    return f"templates-jinja-{jinja2.__version__}"


def compile_templates(source: Path, target: Path) -> None:
    environment = bare_environment(FileSystemLoader(source))
    environment.filters = _AnyFilter(environment.filters)
    environment.compile_templates(
        target, filter_func=lambda name: name.startswith(_FOLDERS), zip=None, ignore_errors=False
    )


class _AnyFilter(dict[str, Callable[..., Any]]):
    """The compiler asks of a filter only whether it exists and wants the context, which none of ours does."""

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(name, str)
