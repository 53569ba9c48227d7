from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class MembersConfig(AppConfig):
    name = "fleet.clubs.members"
    verbose_name = "Clubs and members"

    def ready(self) -> None:
        from fleet.clubs.members.account_deletion import hand_over_clubs

        pre_delete.connect(hand_over_clubs, sender=settings.AUTH_USER_MODEL)
