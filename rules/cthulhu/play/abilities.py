"""All that a test can be made against: skills, characteristics, Luck, Idea and Know."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django.utils import translation

from rules.cthulhu import derived, skills
from rules.cthulhu.play.aliases import Character
from rules.cthulhu.sheet import Investigator
from rules.cthulhu.skill_list import SKILLS
from rules.fields import Choice
from rules.text import Label, RefusalError, Text, fold, in_every_language, render, text_in

LUCK, SANITY = "luck", "sanity"
SANITY_NAME = text_in("coc", "SAN")
STANDS_FOR = {"idea": "int", "know": "edu"}
NAMES: dict[str, Text] = derived.SHORT_NAMES | {
    LUCK: text_in("coc", "Luck"),
    "idea": text_in("coc", "Idea"),
    "know": text_in("coc", "Know"),
}


class Ability(NamedTuple):
    key: str
    label: Label
    value: int


def has(sheet: Investigator, key: str) -> bool:
    if key == LUCK:
        return sheet.luck is not None
    return key not in NAMES or derived.has(sheet, STANDS_FOR.get(key, key))


def read(sheet: Investigator, key: str) -> Ability:
    if key not in NAMES:
        return Ability(key, skills.label(sheet, key), skills.total(sheet, key))
    value = sheet.luck or 0 if key == LUCK else derived.score(sheet, STANDS_FOR.get(key, key))
    return Ability(key, NAMES[key], value)


def as_percent(value: int) -> Text:
    return Text("{value}%", value=value)


def lacking(actor: Character, label: Label) -> Text:
    return Text("{who} has no {ability} to test.", who=actor.who, ability=label)


def required(actor: Character, key: str) -> Ability:
    if not has(actor.sheet, key):
        raise RefusalError(lacking(actor, NAMES[key]))
    return read(actor.sheet, key)


def is_combat(sheet: Investigator, key: str) -> bool:
    return key == "dodge" or skills.family(sheet, key) in ("fighting", "firearms")


@cache
def _catalogue_spellings(language: str | None) -> dict[str, str]:
    with translation.override(language):
        return {key: fold(render(skills.catalogue_label(key))) for key in SKILLS}


def choices(actors: Sequence[Character]) -> list[Choice]:
    """The catalogue and these characters' own skills, in the reader's alphabetical order."""
    labels: dict[str, Label] = {key: skills.catalogue_label(key) for key in SKILLS}
    spellings = dict(_catalogue_spellings(translation.get_language()))
    for sheet in (actor.sheet for actor in actors):
        for key, skill in sheet.skills.items():
            if key not in SKILLS or (skill.name and len(actors) == 1):
                labels[key] = skills.label(sheet, key)
                spellings[key] = fold(render(labels[key]))
    in_order = sorted(labels.items(), key=lambda item: spellings[item[0]])
    first, second = text_in("coc", "Characteristics"), text_in("coc", "Skills")
    return [
        *(Choice(key, label, group=first) for key, label in NAMES.items()),
        *(Choice(key, label, group=second) for key, label in in_order),
    ]


def find(actors: Sequence[Character], name: str) -> str | None:
    """The key that a name stands for, in either language."""
    for key, label in (*NAMES.items(), *derived.FULL_NAMES.items()):
        if fold(name) in map(fold, in_every_language(label)):
            return key
    found = (skills.find(actor.sheet, name) for actor in actors)
    return skills.identify(name)[0] or next(filter(None, found), None)
