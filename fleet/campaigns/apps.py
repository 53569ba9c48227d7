from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class CampaignsConfig(AppConfig):
    name = "fleet.campaigns"

    def ready(self) -> None:
        from fleet.campaigns.account_deletion import leave_campaigns

        pre_delete.connect(leave_campaigns, sender=settings.AUTH_USER_MODEL)
