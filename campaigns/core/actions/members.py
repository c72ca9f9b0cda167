"""Who sits at the table. None of this is undone through the log: access is given on purpose."""

from datetime import timedelta

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.core.log.recording import Action, action, locked
from campaigns.core.models import Audience, Entry, Invitation, Membership, Role
from rules.text import RefusalError, Text

INVITATION_DAYS = 7
LONGEST_INVITATION_DAYS = 90


def _checked_role(role: str) -> str:
    if role not in Role.values:
        raise RefusalError(Text("{field}: that choice is not available.", field=Text("Role")))
    return role


def invite(
    *,
    member: Membership,
    role: str = Role.PLAYER,
    days: int = INVITATION_DAYS,
    seat_id: int | None = None,
) -> Invitation:
    """With `seat_id`, the link gives an empty seat, and its characters, to whoever opens it."""
    if not 1 <= days <= LONGEST_INVITATION_DAYS:
        limit = LONGEST_INVITATION_DAYS
        raise RefusalError(Text("An invitation lasts from 1 to {limit} days.", limit=limit))
    with action(member, Entry.Kind.NOTICE) as act:
        empty = act.campaign.memberships.current().filter(user=None)
        seat = get_object_or_404(empty, pk=seat_id) if seat_id else None
        return act.create(
            Invitation(
                campaign=act.campaign,
                role=seat.role if seat else _checked_role(role),
                seat=seat,
                expires_at=timezone.now() + timedelta(days=days),
            )
        )


def revoke(*, member: Membership, invitation_id: int) -> None:
    with action(member, Entry.Kind.NOTICE, even_archived=True) as act:
        act.update(get_object_or_404(act.campaign.invitations, pk=invitation_id), deleted=True)


def join(*, user: User, invitation: Invitation) -> Membership:
    with locked(invitation.campaign_id) as campaign:
        if not campaign.invitations.usable().filter(pk=invitation.pk).exists():
            raise RefusalError(Text("This invitation has expired or was withdrawn."))
        seat = campaign.memberships.filter(user=user).first()
        if seat and not seat.deleted:
            return seat
        if seat and invitation.pk <= seat.barred_up_to:
            raise RefusalError(Text("You were removed from this campaign. Ask for a new link."))
        if invitation.seat_id and not seat:
            seat = campaign.memberships.current().filter(pk=invitation.seat_id, user=None).first()
            if seat is None:
                raise RefusalError(Text("This invitation has expired or was withdrawn."))
        seat = seat or Membership.objects.create(campaign=campaign, user=user, deleted=True)
        with action(seat, Entry.Kind.NOTICE) as act:
            act.update(seat, user_id=user.pk, role=invitation.role, deleted=False)
            if invitation.seat_id == seat.pk:
                act.update(invitation, deleted=True)
            act.author = user.name
            act.say(Text("{player} joins the table.", player=user.name))
            act.tell_everyone()
    return seat


def _seat(act: Action, seat_id: int, *, stays_gm: bool) -> Membership:
    seats = act.campaign.memberships
    seat = get_object_or_404(seats.current().select_related("user"), pk=seat_id)
    if seat.is_gm and not stays_gm and not seats.gms().exclude(pk=seat_id).exists():
        raise RefusalError(Text("A campaign needs a GM. Give someone else that role first."))
    return seat


def set_role(*, member: Membership, seat_id: int, role: str) -> None:
    with action(member, Entry.Kind.NOTICE, even_archived=True) as act:
        seat = _seat(act, seat_id, stays_gm=_checked_role(role) == Role.GM)
        if seat.role != role:
            act.update(seat, role=role, barred_up_to=_latest_invitation(act))
            news = {
                Role.GM.value: Text("{player} is now a GM.", player=seat.name),
                Role.PLAYER.value: Text("{player} is now a player.", player=seat.name),
                Role.SPECTATOR.value: Text("{player} is now a spectator.", player=seat.name),
            }
            act.say(news[role])
            act.tell_everyone()


def _latest_invitation(act: Action) -> int:
    return act.campaign.invitations.order_by("-pk").values_list("pk", flat=True).first() or 0


def remove(*, member: Membership, seat_id: int) -> None:
    """A GM removing someone, or anyone leaving. Their characters stay, for the GM to hand on."""
    with action(member, Entry.Kind.NOTICE, even_archived=True) as act:
        seat = _seat(act, seat_id, stays_gm=False)
        act.update(seat, deleted=True)
        if seat.pk != member.pk:
            act.update(seat, barred_up_to=_latest_invitation(act))
        act.say(Text("{player} leaves the table.", player=seat.name))
        act.tell_everyone()


def set_audience(*, member: Membership, audience: str) -> None:
    if audience not in Audience.values:
        raise RefusalError(Text("{field}: that choice is not available.", field=Text("Audience")))
    with locked(member.campaign_id):
        Membership.objects.filter(pk=member.pk).update(audience=audience)
