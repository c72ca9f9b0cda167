from django.apps import AppConfig


class GmAdminConfig(AppConfig):
    name = "campaigns.admin"
    label = "gm_admin"
