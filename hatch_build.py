"""A wheel carries the lessons inside the package. An editable install leaves them be."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Lessons(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        for pattern in ("[0-9][0-9]_*.ipynb", "[A-Z]_*.ipynb"):
            for path in Path(self.root, "notebooks").glob(pattern):
                build_data["force_include"][str(path)] = f"lib/lessons/{path.name}"
