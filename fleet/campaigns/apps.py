from django.apps import AppConfig
from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate, pre_delete


class CampaignsConfig(AppConfig):
    name = "fleet.campaigns"

    def ready(self) -> None:
        from fleet.campaigns.account_deletion import leave_campaigns

        pre_delete.connect(leave_campaigns, sender=settings.AUTH_USER_MODEL)
        post_migrate.connect(_pin_line_ups, sender=self)


def _pin_line_ups(**kwargs: object) -> None:
    from fleet.campaigns.fixtures.line_ups import pin_missing

    # After a partial migration the tables may not yet match the models.
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        pin_missing()
