from django.urls import path

from campaigns.archive import views

app_name = "archive"
urlpatterns = [
    path("import/", views.upload, name="upload"),
    path("c/<int:campaign_id>/archive/", views.download, name="download"),
]
