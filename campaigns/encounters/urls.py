from django.urls import URLPattern, URLResolver, include, path

from campaigns.encounters.views import planning, running, stories

app_name = "encounters"

_encounter: list[URLPattern | URLResolver] = [
    path("", planning.detail, name="detail"),
    path("edit/", planning.edit, name="edit"),
    path("delete/", planning.delete, name="delete"),
    path("add/", planning.add, name="add"),
    path("drop/<int:character_id>/", planning.drop, name="drop"),
    path("conceal/<int:character_id>/", planning.conceal, name="conceal"),
    path("start/", running.start, name="start"),
    path("download/", stories.download, name="download"),
    path("forecast/", include("campaigns.encounters.forecast.urls")),
]

_campaign: list[URLPattern | URLResolver] = [
    path("encounters/", planning.listing, name="list"),
    path("encounters/new/", planning.new, name="new"),
    path("encounters/<int:encounter_id>/", include(_encounter)),
    path("fight/", running.current, name="current"),
    path("fight/add/", planning.add, name="add"),
    path("fight/reorder/", running.reorder, name="reorder"),
    path("fight/back/", running.back, name="back"),
    path("fight/pause/", running.pause, name="pause"),
    path("fight/end/", running.end, name="end"),
    path("display/", running.display, name="display"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_campaign))]
