"""What play leaves on a sheet. Every `…_at` and `…_until` is a value of the game clock."""

from rules.sheet import Part


class Health(Part):
    """`stabilised` is dying held off by First Aid. `dying_grace` skips one end of round."""

    major_wound: bool = False
    unconscious: bool = False
    dying: bool = False
    stabilised: bool = False
    dead: bool = False
    dying_grace: bool = False
    first_aid_given: bool = False
    medicine_given: bool = False
    heals_at: int | None = None
    wound_at: int | None = None
    relapse_at: int | None = None
    wakes_at: int | None = None


class Mind(Part):
    """`lost_today` counts against `day_start`, the SAN before the day's first loss."""

    temporary: bool = False
    indefinite: bool = False
    permanent: bool = False
    temporary_until: int | None = None
    bout_rounds: int = 0
    bout_theme: str = ""
    lost_today: int = 0
    day_start: int = 0
    day_until: int | None = None
    mythos_insanity: bool = False


class Combat(Part):
    """`defences` and `shots` count within a round. `dropped` holds keys of weapons."""

    readied: bool = False
    aiming: bool = False
    in_cover: bool = False
    attack_lost: bool = False
    prone: bool = False
    held_by: int | None = None
    defences: int = 0
    shots: int = 0
    dropped: list[str] = []
