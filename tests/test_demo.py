import pytest

from campaigns.characters.models import Character
from campaigns.core.log.cards import page_of_cards
from campaigns.core.models import Campaign
from campaigns.demo import create_demo
from rules import registry
from rules.demo import VILLAIN


@pytest.mark.parametrize("language", ["en_GB.UTF-8", "fr_FR.UTF-8"])
def test_the_demo_is_one_campaign_per_game_in_mid_fight(db, monkeypatch, language):
    monkeypatch.setenv("LC_ALL", language)
    gm, player = create_demo()
    assert (gm, player) == create_demo()
    assert sorted(Campaign.objects.values_list("system_key", flat=True)) == sorted(registry.GAMES)
    for seat in player.memberships.all():
        assert seat.campaign.fight["round"] == 1
        assert Character.objects.played_by(seat).count() == 1
        assert seat.campaign.characters.filter(name__contains=VILLAIN, hidden=True).exists()
        cards = [card.text for card in page_of_cards(seat)]
        assert len(cards) > 3
        assert VILLAIN not in "".join(cards)
