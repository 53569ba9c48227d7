from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete


class ArmyListsConfig(AppConfig):
    name = "fleet.collection.army_lists"
    label = "armies"  # Its tables and migrations go by this name.

    def ready(self) -> None:
        post_delete.connect(_discard_picture, self.get_model("EditionPicture"))


def _discard_picture(instance: Any, **kwargs: object) -> None:
    from fleet.collection.pictures.uploads import discard

    # Editions share the file of a picture that did not change between them.
    if not type(instance).objects.filter(picture=instance.picture.name).exists():
        discard(instance.picture)
