from django.urls import path

from campaigns.archive import views

app_name = "archive"
urlpatterns = [
    path("import/", views.upload, name="import"),
    path("c/<int:campaign_id>/download/", views.download, name="download"),
]
