from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class FleetsConfig(AppConfig):
    name = "fleet.collection.fleets"
    label = "lists"  # Its tables and migrations go by this name.

    def ready(self) -> None:
        from fleet.collection.fleets.visitors import adopt_fleets

        user_logged_in.connect(adopt_fleets)
        post_migrate.connect(_install_stock, sender=self)


def _install_stock(**kwargs: object) -> None:
    from fleet.collection.fleets.stock import install_stock

    # After a partial migration the tables may not yet match the models.
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        install_stock()
