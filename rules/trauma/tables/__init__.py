"""Every table of the game. All are house stand-ins, until a GM enters those of their book."""

from rules.trauma.tables import arms, injury, recovery, resolution, skills

TABLES = [
    resolution.RESOLUTION,
    resolution.WILL,
    skills.SKILLS,
    arms.CIRCUMSTANCES,
    arms.WEAPONS,
    injury.PROTECTION,
    injury.LOCATION,
    injury.FORCE,
    injury.DAMAGE,
    recovery.FATIGUE,
    recovery.HEALING,
]
