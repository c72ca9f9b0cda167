"""Puts the templates, static files and compiled translations inside the wheel's package."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleResources(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        compiler = runpy.run_path(str(root / "campaigns/translations/compiler.py"))
        resources = [root / "templates", root / "static"]
        for language in compiler["PLURAL_FORMS"]:
            compiler["compile_language"](root / "locale" / language)
            resources.append(compiler["compiled_path"](root / "locale" / language))
        for path in resources:
            inside = Path("campaigns/bundled", path.relative_to(root))
            build_data["force_include"][str(path)] = inside.as_posix()
