from django.apps import AppConfig


class ForecastConfig(AppConfig):
    name = "campaigns.encounters.forecast"
