"""A character as the screens show it: the sheet's context, the summary and the shortcuts."""

import re
from typing import Any

from rules.moves import Shortcut
from rules.sms import difficulty, experience, ladder, npcs, scores, sequence, wounds
from rules.sms.scores import Ticks
from rules.sms.sheet import HIGHEST, Character, SavedSet, SmsSheet, Story
from rules.sms.words import CATEGORIES, FATES, STATES, WOUND_NAMES, wound_name
from rules.summary import Condition, Status, Summary
from rules.text import Label, Text, counted, render, signed, text_in

_APPEARANCES = {
    Status.FINE: text_in("sms", "Unhurt"),
    Status.HURT: text_in("sms", "Wounded"),
    Status.BADLY_HURT: text_in("sms", "Gravely wounded"),
}


def summary(scene: Story, actor: Character) -> Summary:
    sheet = actor.sheet
    appearance = _APPEARANCES.get(wounds.status(sheet)) or FATES[sheet.fate]
    conditions = (
        []
        if sheet.fate == "standing"
        else [Condition(FATES[sheet.fate], grave=True, secret=actor.npc)]
    )
    if sheet.fate != "dead":
        conditions += _die_conditions(scene, actor) if actor.npc else []
        conditions += _wound_conditions(sheet)
        if scores.reaction_penalty(scene, sheet):
            conditions.append(Condition(scores.reactions_text(scene, sheet), rule="sms.reaction"))
    return Summary(sheet.concept, (), conditions, appearance)


def _die_conditions(scene: Story, npc: Character) -> list[Condition]:
    secret = difficulty.die_is_hidden(scene, npc)
    step = difficulty.attack_step(scene, npc, "mortal")
    kill = (
        Text("Killing blow: {die}", die=ladder.name(step))
        if step < ladder.PAST
        else Text("Cannot be killed yet")
    )
    return [
        Condition(
            ladder.name(difficulty.guard(scene, npc.sheet)), secret=secret, rule="sms.wound-die"
        ),
        Condition(kill, secret=secret, rule="sms.weaken"),
    ]


def _wound_conditions(sheet: SmsSheet) -> list[Condition]:
    carried, conditions = sheet.open_wounds.values(), []
    for category, word in reversed(CATEGORIES.items()):
        if count := sum(wound.category == category for wound in carried):
            label = counted(
                "{count} {category} wound", "{count} {category} wounds", count, category=word
            )
            conditions.append(
                Condition(label, grave=category in ("grave", "mortal"), rule="sms.wound")
            )
    for state, label in (
        ("bleeding", text_in("sms", "Bleeding")),
        ("infected", text_in("sms", "Infection")),
    ):
        if any(wound.state == state for wound in carried):
            conditions.append(Condition(label, grave=True, rule="sms.untreated"))
    return conditions


def _set_score(scene: Story, sheet: SmsSheet, saved: SavedSet) -> int:
    return scores.total(scene, sheet, Ticks.of(sheet, saved))


def _aim(scene: Story, actor: Character) -> dict[str, str]:
    """The likeliest target, if there is an opponent to aim at."""
    targets = npcs.living_targets(scene, actor)
    return {"target": str(targets[0].id)} if targets and scene.opposed(actor, targets[0]) else {}


def fight_shortcuts(scene: Story, actor: Character) -> list[Shortcut]:
    sheet, aim = actor.sheet, _aim(scene, actor)
    other = Shortcut(Text("Something else"), "declare", opens_form=True)
    if not aim:
        return [Shortcut(Text("Declare an action"), "declare", opens_form=True)]
    attacks = [
        Shortcut(
            saved.name,
            "declare",
            aim | {"set": key},
            render(_set_score(scene, sheet, saved)),
            opens_form=True,
        )
        for key, saved in sheet.sets.items()
        if saved.fighting and not actor.npc
    ]
    return [
        *(attacks or [Shortcut(text_in("sms", "Attack"), "declare", aim, opens_form=True)]),
        other,
    ]


