"""Play an encounter many times through the game's own rules, and count how it ends."""

from rules.forecast.fights import MOST_ROUNDS, Simulator
from rules.forecast.setup import Combatant, Setup
from rules.forecast.tally import Ending, Estimate, Tally

__all__ = ["MOST_ROUNDS", "Combatant", "Ending", "Estimate", "Setup", "Simulator", "Tally"]
