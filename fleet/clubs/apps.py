from django.apps import AppConfig
from django.db.models.signals import post_delete


class ClubsConfig(AppConfig):
    name = "fleet.clubs"

    def ready(self) -> None:
        from fleet.clubs.comments.writing import discard_picture, withdraw_notices

        # Comments also go with their author, and with whatever they are on.
        post_delete.connect(withdraw_notices, sender="clubs.Comment")
        post_delete.connect(discard_picture, sender="clubs.Photo")
