"""Queries that every action makes. The ORM takes ten times longer to write one than to run it."""

from collections.abc import Callable, Sequence, Set
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)

_LARGEST_INTEGER = 2**63 - 1
_ROWS_AT_ONCE = 100


class _Slot(Expression):
    """Stands for an argument while a query is compiled."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def __format__(self, specification: str) -> str:
        raise TypeError("A prepared query can only hand its arguments to filters, as they are.")

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Compiled(Generic[M]):
    def __init__(self, rows: QuerySet[M]) -> None:
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        self._compiler, self._model = compiler, rows.model
        self._converters = compiler.get_converters(columns)
        self._names = [columns[at].target.attname for at in compiler.klass_info["select_fields"]]
        self._related = get_related_populators(  # type: ignore[call-arg]  # a later Django's stubs
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )

    def instances(self, rows: Sequence[Any]) -> list[M]:
        found = []
        for row in self._compiler.apply_converters(rows, self._converters):
            # As unpickling does. `Model.__init__` would take as long as the query.
            instance = self._model.__new__(self._model)
            instance.__dict__.update(zip(self._names, row, strict=False), _state=ModelState())
            _mark_stored(instance)
            for related in self._related:
                related.populate(row, instance)
            found.append(instance)
        return found


def _mark_stored(row: Model) -> None:
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@lru_cache(maxsize=256)
def _for_sqlite(sql: str, count: int) -> str:
    return sql % (("?",) * count)


def _can_skip_cursor(connection: Any) -> bool:
    """Django's cursor rewrites SQLite's placeholders each time, which takes longer than a query."""
    watched = connection.queries_logged or connection.execute_wrappers
    return connection.vendor == "sqlite" and connection.connection is not None and not watched


def _fetch(connection: Any, sql: str, params: Sequence[Any]) -> list[Any]:
    if _can_skip_cursor(connection):
        with connection.wrap_database_errors:
            return list(connection.connection.execute(_for_sqlite(sql, len(params)), params))
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())


def _execute_for_each(connection: Any, sql: str, rows: Sequence[Sequence[Any]]) -> None:
    if _can_skip_cursor(connection):
        with connection.wrap_database_errors:
            connection.connection.executemany(_for_sqlite(sql, len(rows[0])), rows)
    else:
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)


class Prepared(Generic[M]):
    """Decorates a function that builds a queryset: it is compiled once, and returns a list.

    The function runs once, on stand-ins, so it can only hand its arguments (whole numbers or
    strings) to filters. `select_related` and `defer` work; annotations do not.
    """

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build
        self._compiled: _Compiled[M] | None = None

    def __call__(self, *arguments: int | str) -> list[M]:
        if any(isinstance(one, int) and abs(one) > _LARGEST_INTEGER for one in arguments):
            return []
        if self._compiled is None:
            self._compiled = _Compiled(self._build(*map(_Slot, range(len(arguments)))))
        query = self._compiled
        params = [arguments[p.position] if isinstance(p, _Slot) else p for p in query.params]
        return query.instances(_fetch(connections[DEFAULT_DB_ALIAS], query.sql, params))


def insert(rows: Sequence[Model]) -> None:
    """One query for each hundred new rows of one model. They learn their ids."""
    connection = connections[DEFAULT_DB_ALIAS]
    if not connection.features.can_return_rows_from_bulk_insert:
        # SQLite before 3.35.
        for row in rows:
            row.save(force_insert=True)
        return
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        batch = rows[start : start + _ROWS_AT_ONCE]
        sql, fields = _insertion(type(batch[0]), len(batch))
        values = [
            field.get_db_prep_save(field.pre_save(row, add=True), connection)
            for row in batch
            for field in fields
        ]
        # Ids are given in the order of the rows, but need not come back in it.
        for row, (pk,) in zip(batch, sorted(_fetch(connection, sql, values)), strict=True):
            row.pk = pk
            _mark_stored(row)


@lru_cache(maxsize=256)
def _insertion(model: type[Model], count: int) -> tuple[str, list[Field[Any, Any]]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {slots} RETURNING id', fields


def update(rows: Sequence[Model], names: Set[str]) -> None:
    """One query for these columns of rows of one model."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _updating(type(rows[0]), frozenset(names))
    values = [
        [*(one.get_db_prep_save(getattr(row, one.attname), connection) for one in fields), row.pk]
        for row in rows
    ]
    _execute_for_each(connection, sql, values)


@lru_cache(maxsize=256)
def _updating(model: type[Model], names: frozenset[str]) -> tuple[str, list[Field[Any, Any]]]:
    fields = [one for one in model._meta.concrete_fields if {one.name, one.attname} & names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE id = %s', fields
