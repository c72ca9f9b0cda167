"""The exact chances of a shot or a volley, and of diving for cover."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import prod

from rules.cthulhu.aliases import Actor, Scene
from rules.cthulhu.play import abilities, chances, checks, damage, exchanges, levels, stances
from rules.cthulhu.play.firearms import Fire, Shot, declared, plan
from rules.dice import TooLargeError
from rules.fields import Params
from rules.odds import Odds
from rules.text import Text


def _spread(scene: Scene, fire: Fire, shot: Shot) -> chances.Spread:
    extra, jams_from = levels.capped(checks.net(shot.modifiers)), fire.weapon.malfunction
    return chances.of_levels(scene, fire.ability.value, shot.difficulty, extra, jams_from)


def attack_odds(scene: Scene, fire: Fire) -> list[Odds]:
    """For a target who does not dive. A run of rolls with the same odds is shown once."""
    shots, odds, last = plan(scene, fire), list[Odds](), None
    for number, shot in enumerate(shots, 1):
        label = Text("Volley {number}", number=number) if shot.rounds else Text("To hit")
        setup = shot.difficulty, levels.capped(checks.net(shot.modifiers))
        if setup != last:
            label = Text("Later shots") if odds and not shot.rounds else label
            odds.append(chances.bar(label, _spread(scene, fire, shot), secret=fire.actor.npc))
        last = setup
    if shots:
        odds.append(_major_wound(scene, fire, shots[0], several=len(shots) > 1))
    return odds


def _major_wound(scene: Scene, fire: Fire, shot: Shot, *, several: bool) -> Odds:
    who, secret = fire.target.who, chances.are_secret(fire.actor, fire.target)
    label = Text("Major wound: {who}", who=who)
    if several:
        label = Text("Major wound from the first roll: {who}", who=who)

    @cache
    def spares(hit: damage.Hit) -> Fraction:
        certain = {hit: Fraction(1)}
        return 1 - damage.major_wound_chance(fire.actor, fire.target, fire.weapon, certain)

    total, impaling = Fraction(), exchanges.impaling_level(shot.difficulty)
    try:
        for level, chance in _spread(scene, fire, shot).items():
            outcome = exchanges.outcome_of(level, None, fights_back=False, impales_from=impaling)
            hits = Counter(exchanges.hits_of(outcome, fire.band, shot.rounds))
            total += chance * (1 - prod(spares(hit) ** count for hit, count in hits.items()))
    except TooLargeError as error:
        return Odds(label, note=error.reason, secret=secret)
    return Odds(label, total, secret=secret)


def cover_odds(scene: Scene, target: Actor, params: Params) -> list[Odds]:
    fire = declared(scene, target, params)
    if fire is None or not (shots := plan(scene, fire)):
        return []
    dodge = abilities.read(target.sheet, "dodge").value
    dives = chances.of_success(
        chances.of_levels(scene, dodge, extra=fire.params.int("their_extra"))
    )
    covered = shots[0]._replace(modifiers=[*shots[0].modifiers, stances.TARGET_IN_COVER])
    exposed, sheltered = (chances.of_success(_spread(scene, fire, s)) for s in (shots[0], covered))
    secret = chances.are_secret(fire.actor, target)
    return [
        Odds(Text("Reaching cover"), dives, secret=target.npc),
        chances.risk(Text("Hit if you stand"), exposed, secret=secret),
        chances.risk(
            Text("Hit if you dive"), dives * sheltered + (1 - dives) * exposed, secret=secret
        ),
    ]
