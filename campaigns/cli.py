"""The `paravent` command: Django's management commands, with `--data DIR` on all of them."""

import argparse
import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line


def main() -> None:
    parser = argparse.ArgumentParser(prog="paravent", add_help=False, allow_abbrev=False)
    parser.add_argument("--data", type=Path)
    options, arguments = parser.parse_known_args(sys.argv[1:])
    if options.data:
        os.environ["PARAVENT_DATA"] = str(options.data.expanduser().resolve())
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.settings")
    execute_from_command_line(["paravent", *arguments])
