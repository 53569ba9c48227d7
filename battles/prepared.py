"""Queries that are compiled once. Only their SQL is kept: every call reads the database.

Django takes ten times as long to build and compile a query as the database takes to answer it.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, lru_cache, wraps
from itertools import count, islice
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Manager, Model, QuerySet
from django.db.models.query import ModelIterable

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")
Rows = TypeVar("Rows", bound=QuerySet[Any])
Thing = TypeVar("Thing", bound=Model)


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turn a function that builds a queryset into one that returns its rows.

    `build` runs once, on dummy arguments, whose places in the SQL the real ones then take. So it
    must read nothing but its arguments (not the clock), and only hand those to exact or `in`
    lookups. They may be strings, integers, lists of strings, and models, of which it sees the id
    alone. Anything else, and anything empty, is passed as it is and gets a statement of its own.
    """

    @lru_cache(maxsize=64)
    def statement(*shapes: Hashable) -> "_Statement | None":
        try:
            return _Statement(build, shapes)
        except EmptyResultSet:
            return None

    @wraps(build)
    def rows(*arguments: Any) -> list[Row]:
        found = statement(*map(_shape, arguments))
        return found.run(arguments) if found else []

    return rows  # type: ignore[return-value]


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None


def in_bulk(model: type[Thing], ids: Iterable[str]) -> dict[Any, Thing]:
    """Those of these rows that exist, by id."""
    return {row.pk: row for row in _with_ids(model, list(set(ids)))}


@prepared
def _with_ids(model: type[Model], ids: list[str]) -> QuerySet[Any]:
    return model._default_manager.filter(pk__in=ids).order_by()


def completed_by(load: Callable[[list[Any]], None], queryset: Rows) -> Rows:
    """Like `prefetch_related`, but `load` fetches and attaches the rest, for each batch of rows."""
    queryset = queryset.all()
    queryset._iterable_class = _in_batches(load)
    return queryset


@cache
def _in_batches(load: Callable[[list[Any]], None]) -> type[ModelIterable[Any]]:
    class Batches(ModelIterable[Any]):
        def __iter__(self) -> Iterator[Any]:
            rows = super().__iter__()
            while batch := list(islice(rows, self.chunk_size)):
                load(batch)
                yield from batch

    return Batches


def attach(related: Manager[Thing], rows: Iterable[Thing]) -> None:
    """Have `related.all()` answer with these rows, as if they had been prefetched."""
    queryset: Any = related.get_queryset()
    queryset._result_cache, queryset._prefetch_done = list(rows), True
    parent, field = related.instance, related.field  # type: ignore[attr-defined]
    cache = vars(parent).setdefault("_prefetched_objects_cache", {})
    cache[field.remote_field.cache_name] = queryset


class _Slot(NamedTuple):
    """All that the SQL depends on in an argument."""

    kind: type
    model: type[Model] | None = None
    width: int = 1


def _shape(argument: Any) -> Hashable:
    if isinstance(argument, Model):
        return _Slot(type(argument.pk), argument._meta.model)
    if isinstance(argument, list):
        # Rounded up to a power of two, so that a few statements serve every length.
        return _Slot(list, width=1 << (len(argument) - 1).bit_length()) if argument else ()
    return _Slot(type(argument)) if argument and type(argument) in (str, int) else argument


def _values(shape: Hashable, argument: Any) -> list[Any]:
    if not isinstance(shape, _Slot):
        return []
    if shape.kind is list:
        return [*argument, *argument[-1:] * (shape.width - len(argument))]
    return [argument.pk if shape.model else argument]


class _Statement:
    def __init__(self, build: Callable[..., QuerySet[Any, Any]], shapes: tuple[Hashable, ...]):
        self.shapes, self.numbers = shapes, count(32_000)
        dummies = list(map(self._dummy, shapes))
        self.queryset: Any = build(*dummies)
        self.compiler = self.queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        columns = [column for column, *_ in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(columns)
        self.compiler.get_converters = lambda columns: converters
        places = {value: place for place, value in enumerate(self._flattened(dummies))}
        self.places = {
            n: places[value]
            for n, value in enumerate(self.parameters)
            if isinstance(value, str | int) and value in places
        }
        if len(set(self.places.values())) < len(places):
            raise TypeError(f"{build.__name__} must hand each argument to an exact or `in` lookup.")

    def _dummy(self, shape: Hashable) -> object:
        if not isinstance(shape, _Slot):
            return shape
        if shape.kind is list:
            return [self._dummy(_Slot(str)) for _ in range(shape.width)]
        value = next(self.numbers) if shape.kind is int else f"dummy {next(self.numbers)}"
        if shape.model:  # Its other columns are deferred, so reading one fails.
            return shape.model.from_db(DEFAULT_DB_ALIAS, [shape.model._meta.pk.attname], [value])
        return value

    def _flattened(self, arguments: Iterable[Any]) -> list[Any]:
        return [value for values in map(_values, self.shapes, arguments) for value in values]

    def run(self, arguments: tuple[Any, ...]) -> list[Any]:
        """Django makes the objects from its rows. Threads share nothing that changes."""
        values, parameters = self._flattened(arguments), list(self.parameters)
        for n, place in self.places.items():
            parameters[n] = values[place]
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, parameters)
            if not (rows := cursor.fetchall()):
                return []
        if self.compiler.has_extra_select:
            rows = [row[: self.compiler.col_count] for row in rows]
        compiler = _twin(self.compiler, connection=connection, execute_sql=lambda *_, **__: [rows])
        query = _twin(self.queryset.query, get_compiler=lambda *_, **__: compiler)
        # The rows of `campaign.entries` know their campaign: the real one, not the dummy.
        known = {
            field: {each.pk: each for each in arguments if isinstance(each, field.related_model)}
            for field in self.queryset._known_related_objects
        }
        return list(iter(_twin(self.queryset, _query=query, _known_related_objects=known)))


def _twin(original: Any, **changes: Any) -> Any:
    """A shallow copy. `copy` would run a queryset."""
    twin = object.__new__(type(original))
    twin.__dict__ = vars(original) | changes
    return twin
