from django.apps import AppConfig
from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete


class MatchesConfig(AppConfig):
    name = "fleet.play.matches"

    def ready(self) -> None:
        from fleet.play.matches.accounts import adopt_matches, leave_matches

        user_logged_in.connect(adopt_matches)
        pre_delete.connect(leave_matches, sender=settings.AUTH_USER_MODEL)
