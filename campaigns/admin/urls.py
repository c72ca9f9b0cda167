from django.urls import path

from campaigns.admin import gm

urlpatterns = [path("", gm.site.urls)]
