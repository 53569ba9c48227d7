import pytest
from django.db import connection

from battles.engine.core.errors import BadInput
from fleet.hosting.upgrades import upgrade


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite always has Unicode.")
def test_a_server_without_icu_is_refused_in_words(db):
    def without_icu(execute, sql, *rest):
        return execute(sql.replace("und-x-icu", "no-such-collation"), *rest)

    assert upgrade() is None
    with connection.execute_wrapper(without_icu), pytest.raises(BadInput, match="built with ICU"):
        upgrade()