def shortcuts(scene: Story, actor: Character) -> list[Shortcut]:
    sheet = actor.sheet
    declare = Shortcut(Text("Declare an action"), "declare", opens_form=True)
    if actor.npc:
        return [declare]
    return [
        declare,
        *(
            Shortcut(
                saved.name,
                "declare",
                {"set": key},
                render(_set_score(scene, sheet, saved)),
                opens_form=saved.fighting,
            )
            for key, saved in sheet.sets.items()
        ),
        *(
            Shortcut(one.name, "declare", {"modules": key}, signed(one.rank))
            for key, one in sheet.modules.items()
        ),
    ]


def sheet_context(scene: Story, actor: Character) -> dict[str, Any]:
    sheet = actor.sheet
    budget = experience.budget(scene, sheet)
    carried = [
        {
            "key": key,
            "wound": one,
            "name": wound_name(one),
            "score": render(one.score),
            "category": WOUND_NAMES[one.category],
            "state": STATES[one.state],
        }
        for key, one in sheet.wounds.items()
    ]
    return {
        "target": _aim(scene, actor).get("target", ""),
        "story": _story(sheet),
        "modules": _module_rows(sheet, budget - sheet.spent),
        "sets": [_set_row(scene, sheet, key, saved) for key, saved in sheet.sets.items()],
        "wounds": [
            row
            for row, one in zip(carried, sheet.wounds.values(), strict=True)
            if one.state != "healed"
        ],
        "scars": [
            row
            for row, one in zip(carried, sheet.wounds.values(), strict=True)
            if one.state == "healed"
        ],
        "balance": experience.balance(scene, sheet, sheet.spent),
        "overspent": sheet.spent > budget,
        "spent_share": f"{min(max(100 * sheet.spent // max(budget, 1), 0), 100)}%",
        "initiative": render(sequence.initiative_of(sheet)),
        "guard": _guard(scene, actor) if actor.npc else None,
    }


def _module_rows(sheet: SmsSheet, left: int) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "module": one,
            "rank": signed(one.rank),
            "cost": render(one.cost),
            "pips": [place < abs(one.rank) for place in range(HIGHEST)],
            "can_raise": one.rank < HIGHEST and one.scope <= left,
        }
        for key, one in sheet.modules.items()
    ]


def _set_row(scene: Story, sheet: SmsSheet, key: str, saved: SavedSet) -> dict[str, Any]:
    terms: list[Label] = [sheet.modules[one].name for one in saved.modules if one in sheet.modules]
    hindering = [wound_name(sheet.wounds[one]) for one in Ticks.of(sheet, saved).wounds]
    score = render(_set_score(scene, sheet, saved))
    return {"key": key, "set": saved, "score": score, "terms": terms, "wounds": hindering}


def _guard(scene: Story, npc: Character) -> dict[str, Any]:
    """The ladder as the GM watches it: where each wound stands, to inflict it or to ward it off."""
    steps = {one: difficulty.attack_step(scene, npc, one) for one in CATEGORIES}
    rows = [
        {
            "label": label,
            "attack": ladder.name(steps[one]),
            "impossible": steps[one] >= ladder.PAST,
            "defence": ladder.name(difficulty.defence_step(scene, npc, one)),
        }
        for one, label in CATEGORIES.items()
    ]
    rungs = [
        {"die": die, "current": step == steps["light"], "base": die == npc.sheet.die}
        for step, die in enumerate(ladder.DICE)
    ]
    return {"rungs": rungs, "rows": rows, "hidden": difficulty.die_is_hidden(scene, npc)}


def _story(sheet: SmsSheet) -> list[tuple[str, bool]]:
    """The background in pieces, with those that became a module marked."""
    names = sorted((one.name for one in sheet.modules.values()), key=len, reverse=True)
    if not (names and sheet.background):
        return [(sheet.background, False)] if sheet.background else []
    pattern = rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)"
    pieces = re.split(pattern, sheet.background, flags=re.IGNORECASE)
    return [(piece, bool(place % 2)) for place, piece in enumerate(pieces) if piece]
