from campaigns.encounters.actions import combatants
from campaigns.encounters.models import Encounter
from tests.rules.skirmishes import skirmish


def prepare_skirmish(cast):
    """A prepared encounter: the cast's four heroes against four hidden foes."""
    rows = [
        cast.character(one.name, one.sheet, owner=None if one.npc else cast.owner, hidden=one.npc)
        for one in skirmish(cast.campaign.system_key).actors.values()
    ]
    encounter = Encounter.objects.create(campaign=cast.campaign, name="Ambush")
    foes = [row.pk for row in rows if row.is_npc]
    combatants.add(member=cast.gm, encounter_id=encounter.pk, character_ids=foes)
    return encounter
