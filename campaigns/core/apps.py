from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "campaigns.core"
    label = "campaigns"
