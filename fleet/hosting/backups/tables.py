"""Any model's rows as lines of JSON, and back, without loss.

Django's own serializers cut times to milliseconds, and load a row at a time.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Field, JSONField, Model

from fleet.hosting.schema import Migration, nodes

BATCH = 500


def models_at(migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    """The models as these migrations left them, which may not be as this release has them."""
    loader = MigrationLoader(None)
    known = nodes(loader, migrations)
    state = loader.project_state(known) if known else ProjectState()
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
        if model._meta.app_label not in state.real_apps
    }


def stored_fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    fields = model._meta.local_concrete_fields
    return {field.attname: field for field in fields if not field.generated}


def dump(model: type[Model]) -> Iterator[bytes]:
    """Read a batch at a time, so that a large table is never all in memory."""
    key = model._meta.pk.attname  # Sorting by "pk" would follow a key that is a relation.
    rows = rest = model._base_manager.order_by(key).values_list(*stored_fields(model), key)
    while batch := list(rest[:BATCH]):
        yield from (msgspec.json.encode(row[:-1]) + b"\n" for row in batch)
        rest = rows.filter(pk__gt=batch[-1][-1])


def load(model: type[Model], columns: Sequence[str], lines: Iterable[bytes]) -> None:
    """Plain INSERTs, so that no default, signal or `auto_now` changes a value."""
    fields = [stored_fields(model)[column] for column in columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({places})"
    rows = (
        [_prepared(*cell) for cell in zip(fields, msgspec.json.decode(line), strict=True)]
        for line in lines
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _prepared(field: "Field[Any, Any]", value: object) -> Any:
    holds_json_null = isinstance(field, JSONField) and not field.null
    if value is None and holds_json_null:
        return field.get_db_prep_value(None, connection)  # JSON's null, not SQL's
    return field.get_db_prep_save(None if value is None else field.to_python(value), connection)
