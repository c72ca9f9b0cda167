"""Looking inside an instance that runs in other processes."""

import json
from pathlib import Path

from tests.servers import paravent


def succeed(*arguments, **options):
    done = paravent(*arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def python(source, **options):
    """Run code on the instance, and return what it prints."""
    return succeed("shell", "--no-imports", "--command", source, **options).strip()


def rows(**options):
    dumped = json.loads(succeed("dumpdata", "--all", **options))
    return {(row["model"], row["pk"]): row["fields"] for row in dumped}


def files(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
