from django.urls import URLPattern, URLResolver, include, path

from campaigns.characters.imports import views as imports
from campaigns.characters.views import moves, questions, roster, rulings, sheets, table

app_name = "characters"

_character: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("do/<slug:key>/", moves.move, name="move"),
    path("do/<slug:key>/preview/", moves.preview, name="move_preview"),
    path("sheet/", sheets.sheet, name="sheet"),
    path("edit/", sheets.edit, name="edit"),
    path("print/", sheets.printable, name="print"),
    path("history/", sheets.history, name="history"),
    path("portrait/", sheets.portrait, name="portrait"),
    path("portrait/change/", sheets.change_portrait, name="change_portrait"),
    path("download/", imports.download, name="download"),
    path("claim/", roster.claim, name="claim"),
    path("manage/", roster.manage, name="manage"),
    path("arrange/", roster.arrange, name="arrange"),
    path("duplicate/", roster.duplicate, name="duplicate"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("", table.table, name="table"),
    path("characters/<int:character_id>/", include(_character)),
    path("parts/<slug:name>/", table.part, name="part"),
    path("find/", table.find, name="find"),
    path("chat/", moves.chat, name="chat"),
    path("do/<slug:key>/", moves.move, name="move"),
    path("do/<slug:key>/preview/", moves.preview, name="move_preview"),
    path("questions/<int:question_id>/", questions.question, name="question"),
    path("questions/<int:question_id>/preview/", questions.preview, name="question_preview"),
    path("questions/<int:question_id>/dismiss/", questions.dismiss, name="dismiss"),
    path("characters/", roster.characters, name="list"),
    path("characters/new/", roster.new, name="new"),
    path("characters/new/preview/", roster.preview, name="new_preview"),
    path("characters/import/", imports.box, name="import"),
    path("characters/import/confirm/", imports.confirm, name="import_confirm"),
    path("log/<int:number>/", rulings.card, name="card"),
    path("log/<int:number>/reveal/", rulings.reveal, name="reveal"),
    path("entries/<int:seq>/amend/", rulings.amend, name="amend"),
    path("entries/<int:seq>/amend/preview/", rulings.preview, name="amend_preview"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(_campaign))]
