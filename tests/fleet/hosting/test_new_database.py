"""A new site's tables come straight from the models, and must be those that migrating makes."""

from django.contrib.contenttypes.models import ContentType
from django.db import connection

from fleet.hosting import schema
from fleet.hosting.backups.restoring import _drop_tables
from tests.fleet.hosting.contents import contents


def shape():
    """Each table's columns, constraints and indexes, without their generated names."""
    found, look = {}, connection.introspection
    with connection.cursor() as cursor:
        for table in look.table_names():
            columns = look.get_table_description(cursor, table)
            if table == "auth_group_permissions":
                # Django's migration gives this table a wider id than its own model does.
                columns = [column for column in columns if column.name != "id"]
            found[table] = (
                {(c.name, c.type_code, c.null_ok, c.default, c.collation) for c in columns},
                {repr(each) for each in look.get_constraints(cursor, table).values()},
            )
    return found


def test_a_new_database_is_the_same_as_a_migrated_one(transactional_db):
    def state():
        counts = {label: len(rows) for label, rows in contents().items()}
        return shape(), counts, schema.applied_migrations()

    migrated = state()
    with schema.all_or_nothing():
        _drop_tables()
        ContentType.objects.clear_cache()
        schema.migrate_to_this_release()
    assert state() == migrated
