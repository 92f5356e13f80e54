"""Compiles the page templates into the wheel, which spares every build that work."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTemplates(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":  # Its templates may still change.
            return
        compiling = runpy.run_path(str(Path(self.root, "generator/recallboard/site/pages/compiling.py")))
        compiling["compile_templates"](Path(self.root, "theme_overrides"), Path(self._scratch.name))
        build_data["force_include"][self._scratch.name] = f"recallboard/_bundled/{compiling['compiled_name']()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
