import pytest


@pytest.mark.rule("secret.hidden")
def test_a_bestiary_entry_turned_into_an_npc_stays_hidden_until_it_is_shown(duel):
    ghoul = duel.character("Ghoul", kind="bestiary")
    duel.post(duel.gm, f"characters/{ghoul.pk}/arrange/", kind="npc")
    assert "Ghoul" not in duel.get(duel.owner, "").text
    duel.post(duel.gm, f"characters/{ghoul.pk}/arrange/", hidden="0")
    assert "Ghoul" in duel.get(duel.owner, "").text
