"""Which catalogue holds the messages of a source file."""

from collections import defaultdict
from pathlib import Path, PurePosixPath

# Folders that divide an app by kind of code. Any other folder in an app is a feature.
LAYERS = frozenset(
    {
        "actions",
        "display",
        "forms",
        "play",
        "table",
        "live",
        "log",
        "management",
        "models",
        "partials",
        "templatetags",
        "views",
    }
)
ALIASES = {"components": "ui", "drawing": "ui", "errors": "hosting", "translations": "hosting"}
# By the start of the path.
EXCEPTIONS = {
    "campaigns/core/templatetags/ui.py": "ui",
    "campaigns/core/uploads": "journal",
    "campaigns/journal/": "journal",
    "templates/base.html": "ui",
    "templates/dialog.html": "ui",
    "templates/journal/": "journal",
}


def area_of(path: PurePosixPath) -> str:
    for start, area in EXCEPTIONS.items():
        if str(path).startswith(start):
            return area
    match path.parent.parts:
        case ("rules",):
            area = "kernel"
        case ("rules", package, *_) | ("templates", "games", package, *_):
            area = package
        case (_, app, feature, *_) if feature not in LAYERS and app not in ALIASES:
            area = feature
        case (_, app, *_):
            area = app
        case _:
            area = "hosting"
    return ALIASES.get(area, area)


def sources_by_area(root: Path) -> dict[str, list[Path]]:
    sources = defaultdict(list)
    for pattern in ("campaigns/**/*.py", "rules/**/*.py", "templates/**/*.*"):
        for path in sorted(root.glob(pattern)):
            if "migrations" not in path.parts[len(root.parts) :] and not path.name.startswith("."):
                sources[area_of(PurePosixPath(path.relative_to(root).as_posix()))].append(path)
    return dict(sources)
