"""What a GM can change for one campaign, the house rules' numbers included."""

from rules.common.clock import round_length
from rules.fields import Field
from rules.sms.ladder import DIE_CHOICES
from rules.sms.words import WOUND_NAMES
from rules.text import Label, Text, text_in

_PLAY, _HOUSE = text_in("sms", "At the table"), text_in("sms", "House rules")
_SCORES = Text("Default scores of wounds (house rule)")


def _number(
    name: str, label: Label, default: int, low: int, high: int, group: Text, rule: str
) -> Field:
    return Field(
        name,
        label,
        "int",
        default,
        minimum=low,
        maximum=high,
        required=True,
        group=group,
        rule=rule,
    )


OPTIONS = [
    _number("budget", Text("Experience points at creation"), 40, 0, 999, _PLAY, "sms.cost"),
    Field(
        "approve_first",
        Text("The GM approves each attack before it is rolled"),
        "bool",
        help=Text("Otherwise an attack on a known target resolves at once, and can be amended."),
        group=_PLAY,
        rule="sms.feasible",
    ),
    Field(
        "action_ends_turn",
        Text("A character’s action ends their turn"),
        "bool",
        True,
        group=_PLAY,
        rule="sms.initiative",
    ),
    Field(
        "hide_dice",
        Text("An NPC’s die is hidden until someone rolls against it"),
        "bool",
        True,
        group=_HOUSE,
        rule="sms.hidden-die",
    ),
    round_length("sms.initiative", _HOUSE),
    _number("reaction_penalty", Text("Penalty for each reaction"), 1, 0, 9, _HOUSE, "sms.reaction"),
    _number(
        "weaken_rate",
        Text("Points of wounds that lower an NPC’s die one step"),
        2,
        1,
        20,
        _HOUSE,
        "sms.weaken",
    ),
    _number(
        "defence_steps",
        Text("Steps above an NPC’s die to defend against a light wound"),
        2,
        0,
        5,
        _HOUSE,
        "sms.defence",
    ),
    Field(
        "duel_die",
        Text("In a duel, defend as against an NPC of"),
        "choice",
        "D8",
        DIE_CHOICES,
        group=_HOUSE,
        rule="sms.duel",
    ),
    _number("light_score", WOUND_NAMES["light"], -1, -20, 0, _SCORES, "sms.wound-module"),
    _number("serious_score", WOUND_NAMES["serious"], -2, -20, 0, _SCORES, "sms.wound-module"),
    _number("grave_score", WOUND_NAMES["grave"], -3, -20, 0, _SCORES, "sms.wound-module"),
]
