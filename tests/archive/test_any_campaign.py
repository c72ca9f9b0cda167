"""Whatever has been played, the archive that Paravent writes is one that it reads."""

import pytest

from rules import registry
from tests.archive.helpers import content, exported, imported
from tests.hostile.monkey import Monkey
from tests.sweeps.breadth import WIDTH, chance
from tests.sweeps.fixtures import make_world
from tests.sweeps.visits import send

__all__ = ["make_world"]


@pytest.mark.slow
@pytest.mark.parametrize("evening", range(WIDTH))
@pytest.mark.parametrize("game", registry.GAMES)
def test_senseless_play_can_be_exported_and_imported(make_world, game, evening):
    world = make_world(game)
    monkey, start = Monkey(world, chance(game, evening)), world.campaign.entries.count()
    for _ in range(250):
        member, path, data = monkey.next_request()
        send(world.client(member, htmx=True), "POST", world.url(path), data)
    assert world.campaign.entries.count() > start + 50
    first = exported(world.campaign)
    assert content(exported(imported(first, world.gm.user))) == content(first)
