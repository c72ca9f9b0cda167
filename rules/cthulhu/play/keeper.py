"""The Keeper's last word on a character: harm from outside combat, and any state set or cleared."""

from collections.abc import Sequence

from rules.cthulhu import derived
from rules.cthulhu.aliases import Actor, Moves, Scene, TableMoves
from rules.cthulhu.play import chances, glance, insanity, stances, wounds
from rules.cthulhu.sheet import HIGHEST, Investigator
from rules.dice import TooLargeError, parse
from rules.fields import Choice, Field, Params
from rules.moves import Move, TableMove
from rules.odds import Odds
from rules.scene import actor_choices
from rules.text import RefusalError, Text

_SEVERITIES = Text("A scrape 1D3, a fall 1D6 a storey, a fire 1D6 a round, a speeding car 2D10.")
_GAUGES = {"hp": "hit_points", "mp": "magic_points", "san": "sanity", "luck": "luck"}


def _harm_fields() -> list[Field]:
    return [
        Field("damage", Text("Damage"), "dice", "1D6", required=True, help=_SEVERITIES),
        Field("cause", Text("Cause"), placeholder=Text("A fall, fire, poison…")),
        Field("armoured", Text("Armour counts"), "bool", rule="coc.damage"),
    ]


def _inflict(scene: Scene, victims: Sequence[Actor], params: Params) -> None:
    dice = parse(params["damage"])
    hidden = all(one.hidden for one in victims)
    scene.title(params.text("cause") or Text("Harm"), secret=hidden)
    for actor in victims:
        points = dice.maximum
        if dice.dice:
            roll = scene.roll(dice, None, Text("Damage to {who}", who=actor.who), rule="coc.damage")
            roll.secret, points = actor.npc, roll.total
        wounds.hurt(scene, actor, points, armoured=params.flag("armoured"))


def _risks(victims: Sequence[Actor], params: Params) -> list[Odds]:
    odds = []
    for actor in victims if params.text("damage") else ():
        label = Text("Major wound: {who}", who=actor.who)
        armour = actor.sheet.armour if params.flag("armoured") else 0
        least = wounds.least_major_wound(actor.sheet) + armour
        try:
            chance = chances.at_least(parse(params["damage"]), least)
        except TooLargeError as error:
            return [Odds(Text("Damage"), note=error.reason)]
        odds.append(chances.risk(label, chance, secret=actor.npc))
    return odds


def _victims(scene: Scene, params: Params) -> list[Actor]:
    return [scene.actor(int(actor_id)) for actor_id in params.list("who")]


def _harm_many_form(scene: Scene, params: Params) -> list[Field]:
    everyone = actor_choices(sorted(scene.present, key=lambda one: one.npc))
    return [Field("who", Text("Who"), "multi", [], everyone, required=True), *_harm_fields()]


def _recover_form(scene: Scene, actor: Actor, params: Params) -> list[Field]:
    states = [Choice(key, one.label) for key, one in glance.states(scene, actor).items()]
    return [Field("states", Text("What ends"), "multi", [], states, required=True)]


def _recover(scene: Scene, actor: Actor, params: Params) -> None:
    sheet, states = actor.sheet, glance.states(scene, actor)
    for path in params.list("states"):
        part, name = path.split(".")
        holder = getattr(sheet, part)
        setattr(holder, name, type(holder).model_fields[name].default)
        line = Text("{who}: “{label}” ends.", who=actor.who, label=states[path].label)
        scene.say(line, secret=actor.hidden or states[path].secret)
    if {"health.dead", "health.dying", "health.unconscious"} & set(params.list("states")):
        sheet.hit_points = max(sheet.hit_points, min(1, derived.max_hit_points(sheet)))
    _tidy(scene, actor)


def adjust(scene: Scene, actor: Actor, gauge: str, value: int) -> None:
    """A correction, not a hit or a shock: it brings no major wound and no bout."""
    before = actor.sheet.model_copy(deep=True)
    setattr(actor.sheet, _GAUGES[gauge], max(0, min(HIGHEST, value)))
    edited(scene, actor, before)


