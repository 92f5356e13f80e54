"""Reads and decodes each file at most once in a run."""

import json
from typing import Any

from recallboard.workspace.decoding import Decoded, NotTextError, decode
from recallboard.workspace.scanning import describe
from recallboard.workspace.trees import Tree


class Reader:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._results: dict[str, Decoded | str] = {}

    def read(self, location: str) -> Decoded | str:
        """The file's text, or why it cannot be had."""
        if location not in self._results:
            try:
                self._results[location] = decode(self._tree.read(location))
            except OSError as error:
                self._results[location] = f"The file cannot be read: {describe(error)}."
            except NotTextError:
                self._results[location] = "The file holds binary data, not text."
        return self._results[location]

    def text_or_nothing(self, location: str | None) -> str:
        result = self.read(location) if location else ""
        return result.text if isinstance(result, Decoded) else ""

    def record(self, location: str | None) -> dict[str, Any]:
        """A runtime's JSON side file; empty if it is missing or broken."""
        return json_object(self.text_or_nothing(location))


def json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text) if text else None
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
