from django.urls import path

from campaigns.encounters.forecast import views

app_name = "forecast"
urlpatterns = [
    path("", views.detail, name="detail"),
    path("results/", views.results, name="results"),
    path("start/", views.start, name="start"),
    path("compare/", views.compare, name="compare"),
    path("stop/", views.stop, name="stop"),
]
