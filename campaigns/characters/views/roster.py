"""The list of characters, and making, claiming and arranging them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.characters.actions import roster
from campaigns.characters.display.forms import MoveForm, form_of
from campaigns.characters.display.party import glance
from campaigns.characters.models import Character, Kind
from campaigns.characters.play.scenes import scene_to_read, unsaved_character
from campaigns.core.access import campaign_view
from campaigns.core.models import Membership, Role
from campaigns.core.responses import done, page, sent
from campaigns.core.views.members import chosen_seat
from rules.engine import Call
from rules.fields import Params
from rules.moves import Move
from rules.text import RefusalError, Text


@campaign_view()
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    known = Character.objects.visible_to(member).select_related("owner__user").defer("sheet")
    rows = list(known.order_by("name", "pk"))
    readable = set(Character.objects.readable_by(member).values_list("pk", flat=True))
    titles = {
        Kind.PC: _("The party"),
        Kind.PREGEN: _("Ready-made characters"),
        Kind.NPC: _("Non-player characters"),
        Kind.BESTIARY: _("Bestiary"),
    }
    groups = [
        (kind, title, [row for row in rows if row.kind == kind and not row.retired])
        for kind, title in titles.items()
    ]
    deleted = member.campaign.characters.filter(deleted=True).defer("sheet").order_by("-pk")
    return page(
        request,
        member,
        "characters/list.html",
        groups=groups,
        readable=readable,
        retired=[row for row in rows if row.retired],
        deleted=deleted[:100] if member.is_gm else (),
    )


def _kind(request: HttpRequest, member: Membership) -> str:
    asked = request.POST.get("_kind") or request.GET.get("kind", "")
    return asked if member.is_gm and asked in Kind.values else Kind.PC


def _start_form(request: HttpRequest, member: Membership, move: Move[Any]) -> MoveForm:
    unborn = unsaved_character(
        member, member.campaign.system.sheet_type(), kind=_kind(request, member)
    )
    scene = scene_to_read(member, unborn)
    url = reverse("characters:new", args=[member.campaign_id])
    return form_of(member, Call(scene, move.key, unborn.number), sent(request.POST), url, "new")


def _new_context(request: HttpRequest, member: Membership) -> dict[str, Any]:
    ways, kind = roster.ways_to_start(member), _kind(request, member)
    if kind in (Kind.NPC, Kind.BESTIARY):
        ways.sort(key=lambda way: not way.gm_only)
    else:
        ways = [way for way in ways if not way.gm_only]
    asked = request.POST.get("_start") or request.GET.get("start")
    chosen = next((way for way in ways if way.key == asked), ways[0] if ways else None)
    return {
        "ways": ways,
        "kind": kind,
        "kinds": Kind,
        "form": _start_form(request, member, chosen) if chosen else None,
        "join": "join" in request.GET or "_join" in request.POST,
    }


@campaign_view("player", "GET POST")
def new(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method != "POST":
        return page(request, member, "characters/new.html", **_new_context(request, member))
    character = roster.create_character(
        member=member,
        name=request.POST.get("_name", ""),
        kind=_kind(request, member),
        start=request.POST.get("_start", ""),
        params=sent(request.POST),
        join_fight="_join" in request.POST,
    )
    return done(request, member, to="" if "_join" in request.POST else character.get_absolute_url())


@campaign_view("player", "POST", changes=False)
def preview(request: HttpRequest, member: Membership) -> HttpResponse:
    return page(request, member, "characters/new.html#way", **_new_context(request, member))


@campaign_view("player", "POST")
def claim(request: HttpRequest, member: Membership, character_id: int) -> HttpResponse:
    roster.claim(member=member, character_id=character_id)
    return done(
        request, member, to=reverse("characters:detail", args=[member.campaign_id, character_id])
    )


@campaign_view("gm", "POST")
def duplicate(request: HttpRequest, member: Membership, character_id: int) -> HttpResponse:
    kind = request.GET.get("kind", "")
    copy = roster.duplicate(member=member, character_id=character_id, kind=kind)
    return done(request, member, to=copy.get_absolute_url())


@campaign_view("player", "POST")
def arrange(request: HttpRequest, member: Membership, character_id: int) -> HttpResponse:
    raw = Params(sent(request.GET) | sent(request.POST))
    flags = ("hidden", "gm_answers", "retired", "deleted")
    values: dict[str, Any] = {name: raw.flag(name) for name in flags if name in raw}
    if "owner" in raw:
        values["owner_id"] = chosen_seat(raw.text("owner"))
    if raw.text("kind") in Kind.values:
        values["kind"] = raw.text("kind")
    if not values:
        raise RefusalError(Text("There is nothing to change."))
    roster.arrange(member=member, character_ids=[character_id], **values)
    listing = reverse("characters:index", args=[member.campaign_id])
    return done(request, member, to=listing if values.get("deleted") else "")


@campaign_view("gm")
def manage(request: HttpRequest, member: Membership, character_id: int) -> HttpResponse:
    character = get_object_or_404(Character.objects.visible_to(member), pk=character_id)
    seats = member.campaign.memberships.current().exclude(role=Role.SPECTATOR)
    scene = scene_to_read(member, character)
    return page(
        request,
        member,
        "characters/manage.html",
        glance=glance(member, scene, scene.actor(character.number)),
        character=character,
        players=seats.select_related("user"),
        kinds=Kind,
    )
