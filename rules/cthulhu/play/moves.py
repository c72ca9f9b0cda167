"""Every move of play, gathered."""

from rules.cthulhu.aliases import Moves, TableMoves
from rules.cthulhu.play import (
    attacks,
    attempts,
    development,
    exchanges,
    firearms,
    harm,
    healing,
    insanity,
    keeper,
    opposed,
    requests,
    sanity,
    stances,
    wounds,
)

MOVES: Moves = [
    *attempts.MOVES,
    *requests.MOVES,
    *opposed.MOVES,
    *attacks.MOVES,
    *exchanges.MOVES,
    *firearms.MOVES,
    *stances.MOVES,
    *wounds.MOVES,
    *healing.MOVES,
    *sanity.MOVES,
    *insanity.MOVES,
    *development.MOVES,
    *harm.MOVES,
    *keeper.MOVES,
]
TABLE_MOVES: TableMoves = [
    requests.ASK_TEST,
    *sanity.TABLE_MOVES,
    *opposed.TABLE_MOVES,
    *requests.TABLE_MOVES,
    *harm.TABLE_MOVES,
    *development.TABLE_MOVES,
]
