import pytest

from rules.forecast import Ending, Setup, Simulator, Tally
from rules.registry import GAMES
from tests.rules.skirmishes import skirmish


class WithoutShortCuts(Simulator):
    def scene(self):
        scene = super().scene()
        scene.narrated, scene.remembered = True, None
        return scene


@pytest.mark.parametrize("game", GAMES)
def test_short_cuts_and_rewinding_change_no_result(game):
    stage = skirmish(game)
    setup = Setup.of(stage.scene).with_foes(5)
    quick, plain = Tally(), Tally()
    simulator = Simulator(stage.system, setup, 1)
    for number in range(25):
        simulator.play(number, quick)
        WithoutShortCuts(stage.system, setup, 1).play(number, plain)
    assert quick == plain
    assert not quick.endings[Ending.UNDECIDED]
    assert len(quick.rounds) > 1


@pytest.mark.parametrize("game", GAMES)
def test_more_foes_make_a_harder_fight(game):
    stage, wins = skirmish(game), []
    for foes in (1, 10):
        tally, simulator = (
            Tally(),
            Simulator(stage.system, Setup.of(stage.scene).with_foes(foes), 1),
        )
        for number in range(20):
            simulator.play(number, tally)
        wins.append(tally.endings[Ending.WON])
    assert wins[0] > wins[1] + 5
