"""What play leaves on a sheet. Every `…_at` and `…_until` is a value of the game clock."""

from typing import Literal

from rules.sheet import Part, ShortText


class Health(Part):
    """`stabilised` is dying held off by First Aid. `dying_grace` skips one end of round.

    `wounds` counts the hits since full health, and `first_aids` and `medicines` those treated.
    """

    major_wound: bool = False
    unconscious: bool = False
    dying: bool = False
    stabilised: bool = False
    dead: bool = False
    dying_grace: bool = False
    wounds: int = 0
    first_aids: int = 0
    medicines: int = 0
    heals_at: int | None = None
    wound_at: int | None = None
    relapse_at: int | None = None
    wakes_at: int | None = None


class Mind(Part):
    """`lost_today` counts against `day_start`, which is noted when SAN first changes in a day."""

    temporary: bool = False
    indefinite: bool = False
    permanent: bool = False
    temporary_until: int | None = None
    bout_rounds: int = 0
    bout_theme: ShortText = ""
    lost_today: int = 0
    day_start: int | None = None
    mythos_insanity: bool = False


class Combat(Part):
    """`defences` and `shots` count within a round. `wielding` is the weapon last used.

    `stance` is the default defence. `open_odds` lets players see their odds against an NPC.
    """

    readied: bool = False
    aiming: bool = False
    in_cover: bool = False
    attack_lost: bool = False
    prone: bool = False
    held_by: int | None = None
    defences: int = 0
    shots: int = 0
    wielding: ShortText = ""
    stance: Literal["best", "dodge", "fight_back", "none"] = "best"
    asks_luck: bool = True
    open_odds: bool = False
