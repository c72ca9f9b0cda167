"""Dice for live play: those already rolled for this action, then real ones or the server's."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from rules import text
from rules.dice import THE_APP, DiceSource, Percentile, Rolled, SecureDice, Throw, parse, percentile
from rules.text import Label

# {"roller": a character's id, "throw": its name, "purpose": a message, "rolled": the result}
Take: TypeAlias = dict[str, Any]


def throw_name(throw: Throw) -> str:
    return f"%{throw.extra}" if isinstance(throw, Percentile) else throw.notation


def named_throw(name: str) -> Throw:
    return percentile(int(name[1:])) if name.startswith("%") else parse(name)


class DiceWantedError(Exception):
    """The action cannot go on until this member has typed what their dice show."""

    def __init__(self, member_id: int, take: Take) -> None:
        super().__init__(member_id)
        self.member_id = member_id
        self.take = take


class TapeDice:
    """Running a move again with its tape gives the same dice to the same characters."""

    def __init__(
        self,
        tape: Sequence[Take],
        typist: Callable[[int | None], int | None],
        source: DiceSource | None = None,
    ) -> None:
        self.unused = list(tape)
        self.tape: list[Take] = []
        self._typist = typist
        self._source = source or SecureDice()

    def roll(self, throw: Throw, *, roller: int | None = None, purpose: Label = "") -> Rolled:
        if not throw.dice:
            return throw.read([])
        take = {"roller": roller, "throw": throw_name(throw), "purpose": text.dump(purpose)}
        for earlier in self.unused:
            if (earlier["roller"], earlier["throw"]) == (roller, take["throw"]):
                self.unused.remove(earlier)
                self.tape.append(earlier)
                return Rolled.load(earlier["rolled"])
        if roller != THE_APP and (member_id := self._typist(roller)):
            raise DiceWantedError(member_id, take)
        rolled = self._source.roll(throw)
        self.tape.append(take | {"rolled": rolled.dump()})
        return rolled
