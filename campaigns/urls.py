from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("accounts/", include("campaigns.accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("campaigns.core.urls")),
    path("", include("campaigns.characters.urls")),
    path("", include("campaigns.encounters.urls")),
    path("", include("campaigns.journal.urls")),
]
