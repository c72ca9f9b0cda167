"""The GM's encounters: the list, one encounter's page, and who is in it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.characters.display.party import glances
from campaigns.characters.models import Character, Kind
from campaigns.characters.play.scenes import scene_to_read
from campaigns.core.access import campaign_view
from campaigns.core.models import Membership
from campaigns.core.responses import done, page, sent
from campaigns.encounters import actions
from campaigns.encounters.models import Encounter
from campaigns.encounters.scenes import set_stage
from campaigns.encounters.views import stories
from rules.common.clock import moment
from rules.fields import Field, Params, clean_value, whole_number
from rules.fight import MOST_COMBATANTS
from rules.text import RefusalError, Text

_COPIES = Field("copies", Text("Copies"), "int", minimum=0, maximum=MOST_COMBATANTS)


@campaign_view()
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    encounters = list(Encounter.objects.visible_to(member).order_by("-pk"))
    ended = [one for one in encounters if one.state == Encounter.State.ENDED]
    endings = member.campaign.entries.filter(seq__in=[one.last_seq for one in ended])
    times = dict(endings.values_list("seq", "game_time"))
    deleted = member.campaign.encounters.filter(deleted=True).order_by("-pk")
    return page(
        request,
        member,
        "encounters/list.html",
        ahead=[one for one in encounters if one not in ended],
        ended=[(one, moment(times.get(one.last_seq or 0, 0))) for one in ended],
        deleted=deleted[:50] if member.is_gm else (),
    )


@campaign_view("gm", "POST")
def new(request: HttpRequest, member: Membership) -> HttpResponse:
    encounter = actions.prepare(member=member, name=request.POST.get("name", ""))
    return done(request, member, to=encounter.get_absolute_url())


@campaign_view()
def detail(request: HttpRequest, member: Membership, encounter_id: int) -> HttpResponse:
    encounter = get_object_or_404(Encounter.objects.visible_to(member), pk=encounter_id)
    if encounter.state == Encounter.State.ENDED:
        return page(request, member, "encounters/story.html", **stories.story(member, encounter))
    scene = scene_to_read(member)
    fight = set_stage(scene, encounter)
    return page(
        request,
        member,
        "encounters/detail.html",
        encounter=encounter,
        fight=fight,
        fighters=[
            (one, fight.fighter(one.character.number).side)
            for one in glances(member, scene, scene.fighters)
        ],
        details=actions.DETAILS,
        values={"name": encounter.name, "notes": encounter.notes},
    )


@campaign_view("gm", "POST")
def edit(request: HttpRequest, member: Membership, encounter_id: int) -> HttpResponse:
    actions.edit(member=member, encounter_id=encounter_id, values=sent(request.POST))
    return done(request, member)


@campaign_view("gm", "POST")
def set_deleted(
    request: HttpRequest, member: Membership, encounter_id: int, deleted: bool
) -> HttpResponse:
    actions.set_deleted(member=member, encounter_id=encounter_id, deleted=deleted)
    return done(request, member, to=reverse("encounters:index", args=[member.campaign_id]))


def ids(values: list[str]) -> list[int]:
    numbers = [number for number in map(whole_number, values) if number is not None]
    if len(numbers) != len(values):
        raise RefusalError(Text("That character is no longer here."))
    return numbers


@campaign_view("gm", "GET POST")
def add(request: HttpRequest, member: Membership, encounter_id: int | None = None) -> HttpResponse:
    """Without an id: to the running encounter, or to a new one that starts at once."""
    encounter = actions.running(member)
    if encounter_id is not None:
        encounter = get_object_or_404(Encounter.objects.visible_to(member), pk=encounter_id)
    if request.method != "POST":
        return _add_form(request, member, encounter)
    raw = Params(sent(request.POST))
    counts = {
        ids([name.removeprefix("copies-")])[0]: clean_value(_COPIES, value)
        for name, value in raw.items()
        if name.startswith("copies-")
    }
    copies, chosen = {pk: n for pk, n in counts.items() if n}, ids(raw.list("who"))
    if encounter is None:
        actions.quick_fight(
            member=member, character_ids=chosen, copies=copies, hidden=raw.flag("hidden")
        )
    else:
        actions.add(
            member=member,
            encounter_id=encounter.pk,
            character_ids=chosen,
            copies=copies,
            side=raw.text("side"),
            hidden=raw.flag("hidden"),
        )
    return done(request, member)


def _add_form(
    request: HttpRequest, member: Membership, encounter: Encounter | None
) -> HttpResponse:
    fight = encounter and (member.campaign.fight if encounter.is_running else encounter.fight)
    known = Character.objects.visible_to(member).defer("sheet").order_by("name")
    outside = known.present().exclude(number__in=(fight or {}).get("order", ()))
    return page(
        request,
        member,
        "encounters/add.html",
        encounter=encounter,
        party=outside.filter(kind=Kind.PC),
        npcs=outside.filter(kind=Kind.NPC).exclude(copy_of__isnull=False, hidden=True),
        bestiary=known.filter(kind=Kind.BESTIARY, retired=False),
    )


@campaign_view("gm", "POST")
def remove(
    request: HttpRequest, member: Membership, encounter_id: int, character_id: int
) -> HttpResponse:
    actions.drop(member=member, encounter_id=encounter_id, character_id=character_id)
    return done(request, member)


@campaign_view("gm", "POST")
def conceal(
    request: HttpRequest, member: Membership, encounter_id: int, character_id: int
) -> HttpResponse:
    concealed = Params(sent(request.GET)).flag("concealed")
    actions.conceal(
        member=member, encounter_id=encounter_id, character_id=character_id, concealed=concealed
    )
    return done(request, member)
