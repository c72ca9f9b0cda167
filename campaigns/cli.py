"""The `paravent` command: Django's management commands, with `--data DIR` on all of them."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

import campaigns

USAGE = """\
Paravent, the game master's screen.

  paravent serve [--host H] [--port N] [--demo]   start the server
  paravent roll EXPR [--dice 5,3]                 roll dice
  paravent convert FILE                           show what importing a file would create
  paravent backup FILE                            save the whole instance
  paravent restore FILE                           rebuild an instance from a backup
  paravent login-link USER                        print a one-time sign-in link

Every command takes --data DIR, the instance's folder, and --help.
`paravent help` also lists Django's own commands."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="paravent", add_help=False, allow_abbrev=False)
    parser.add_argument("--data", type=Path)
    options, arguments = parser.parse_known_args(sys.argv[1:])
    if arguments in ([], ["-h"], ["--help"]):
        print(USAGE)
    elif arguments == ["--version"]:
        print(f"Paravent {campaigns.__version__}")
    else:
        if options.data:
            os.environ["PARAVENT_DATA"] = str(options.data.expanduser().resolve())
        _run(arguments[0], arguments[1:])


def _run(command: str, arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.settings")
    if command == "serve":
        os.environ.setdefault("PARAVENT_COLLECTED_STATIC", "1")
    if command == "runserver":
        os.environ.setdefault("PARAVENT_DEBUG", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Links must reach a pipe or a service's log at once, whatever its encoding.
        sys.stdout.reconfigure(line_buffering=True, errors="replace")
    try:
        import_module("campaigns.settings")
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"Paravent cannot start: {error}")
    if command == "help":
        arguments = [_module_name(word) for word in arguments]
    execute_from_command_line(["paravent", _module_name(command), *arguments])


def _module_name(word: str) -> str:
    """Django knows `login-link` by its file's name."""
    return word if word.startswith("-") else word.replace("-", "_")
