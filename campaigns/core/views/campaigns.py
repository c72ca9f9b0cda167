"""A user's campaigns, and founding one."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.accounts.models import User
from campaigns.core.actions import campaigns
from campaigns.core.models import Membership
from campaigns.core.responses import done, sent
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
