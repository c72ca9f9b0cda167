import pytest

from rules.text import RefusalError
from rules.trauma.system import SYSTEM
from rules.trauma.tables import injury
from tests.rules.trauma.people import CHEST, HEAD, HIT, LEG, MISS, alone, duel, sheet

ARMED = {"handguns": 12, "automatic_weapons": 10, "melee_weapons": 12, "street_fighting": 10}


def armed(*gear, **fields):
    return sheet(*gear, skills=ARMED, **fields)


@pytest.mark.rule("trauma.initiative")
def test_initiative_is_rolled_each_round_and_agility_breaks_ties():
    stage, maud, bruno = duel(sheet(stats={"agi": 10}), sheet(stats={"agi": 12}))
    assert stage.scene.fight.order == [maud.id, bruno.id]
    stage.do(None, "next_round", [4, 2])
    assert stage.scene.fight.order == [bruno.id, maud.id]
    assert stage.scene.clock == 6


@pytest.mark.rule("trauma.damage", "trauma.location", "trauma.ranged")
@pytest.mark.parametrize(
    ("place", "total", "loss", "zone"), [(CHEST, 11, 4, "chest"), (LEG, 16, 8, "right_leg")]
)
def test_a_vest_counts_only_where_it_covers(place, total, loss, zone):
    stage, maud, bruno = duel(armed("pistol", stats={"for": 18}), sheet("vest"))
    stage.do(maud, "shoot", [HIT, place, 11])
    assert f"total {total}, so {loss} lost" in stage.text(gm=False)
    assert [(one.zone, one.loss) for one in bruno.sheet.wounds.values()] == [(zone, loss)]
    assert (bruno.sheet.hit_points, stage.questions) == (24 - loss, [])


@pytest.mark.rule("trauma.damage")
def test_protection_adds_up_while_it_is_worn():
    stage, maud, bruno = duel(armed("pistol"), sheet("vest", "leather"))
    stage.do(maud, "shoot", [HIT, CHEST, 4])
    assert (bruno.sheet.hit_points, bruno.sheet.wounds) == (24, {})
    stage.do(bruno, "wear", piece="1", worn=False)
    stage.do(maud, "shoot", [HIT, CHEST, 4])
    assert bruno.sheet.hit_points == 20


@pytest.mark.rule("trauma.location", "trauma.damage")
def test_the_stand_in_tables_at_their_boundaries():
    scene = alone()[0].scene
    rolls = (1, 10, 11, 35, 36, 50, 51, 70, 71, 100)
    assert [injury.location(scene, n)["md"] for n in rolls] == [4, 4, 2, 2, 1, 1, -2, -2, -1, -1]
    tops = {2: 0, 6: 1, 9: 2, 12: 4, 15: 6, 18: 8, 21: 11, 24: 14, 27: 18, 30: 24, 33: 30}
    assert [injury.loss(scene, total) for total in tops] == list(tops.values())
    assert [injury.loss(scene, total + 1) for total in tops] == [*list(tops.values())[1:], 40]
    assert [injury.force(scene, sheet(stats={"for": n})) for n in (7, 9, 11, 18)] == [-2, -1, 0, 4]


@pytest.mark.rule("trauma.ranged")
def test_circumstances_shift_the_difficulty():
    stage, maud, _ = duel(armed("pistol"))
    stage.do(maud, "shoot", [MISS], circumstances=["arms_length", "hidden", "aimed"])
    assert stage.rolls[0].target == 50
    with pytest.raises(RefusalError, match="cannot both apply"):
        stage.do(maud, "shoot", circumstances=["snap", "aimed"])


@pytest.mark.rule("trauma.ranged", "trauma.damage")
def test_a_thrown_knife_takes_no_strength_and_leaves_the_hand():
    stage, maud, bruno = duel(armed("knife", stats={"for": 18}))
    stage.do(maud, "throw", [HIT, LEG, 12])
    assert bruno.sheet.hit_points == 20
    offered = [(one.move, one.params) for one in SYSTEM.fight_shortcuts(stage.scene, maud)]
    assert ("reload", {"weapon": "1"}) in offered
    assert ("attack", {"weapon": "1"}) not in offered


