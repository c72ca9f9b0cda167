import pytest

from campaigns.characters.models import Character
from campaigns.encounters.actions import planning
from tests.fourth_game.duel.system import DuelSheet


def names(member):
    return sorted(Character.objects.visible_to(member).present().values_list("name", flat=True))


@pytest.fixture
def ambush(duel):
    cultist = duel.character("Cultist", DuelSheet(grit=1), kind="bestiary")
    encounter = planning.prepare(member=duel.gm, name="Ambush")
    encounter.address = f"encounters/{encounter.pk}/"
    duel.post(duel.gm, f"{encounter.address}add/", **{f"copies-{cultist.pk}": "3"})
    encounter.copies = list(cultist.copies.order_by("pk"))
    return encounter


@pytest.mark.rule("secret.hidden")
def test_a_prepared_encounter_is_unseen_until_it_starts(duel, ambush):
    assert (names(duel.owner), duel.log(duel.owner)) == (["Ana", "Bob", "Ogre"], [])
    assert duel.get(duel.owner, ambush.address).status_code == 404
    duel.post(duel.gm, f"{ambush.address}combatants/{ambush.copies[2].pk}/conceal/?concealed=1")
    duel.post(duel.gm, f"{ambush.address}start/", status=200)
    assert names(duel.owner) == ["Ana", "Bob", "Cultist 1", "Cultist 2", "Ogre"]
    assert len(duel.campaign.fight["order"]) == 5
    assert "Your turn" in duel.get(duel.owner, "parts/dock/").text
    assert "Your turn" not in duel.get(duel.other, "parts/dock/").text


def test_copies_have_their_own_wounds_and_leave_with_the_summary(duel, ambush):
    duel.post(duel.gm, f"{ambush.address}start/", status=200)
    for _ in range(2):
        duel.do(duel.owner, duel.ana, "strike", [6], target=ambush.copies[1].number)
    assert [duel.life(copy) for copy in ambush.copies] == [12, 0, 12]
    duel.post(duel.gm, "fight/end/")
    assert "after 1 round" in duel.log(duel.owner)[-1]
    assert "Cultist 2: out of action" in duel.log(duel.owner)[-1]
    assert (duel.campaign.fight, names(duel.owner)) == (None, ["Ana", "Bob", "Ogre"])
    scene = duel.get(duel.owner, f"{ambush.address}download/").text
    assert ("Ana strikes at Cultist 2" in scene, "Ambush" in scene) == (True, False)


def test_a_paused_encounter_resumes_exactly_where_it_was(duel, ambush):
    duel.post(duel.gm, f"{ambush.address}start/", status=200)
    duel.do(duel.owner, duel.ana, "delay")
    left = duel.campaign.fight
    duel.fight()
    assert duel.campaign.fight != left
    duel.post(duel.gm, f"{ambush.address}start/", status=200)
    assert duel.campaign.fight == left


@pytest.mark.parametrize("way", ["delete/", "combatants/{}/remove/"])
def test_a_foe_in_play_outlives_another_encounter_that_expected_it(duel, ambush, way):
    duel.post(duel.gm, f"{ambush.address}start/", status=200)
    sequel, foe = planning.prepare(member=duel.gm, name="Sequel"), ambush.copies[0]
    duel.post(duel.gm, f"encounters/{sequel.pk}/add/", who=foe.pk)
    path = f"encounters/{sequel.pk}/{way.format(foe.pk)}"
    duel.post(duel.gm, path, status=200 if way == "delete/" else 204)
    assert "Cultist 1" in names(duel.owner)


def test_a_deleted_encounter_comes_back_with_its_copies(duel, ambush):
    duel.post(duel.gm, f"{ambush.address}delete/", status=200)
    assert names(duel.gm) == ["Ana", "Bob", "Ogre"]
    duel.post(duel.gm, f"{ambush.address}restore/", status=200)
    assert "Cultist 3" in duel.get(duel.gm, ambush.address).text


