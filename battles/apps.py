from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models import CharField, TextField

from battles.lookups import Plain, teach_sqlite


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        CharField.register_lookup(Plain)
        TextField.register_lookup(Plain)
        connection_created.connect(teach_sqlite)