@pytest.mark.rule("trauma.round")
def test_a_seventh_shot_is_refused():
    stage, maud, _ = duel(armed("pistol"))
    stage.do(maud, "shoot", [MISS] * 5, shots=5)
    stage.do(maud, "shoot", [MISS])
    with pytest.raises(RefusalError, match="six shots"):
        stage.do(maud, "shoot")
    with pytest.raises(RefusalError, match="has fired"):
        stage.do(maud, "attack")
    stage.do(maud, "shoot", [MISS], free=True)
    stage.do(None, "next_round", [1, 1])
    stage.do(maud, "shoot", [MISS])
    assert maud.sheet.weapons["1"].loaded == 1


@pytest.mark.rule("trauma.round")
def test_a_burst_is_one_test_for_up_to_three_hits():
    stage, maud, bruno = duel(armed("submachine_gun"))
    stage.do(maud, "shoot", [HIT, 2, LEG, 5, CHEST, 2], burst=True)
    assert (len(bruno.sheet.wounds), bruno.sheet.hit_points) == (2, 16)
    assert (maud.sheet.weapons["1"].loaded, maud.sheet.shots) == (27, 1)


def test_firing_stops_when_the_target_falls():
    stage, maud, bruno = duel(armed("pistol"))
    stage.do(maud, "shoot", [HIT, HEAD, 20, HIT, LEG, 1], shots=6)
    assert (bruno.sheet.hit_points, maud.sheet.weapons["1"].loaded) == (-1, 7)


def test_ammunition_runs_out():
    stage, maud, _ = duel(fight=False)
    stage.do(maud, "add_weapon", model="shotgun", spare=1)
    with pytest.raises(RefusalError, match="takes 3 bullets"):
        stage.do(maud, "shoot", shots=3)
    stage.do(maud, "shoot", [MISS] * 2, shots=2)
    with pytest.raises(RefusalError, match="empty"):
        stage.do(maud, "shoot")
    stage.do(maud, "reload")
    assert (maud.sheet.weapons["1"].loaded, maud.sheet.weapons["1"].spare) == (1, 0)
    with pytest.raises(RefusalError, match="no spare"):
        stage.do(maud, "reload")


@pytest.mark.rule("trauma.melee", "trauma.damage")
@pytest.mark.parametrize(
    ("dice", "left"),
    [
        ([HIT, MISS, CHEST, 10], (24, 16)),
        ([MISS, HIT, CHEST, 10], (16, 24)),
        ([HIT, HIT], (24, 24)),
        ([MISS, MISS], (24, 24)),
    ],
)
def test_whoever_alone_succeeds_wounds_the_other(dice, left):
    stage, maud, bruno = duel(armed("knife", stats={"for": 16}), armed("axe"))
    stage.do(maud, "attack")
    assert stage.rolls == []
    stage.answer(bruno, "parry", dice)
    assert (maud.sheet.hit_points, bruno.sheet.hit_points) == left


@pytest.mark.rule("trauma.melee")
def test_the_skill_follows_the_style_and_conditions_set_the_difficulty():
    stage, maud, _ = duel(sheet(skills={"karate": 13}), npc=True, fight=False)
    stage.do(maud, "attack", [MISS, MISS], circumstances=["behind", "outnumbered"], parry_shift=-4)
    assert [roll.target for roll in stage.rolls] == [75, 10]
    stage.do(maud, "attack", [MISS, MISS], style="street_fighting")
    assert stage.rolls[0].target == 30


@pytest.mark.rule("trauma.melee", "trauma.round")
@pytest.mark.parametrize(("option", "targets"), [(False, [50]), (True, [50, 30])])
def test_a_second_parry_needs_the_option(option, targets):
    stage, maud, bruno = duel(armed(), armed("pistol"), npc=True, further_parries=option)
    stage.do(maud, "attack", [MISS, MISS])
    with pytest.raises(RefusalError, match="already attacked"):
        stage.do(maud, "attack")
    with pytest.raises(RefusalError, match="cannot shoot"):
        stage.do(bruno, "shoot")
    maud.sheet.attacks = 0
    stage.do(maud, "attack", [MISS] * len(targets))
    assert [roll.target for roll in stage.rolls] == targets


