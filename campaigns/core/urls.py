from django.urls import URLPattern, URLResolver, include, path

from campaigns.core.views import campaigns, log, members

app_name = "core"

_campaign: list[URLPattern | URLResolver] = [
    path("settings/", campaigns.settings, name="settings"),
    path("settings/options/", campaigns.options, name="options"),
    path("settings/archive/", campaigns.archive, name="archive"),
    path("rules/", campaigns.rules, name="rules"),
    path("tables/", include("campaigns.core.tables.urls")),
    path("members/", members.listing, name="members"),
    path("members/<int:seat_id>/role/", members.role, name="role"),
    path("members/<int:seat_id>/remove/", members.remove, name="remove"),
    path("members/<int:seat_id>/watch/", members.watch, name="watch"),
    path("members/stop-watching/", members.stop_watching, name="stop_watching"),
    path("members/leave/", members.leave, name="leave"),
    path("members/switches/", members.switches, name="switches"),
    path("invitations/", members.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke, name="revoke"),
    path("log/", log.older, name="log"),
    path("log/undo/", log.undo, name="undo"),
    path("log/redo/", log.redo, name="redo"),
    path("log/<int:number>/undo/", log.undo, name="undo_card"),
    path("entries/<int:seq>/undo/", log.undo, name="undo"),
    path("entries/<int:seq>/redo/", log.redo, name="redo"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("new/", campaigns.new, name="new"),
    path("join/<slug:token>/", members.join, name="join"),
    path("c/<int:campaign_id>/", include(_campaign)),
]
