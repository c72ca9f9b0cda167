from campaigns.core.models.campaign import Campaign
from campaigns.core.models.entry import Change, Entry
from campaigns.core.models.membership import Audience, Invitation, Membership, Role
from campaigns.core.models.tracked import EVERYONE, GMS, Topic, Tracked

__all__ = [
    "EVERYONE",
    "GMS",
    "Audience",
    "Campaign",
    "Change",
    "Entry",
    "Invitation",
    "Membership",
    "Role",
    "Topic",
    "Tracked",
]
