"""Keeps the stock missions and operations in the database: public, and at stable addresses."""

from datetime import datetime, timedelta

from battles.ownership import Visibility
from fleet.collection.army_lists.stock import stock_id
from fleet.collection.shelves import shelvable_kinds


def install_missions(newest: datetime) -> None:
    """Rewrite the rows in place, so that they stay on clubs' shelves."""
    for kind in shelvable_kinds():
        rows = [
            kind(
                id=stock_id(file["game"], str(kind._meta.model_name), key),
                visibility=Visibility.PUBLIC,
                created=newest - timedelta(seconds=place),
                **kind.columns_from(file),
            )
            for place, (key, file) in enumerate(kind.stock_files().items())
        ]
        kind.objects.filter(owner=None).exclude(pk__in=[row.pk for row in rows]).delete()
        kind.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["name", "content", "created"],
        )
