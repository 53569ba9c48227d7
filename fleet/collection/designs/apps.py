from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete


class DesignsConfig(AppConfig):
    name = "fleet.collection.designs"

    def ready(self) -> None:
        # A signal, because designs also go by cascade: with their owner, or from the admin.
        post_delete.connect(_discard_picture, self.get_model("Design"))


def _discard_picture(instance: Any, **kwargs: object) -> None:
    from fleet.collection.pictures.uploads import discard

    discard(instance.picture)
