from django.apps import AppConfig


class PilotsConfig(AppConfig):
    name = "fleet.collection.pilots"
    label = "roster"  # Its tables and migrations go by this name.
