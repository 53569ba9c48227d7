from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_delete


class ArmiesConfig(AppConfig):
    name = "fleet.armies"

    def ready(self) -> None:
        post_delete.connect(_discard_picture, self.get_model("EditionPicture"))


def _discard_picture(instance: Any, **kwargs: object) -> None:
    from fleet.pictures import discard

    # Editions share the file of a picture that did not change between them.
    if not type(instance).objects.filter(picture=instance.picture.name).exists():
        discard(instance.picture)