@pytest.mark.rule("trauma.round")
def test_a_shooter_has_no_parry_and_declining_one_keeps_the_shots():
    stage, maud, bruno = duel(armed(), armed("pistol"))
    stage.do(maud, "attack")
    stage.answer(bruno, dice=[MISS], choice="none")
    stage.do(bruno, "shoot", [MISS])
    stage.do(maud, "attack", [MISS], free=True)
    assert stage.questions == []


def test_an_attack_lapses_when_its_maker_falls_first():
    stage, maud, bruno = duel(armed())
    stage.do(maud, "attack")
    stage.do(maud, "adjust", gauge="hit_points", amount="-30")
    stage.answer(bruno)
    assert "comes to nothing" in stage.text()


@pytest.mark.rule("secret.hidden")
def test_players_read_none_of_an_npcs_numbers():
    foe = sheet(
        "vest", "axe", stats={"for": 17, "con": 18, "mas": 19}, skills={"melee_weapons": 13}
    )
    stage, maud, _ = duel(armed("knife"), foe, npc=True, fight=False)
    stage.scene.by_gm = False
    stage.do(maud, "attack", [HIT, 99, CHEST, 20])
    public = stage.text(gm=False)
    assert "Bruno is hit: Chest." in public
    assert not [secret for secret in ("37", "31", "65", "99", "vest", "total") if secret in public]
    stage.do(maud, "attack", [MISS, 2, LEG, 7])
    public = stage.text(gm=False)
    assert "Maud loses 6 hit points" in public
    assert not [secret for secret in ("65", "Strength", "+4", "total") if secret in public]


def face_of(stage):
    """The card as it first shows, without what is folded under "Why?"."""
    shown = [one for one in stage.scene.report if not getattr(one, "folded", False)]
    return [
        str(getattr(one, "text", None) or one.level)
        for one in shown
        if getattr(one, "style", "") not in ("why", "title")
    ]


@pytest.mark.rule("trauma.ranged")
def test_a_volley_shows_its_shots_and_their_sum():
    stage, maud, bruno = duel(sheet("pistol", skills={"handguns": 12}))
    stage.do(maud, "shoot", [HIT, CHEST, 3, MISS, HIT, LEG, 15], target=bruno.id, shots=3)
    assert face_of(stage) == [
        "Success",
        "Failure",
        "Success",
        "Bruno takes 2 hits: Chest, Right leg.",
        "Bruno loses 15 hit points: 9/24.",
        "Bruno’s wounds: −2 to everything.",
        "Pistol: 6 bullets left.",
    ]
    assert "total 20, so 11 lost" in stage.text()


def test_a_summary_keeps_an_npcs_fall_and_none_of_its_wounds():
    stage, maud, bruno = duel(sheet("pistol", skills={"handguns": 12}), npc=True)
    stage.do(maud, "shoot", [HIT, CHEST, 15, HIT, CHEST, 15], target=bruno.id, shots=2)
    notable = [str(one.text) for one in stage.scene.report if getattr(one, "notable", False)]
    assert notable == ["Bruno · Out of action"]
    assert "28" not in stage.text(gm=False)


@pytest.mark.rule("trauma.round")
def test_a_player_is_offered_only_what_the_round_still_allows():
    stage, maud, bruno = duel(sheet("pistol", "knife", skills={"handguns": 12}))
    stage.do(maud, "shoot", [MISS], target=bruno.id)
    assert "attack" in {one.move for one in SYSTEM.fight_shortcuts(stage.scene, maud)}
    stage.scene.by_gm = False
    assert {one.move for one in SYSTEM.fight_shortcuts(stage.scene, maud)} == {"shoot", "reload"}
