import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns import folders
from campaigns.translations.compiler import PLURAL_FORMS
from campaigns.translations.extraction import ExtractionError
from campaigns.translations.project import Project


class Command(BaseCommand):
    help = "Update the catalogues from the source and print, as JSON, what is left to translate."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("areas", nargs="*", metavar="AREA", help="default: every area")
        parser.add_argument("--language", choices=PLURAL_FORMS, default="fr")
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--fill", action="store_true", help="read translations from stdin")
        mode.add_argument("--check", action="store_true", help="change nothing; fail on a fault")
        mode.add_argument("--list", action="store_true", help="show each area's source files")

    def handle(self, *args: Any, **options: Any) -> None:
        if not folders.IS_CHECKOUT:
            raise CommandError("Translations are edited in a checkout of the source.")
        project = Project(folders.RESOURCES, options["language"])
        areas = options["areas"] or project.areas
        if unknown := set(areas) - set(project.areas):
            raise CommandError(f"No area {min(unknown)}. There are: {', '.join(project.areas)}.")
        try:
            if options["list"]:
                self.show_sources(project, areas)
                return
            if options["check"]:
                faults = [fault for area in areas for fault in project.gaps(area)]
            else:
                faults = self.update(project, areas, _read_answers() if options["fill"] else {})
        except ExtractionError as error:
            raise CommandError(error) from error
        faults += [fault for area in areas for fault in project.mistakes(area)]
        if faults:
            raise CommandError("\n".join(["the translations have faults.", *faults]))

    def show_sources(self, project: Project, areas: list[str]) -> None:
        for area in areas:
            for path in project.sources.get(area, []):
                self.stdout.write(f"{area}\t{path.relative_to(folders.RESOURCES)}")

    def update(self, project: Project, areas: list[str], answers: dict[str, Any]) -> list[str]:
        project.update(areas)
        unused = project.fill(areas, answers)
        project.save(areas)
        left = {m.key: ["", ""] if m.plural else "" for m in project.untranslated(areas)}
        self.stdout.write(json.dumps(left, ensure_ascii=False, indent=0))
        return [
            f"not used (no such message, or the wrong number of forms): {key!r}"
            for key in sorted(unused)
            if any(answers[key])
        ]


def _read_answers() -> dict[str, Any]:
    try:
        answers = json.loads(sys.stdin.read().removeprefix("\ufeff"))
    except ValueError as error:
        raise CommandError(f"The input is not JSON: {error}") from error
    if not isinstance(answers, dict) or not all(map(_is_answer, answers.values())):
        raise CommandError('Expected {"message": "translation", "singular": ["one", "many"]}.')
    return answers


def _is_answer(value: object) -> bool:
    return all(isinstance(form, str) for form in (value if isinstance(value, list) else [value]))
