"""The people at a table, their invitations, and each one's own switches."""

import segno
from django.contrib import auth
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaigns.accounts.addresses import only_this_machine, shareable_url
from campaigns.accounts.forms import SignUpForm
from campaigns.accounts.models import User
from campaigns.core.access import campaign_view, watching_key
from campaigns.core.actions import members
from campaigns.core.live import hub
from campaigns.core.models import Invitation, Membership, Role
from campaigns.core.responses import done, page, sent
from rules.fields import Params, whole_number


def _qr_code(address: str) -> SafeString:
    code = segno.make(address, error="m")
    return SafeString(code.svg_inline(omitsize=True, border=2, light="#fff", title=_("QR code")))


@campaign_view()
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign = member.campaign
    usable = campaign.invitations.usable().select_related("seat").order_by("-pk")
    links = [
        (one, shareable_url(request, one.get_absolute_url())) for one in usable if member.is_gm
    ]
    return page(
        request,
        member,
        "core/members.html",
        seats=campaign.memberships.current().select_related("user").order_by("pk"),
        here=hub.here(campaign.pk) | {member.pk},
        invitations=[(one, link, _qr_code(link)) for one, link in links],
        roles=Role,
        only_this_machine=only_this_machine(request),
    )


def chosen_seat(text: str) -> int | None:
    """Only an empty choice means nobody."""
    seat_id = whole_number(text)
    if text and not seat_id:
        raise Http404
    return seat_id


@campaign_view("gm", "POST")
def invite(request: HttpRequest, member: Membership) -> HttpResponse:
    raw = Params(sent(request.GET) | sent(request.POST))
    days = whole_number(raw.text("days", str(members.INVITATION_DAYS))) or 0
    seat_id = chosen_seat(raw.text("seat"))
    members.invite(member=member, role=raw.text("role", Role.PLAYER), days=days, seat_id=seat_id)
    return done(request, member)


@campaign_view("gm", "POST")
def revoke(request: HttpRequest, member: Membership, invitation_id: int) -> HttpResponse:
    members.revoke(member=member, invitation_id=invitation_id)
    return done(request, member, _("That link no longer works."))


@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    usable = Invitation.objects.usable().filter(token=token, campaign__archived=False)
    invitation = usable.select_related("campaign", "seat").first()
    if invitation is None:
        return render(request, "core/expired.html", status=410)
    campaign, user = invitation.campaign, request.user
    known = isinstance(user, User)
    if known and campaign.memberships.current().filter(user=user.pk).exists():
        return redirect(campaign)
    form = None if known else SignUpForm(request.POST if request.method == "POST" else None)
    if request.method == "POST" and form and form.is_valid():
        user = form.save()
        auth.login(request, user)
    if request.method == "POST" and isinstance(user, User):
        members.join(user=user, invitation=invitation)
        return redirect(campaign)
    context = {"campaign": campaign, "invitation": invitation, "form": form}
    return render(request, "core/join.html", context)


@campaign_view("gm", "POST")
def role(request: HttpRequest, member: Membership, seat_id: int) -> HttpResponse:
    members.set_role(member=member, seat_id=seat_id, role=request.POST.get("role", ""))
    return done(request, member)


@campaign_view("gm", "POST")
def remove(request: HttpRequest, member: Membership, seat_id: int) -> HttpResponse:
    members.remove(member=member, seat_id=seat_id)
    return done(request, member, to="/" if seat_id == member.pk else "")


@campaign_view("member", "POST")
def leave(request: HttpRequest, member: Membership) -> HttpResponse:
    members.remove(member=member, seat_id=member.pk)
    return done(request, member, to="/")


@campaign_view("gm", "POST")
def watch(request: HttpRequest, member: Membership, seat_id: int) -> HttpResponse:
    others = member.campaign.memberships.current().exclude(role=Role.GM)
    request.session[watching_key(member.campaign_id)] = get_object_or_404(others, pk=seat_id).pk
    return done(request, member, to=member.campaign.get_absolute_url())


@campaign_view("member", "POST", changes=False)
def stop_watching(request: HttpRequest, member: Membership) -> HttpResponse:
    request.session.pop(watching_key(member.campaign_id), None)
    return done(request, member, to=member.campaign.get_absolute_url())


@campaign_view("player", "POST")
def switches(request: HttpRequest, member: Membership) -> HttpResponse:
    """Who sees the member's next rolls, and whether they roll real dice."""
    raw = Params(sent(request.POST))
    members.set_audience(member=member, audience=raw.text("audience", member.audience))
    if "real_dice" in raw:
        User.objects.filter(pk=member.user_id or 0).update(real_dice=raw.flag("real_dice"))
    return done(request, member)