def edited(scene: Scene, actor: Actor, before: Investigator) -> None:
    sheet, health = actor.sheet, actor.sheet.health
    sheet.hit_points = min(sheet.hit_points, derived.max_hit_points(sheet))
    sheet.magic_points = min(sheet.magic_points, derived.max_magic_points(sheet))
    if sheet.sanity is not None:
        sheet.sanity = min(sheet.sanity, derived.max_sanity(sheet))
    if health.stabilised and not before.health.stabilised:
        health.dying, health.unconscious = False, True
        sheet.hit_points = max(1, sheet.hit_points)
    elif health.dying and not before.health.dying:
        health.major_wound, health.unconscious, health.stabilised = True, True, False
        sheet.hit_points = 0
    elif before.health.dead and not health.dead:
        sheet.hit_points = max(1, sheet.hit_points)
    elif sheet.hit_points and not before.hit_points:
        health.dead = health.dying = health.unconscious = False
    elif before.hit_points and not sheet.hit_points and derived.max_hit_points(sheet):
        wounds.collapse(scene, actor)
    if sheet.sanity == 0 and before.sanity and not actor.npc:
        insanity.break_for_good(scene, actor)
    elif sheet.sanity and before.sanity == 0:
        sheet.mind.permanent = False
    _tidy(scene, actor)


def _tidy(scene: Scene, actor: Actor) -> None:
    health, mind = actor.sheet.health, actor.sheet.mind
    if health.dead:
        health.dying = health.stabilised = health.unconscious = False
    if not health.dying:
        health.dying_grace = False
    if not mind.temporary:
        mind.temporary_until = None
    if not mind.bout_rounds:
        mind.bout_theme = ""
    wounds.schedule(scene, actor.sheet, scene.clock)
    wounds.withdraw_settled(scene, actor)


def state_fields(scene: Scene, actor: Actor) -> list[Field]:
    state, combat = Text("State"), Text("In combat")
    flags = [
        Field(path, condition.label, "bool", group=state, gm_only=True, rule=condition.rule)
        for path, condition in glance.FLAGS.items()
    ]
    counts = [
        Field(path, label, "int", 0, minimum=0, maximum=600, group=state, gm_only=True)
        for path, label in (
            ("mind.bout_rounds", Text("Rounds of the bout")),
            ("mind.lost_today", Text("SAN lost today")),
        )
    ]
    first = Text("Has already gone mad through the Mythos")
    habits = [
        Choice("best", Text("The better skill")),
        Choice("dodge", Text("Dodge and dive")),
        Choice("fight_back", Text("Fight back")),
        Choice("none", Text("Do nothing")),
    ]
    if actor.npc:
        label = Text("Players see their odds against this foe")
        own = Field("combat.open_odds", label, "bool", group=combat, gm_only=True)
    else:
        own = Field("combat.asks_luck", Text("Offer me Luck in combat"), "bool", True, group=combat)
    return [
        *flags,
        *counts,
        Field("mind.mythos_insanity", first, "bool", group=state, gm_only=True),
        Field("combat.stance", Text("Usual defence"), "choice", "best", habits, group=combat),
        own,
    ]


def _magic_form(scene: Scene, actor: Actor, params: Params) -> list[Field]:
    return [
        Field("cost", Text("Magic points to spend"), "dice", "1", required=True),
        Field("cause", Text("What for?")),
    ]


def _spend_magic(scene: Scene, actor: Actor, params: Params) -> None:
    stances.refuse_if_down(scene, actor)
    sheet, dice = actor.sheet, parse(params["cost"])
    if dice.minimum < 0:
        raise RefusalError(Text("A cost cannot be negative."))
    if params.text("cause"):
        scene.title(params.text("cause"), secret=actor.hidden)
    cost = scene.roll(dice, actor, Text("Magic points")).total if dice.dice else dice.maximum
    paid = min(cost, sheet.magic_points)
    sheet.magic_points -= paid
    line = Text(
        "{who} spends magic points: {paid} ({left} left).",
        who=actor.who,
        paid=paid,
        left=sheet.magic_points,
    )
    scene.say(line, secret=actor.npc)
    if cost > paid:
        scene.say(Text("The rest is paid in hit points."), secret=actor.npc)
        wounds.hurt(scene, actor, cost - paid, armoured=False)


_HARM = Text("Inflict damage")
MOVES: Moves = [
    Move(
        "harm",
        _HARM,
        lambda scene, actor, params: _inflict(scene, [actor], params),
        lambda scene, actor, params: _harm_fields(),
        lambda scene, actor, params: _risks([actor], params),
        gm_only=True,
    ),
    Move("recover", Text("Clear a state"), _recover, _recover_form, gm_only=True, reach="public"),
    Move("spend_magic", Text("Spend magic points"), _spend_magic, _magic_form),
]
TABLE_MOVES: TableMoves = [
    TableMove(
        "hazard",
        _HARM,
        lambda scene, params: _inflict(scene, _victims(scene, params), params),
        _harm_many_form,
        lambda scene, params: _risks(_victims(scene, params), params),
    )
]