def test_an_encounter_holds_two_hundred(duel, ambush):
    more = {f"copies-{ambush.copies[0].copy_of_id}": "198"}
    assert "at most 200" in duel.post(duel.gm, f"{ambush.address}add/", status=422, **more).text
    assert len(names(duel.gm)) == 6


@pytest.mark.rule("turn.order")
def test_the_gm_reorders(duel):
    duel.fight()
    duel.post(duel.gm, "fight/reorder/", order=[duel.ana.pk, duel.bob.pk], status=422)
    duel.post(duel.gm, "fight/reorder/", order=[duel.ana.pk, duel.ogre.pk, duel.bob.pk])
    duel.do(duel.owner, duel.ana, "end_turn")
    assert duel.turn == (1, "Ogre")


@pytest.mark.rule("turn.back")
def test_stepping_back_restores_everything(duel):
    duel.fight(duel.ana, duel.ogre)
    first = duel.campaign.fight
    duel.post(duel.gm, "fight/back/")
    assert duel.campaign.fight == first
    duel.post(duel.gm, "do/next_turn/")
    duel.do(duel.gm, duel.ana, "add_effect", label="Dazed", rounds="3")
    duel.post(duel.gm, "do/next_turn/")
    assert (duel.sheet(duel.ana).effects["1"].rounds, duel.campaign.clock) == (2, 6)
    duel.do(duel.owner, duel.ana, "strike", [4], target=duel.ogre.number)
    assert "Ana strikes at Ogre" in duel.post(duel.gm, "fight/back/", status=409).text
    duel.post(duel.gm, "fight/back/", _with_later="1")
    assert (duel.sheet(duel.ana).effects["1"].rounds, duel.campaign.clock) == (3, 0)
    assert (duel.turn, duel.life(duel.ogre)) == ((1, "Ogre"), 12)


def test_the_table_display_is_public_even_in_the_gms_browser(duel):
    duel.fight()
    duel.post(duel.gm, "do/say/", text="A whisper", _audience="private")
    duel.post(duel.gm, "do/say/", text="A shout")
    page = duel.client(duel.gm).get(duel.url("display/")).text
    assert ("A shout" in page, "A whisper" in page, "public=1" in page) == (True, False, True)


def test_the_gm_alone_is_told_that_a_side_is_beaten(duel, ambush):
    duel.post(duel.gm, f"{ambush.address}start/", status=200)
    for copy in ambush.copies:
        assert "Every foe is down" not in duel.get(duel.gm, "parts/fight/").text
        for _ in range(2):
            duel.do(duel.owner, duel.ana, "strike", [6], target=copy.number)
    assert "Every foe is down" in duel.get(duel.gm, "parts/fight/").text
    assert "Every foe is down" not in duel.get(duel.owner, "parts/fight/").text


def test_a_new_foe_leads_back_to_its_encounter(make_cast):
    cast = make_cast("trauma")
    encounter = planning.prepare(member=cast.gm, name="Docks")
    add = f"encounters/{encounter.pk}/add/"
    gm = cast.client(cast.gm, htmx=True)

    def create(name, start, back):
        form = {"_name": name, "_kind": "bestiary", "_start": start, "_back": back}
        reply = gm.post(cast.url("characters/new/"), form)
        return Character.objects.get(name=name), reply["HX-Redirect"]

    docker, landing = create("Docker", "create_npc", cast.url(add))
    assert landing == f"{cast.url(add)}?new={docker.pk}"
    reply = gm.post(cast.url(add), {"own_page": "1", f"copies-{docker.pk}": "2"})
    assert (reply["HX-Redirect"], docker.copies.count()) == (encounter.get_absolute_url(), 2)
    unfinished, landing = create("Boss", "create_guided", cast.url(add))
    assert landing == unfinished.get_absolute_url()
    stray, landing = create("Stray", "create_npc", "//elsewhere.example/")
    assert landing == stray.get_absolute_url()
