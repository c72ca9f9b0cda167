"""A user's campaigns, founding one, its settings and its rules."""

from itertools import groupby

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.accounts.models import User
from campaigns.core.access import campaign_view
from campaigns.core.actions import campaigns
from campaigns.core.models import Membership
from campaigns.core.responses import done, page, sent
from rules import registry


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@login_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    seats = Membership.objects.current().filter(user=signed_in(request))
    ordered = seats.select_related("campaign").order_by("campaign__archived", "-campaign_id")
    return render(request, "core/home.html", {"seats": ordered})


@login_required
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        games = []
        for system in registry.systems().values():
            in_presets = {name for preset in system.presets for name in preset.options}
            games.append((system, [one for one in system.options if one.name not in in_presets]))
        return render(request, "core/new.html", {"games": games})
    key = request.POST.get("game", "")
    options = sent(request.POST) | {"preset": request.POST.get(f"preset-{key}", "")}
    member = campaigns.create_campaign(
        user=signed_in(request), name=request.POST.get("name", ""), system_key=key, options=options
    )
    return done(request, member, to=reverse("core:members:index", args=[member.campaign_id]))


@campaign_view("gm", "GET POST")
def settings(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign = member.campaign
    if request.method == "POST":
        campaigns.change_details(member=member, values=sent(request.POST))
        return done(request, member, _("Saved."))
    values = campaign.options_in_force
    presets = [
        (preset, all(values[name] == value for name, value in preset.options.items()))
        for preset in campaign.system.presets
    ]
    details = {field.name: getattr(campaign, field.name) for field in campaigns.DETAILS}
    return page(
        request,
        member,
        "core/settings.html",
        details=campaigns.DETAILS,
        detail_values=details,
        option_values=values,
        presets=presets,
    )


@campaign_view("gm", "POST")
def options(request: HttpRequest, member: Membership) -> HttpResponse:
    campaigns.change_options(member=member, values=sent(request.GET) | sent(request.POST))
    return done(request, member, _("Saved."))


@campaign_view("gm", "POST")
def archive(request: HttpRequest, member: Membership, archived: bool) -> HttpResponse:
    campaigns.archive(member=member, archived=archived)
    return done(request, member, to=reverse("core:settings", args=[member.campaign_id]))


@campaign_view()
def rules(request: HttpRequest, member: Membership) -> HttpResponse:
    system, values = member.campaign.system, member.campaign.options_in_force
    options = [(field, field.shown(values.get(field.name))) for field in system.options]
    tables = [(table, table.key in member.campaign.tables) for table in system.tables]
    entries = [
        (
            rule,
            [option for option in options if option[0].rule == rule.id],
            [table for table in tables if table[0].rule == rule.id],
        )
        for rule in system.all_rules.values()
    ]
    sections = [(name, list(run)) for name, run in groupby(entries, lambda one: one[0].section)]
    return page(request, member, "core/rules.html", sections=sections, options=options)
