"""`name__plain`: the spelling of `battles.alphabet`, as each database works it out."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Transform

from battles.alphabet import LETTERS, MARKS, plain


class Plain(Transform):
    """`plain` in a query. It also applies to the words with which the column is compared."""

    lookup_name = "plain"
    function = "plain"
    bilateral = True

    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> Any:
        name, params = compiler.compile(self.lhs)
        # ICU knows the small letters of every script, whatever the locale of the database.
        sql = f'lower(normalize({name}, NFKD) COLLATE "und-x-icu") COLLATE "C"'
        sql = f"regexp_replace({sql}, '{MARKS.pattern}', '', 'g')"
        for letter, spelling in LETTERS.items():
            sql = f"replace({sql}, '{letter}', '{spelling}')"
        return sql, params


def teach_sqlite(connection: BaseDatabaseWrapper, **signal: object) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            Plain.function, 1, lambda text: text and plain(text), deterministic=True
        )
