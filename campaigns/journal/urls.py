from django.urls import include, path

from campaigns.journal.views import handouts, home, pages, search, sessions, texts

app_name = "journal"

_journal = [
    path("", pages.index, name="pages"),
    path("new/", pages.create, name="new_page"),
    path("<int:page_id>/", pages.detail, name="page"),
    path("<int:page_id>/edit/", pages.edit, name="edit_page"),
    path("<int:page_id>/share/", pages.share, name="share_page"),
    path("<int:page_id>/history/", pages.history, name="page_history"),
    path("<int:page_id>/duplicate/", pages.duplicate, name="duplicate_page"),
    path("<int:page_id>/delete/", pages.delete, name="delete_page"),
    path("<int:page_id>/restore/", pages.restore, name="restore_page"),
    path("preview/", texts.preview, name="preview"),
    path("pictures/", texts.add_picture, name="add_picture"),
    path("pictures/<slug:token>", texts.picture, name="picture"),
    path("roll/", texts.roll, name="roll"),
    path("about/<int:character_id>/", texts.mentions, name="mentions"),
    path("bin/", texts.deleted, name="bin"),
    path("export/", texts.export, name="export"),
    path("export/log/", texts.export_log, name="export_log"),
]

_handouts = [
    path("", handouts.index, name="handouts"),
    path("new/", handouts.create, name="new_handout"),
    path("alert/", handouts.alert, name="handout_alert"),
    path("display/", handouts.display, name="handout_display"),
    path("display/clear/", handouts.clear_display, name="clear_display"),
    path("<int:handout_id>/", handouts.detail, name="handout"),
    path("<int:handout_id>/file", handouts.file, name="handout_file"),
    path("<int:handout_id>/edit/", handouts.edit, name="edit_handout"),
    path("<int:handout_id>/show/", handouts.show, name="show_handout"),
    path("<int:handout_id>/put-away/", handouts.put_away, name="put_away_handout"),
    path("<int:handout_id>/withdraw/", handouts.withdraw, name="withdraw_handout"),
    path("<int:handout_id>/delete/", handouts.delete, name="delete_handout"),
    path("<int:handout_id>/restore/", handouts.restore, name="restore_handout"),
]

_sessions = [
    path("", sessions.index, name="sessions"),
    path("new/", sessions.plan, name="plan_session"),
    path("evening/", home.evening, name="evening"),
    path("start/", sessions.start, name="start_session"),
    path("statistics/", sessions.figures, name="statistics"),
    path("<int:session_id>/", sessions.detail, name="session"),
    path("<int:session_id>/edit/", sessions.plan, name="plan_session"),
    path("<int:session_id>/notes/", sessions.notes, name="session_notes"),
    path("<int:session_id>/reply/", sessions.reply, name="reply"),
    path("<int:session_id>/start/", sessions.start, name="start_session"),
    path("<int:session_id>/end/", sessions.end, name="end_session"),
    path("<int:session_id>/delete/", sessions.delete, name="delete_session"),
    path("<int:session_id>/restore/", sessions.restore, name="restore_session"),
    path("<int:session_id>/calendar.ics", sessions.calendar, name="calendar"),
]

urlpatterns = [
    path("c/<int:campaign_id>/home/", home.home, name="home"),
    path("c/<int:campaign_id>/search/", search.search, name="search"),
    path("c/<int:campaign_id>/journal/", include(_journal)),
    path("c/<int:campaign_id>/handouts/", include(_handouts)),
    path("c/<int:campaign_id>/sessions/", include(_sessions)),
]
