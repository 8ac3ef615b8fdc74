"""Typed functions for the named queries of sql/queries."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import cache, wraps
from types import NoneType, UnionType
from typing import Any, Concatenate, ParamSpec, TypeVar, cast, get_args, get_origin

import msgspec
from psycopg2.extensions import cursor as Cursor

from pimbridge.database import Database

P = ParamSpec("P")
T = TypeVar("T")


def query(
    declared: Callable[Concatenate[Database, P], T],
) -> Callable[Concatenate[Database, P], T]:
    """Make a function without a body run the query of its name, with its arguments as parameters.

    The return type says what to make of the rows:

        None       nothing              list[Row]    all the rows
        Row        the first row        Row | None   the first row, if there is one
        bool       the first value, or False if there is no row
        Iterator[Json]   one column of JSON as text, each row decoded when it is asked for

    A Row is a msgspec.Struct, filled by column name and checked; a tuple or NamedTuple, filled
    in column order; or any other type, for the first column alone.
    """
    signature = cache(lambda: inspect.signature(declared))

    @wraps(declared)
    def run(db: Database, /, *args: P.args, **kwargs: P.kwargs) -> T:
        given = signature().bind(db, *args, **kwargs)
        given.apply_defaults()
        _, *parameters = given.arguments.items()
        name, kind = declared.__name__, signature().return_annotation
        if get_origin(kind) is Iterator:
            return cast(T, db.json_rows(name, **dict(parameters)))
        return cast(T, _result(db.run(name, **dict(parameters)), kind))

    return run


def _result(cursor: Cursor, kind: Any) -> object:
    if kind is None:
        return None
    if get_origin(kind) is list:
        return list(_rows(cursor, get_args(kind)[0]))
    if get_origin(kind) is UnionType and NoneType in get_args(kind):
        return next(iter(_rows(cursor, get_args(kind)[0])), None)
    return any(_rows(cursor, bool)) if kind is bool else next(iter(_rows(cursor, kind)))


def _rows(cursor: Cursor, kind: Any) -> Iterable[Any]:
    if isinstance(kind, msgspec.StructMeta):
        names = [column.name for column in cursor.description or ()]
        rows = [dict(zip(names, row, strict=True)) for row in cursor]
        return msgspec.convert(rows, list[kind])
    if hasattr(kind, "_make"):
        return map(kind._make, cursor)
    return cursor if get_origin(kind) is tuple else (row[0] for row in cursor)
