"""Queries that every chat makes. The ORM takes longer to build one than to run it."""

from collections.abc import Callable
from functools import cached_property
from inspect import signature
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)


class _Blank(NamedTuple):
    position: int


class Prepared(Generic[M]):
    """Decorates a function that returns a queryset, and keeps its SQL. Blocking.

    The function runs once, on blanks, so it may only hand its arguments to lookups. Each stands
    for one value, which is never None.
    """

    def __init__(self, build: Callable[..., QuerySet[M, Any]]) -> None:
        self._build = build

    def first(self, *arguments: object) -> M | None:
        model, sql, _params = self._statement
        return next(iter(model._base_manager.raw(sql, self._filled(arguments))), None)

    def rows(self, *arguments: object) -> list[tuple[Any, ...]]:
        """As the driver gives them, which is enough for text and whole numbers."""
        _model, sql, _params = self._statement
        with connection.cursor() as cursor:
            cursor.execute(sql, self._filled(arguments))
            return cursor.fetchall()

    @cached_property
    def _statement(self) -> tuple[type[M], str, tuple[Any, ...]]:
        positions = range(len(signature(self._build).parameters))
        rows = self._build(*(RawSQL("%s", [_Blank(position)]) for position in positions))
        return rows.model, *rows.query.sql_with_params()

    def _filled(self, arguments: tuple[object, ...]) -> list[Any]:
        _model, _sql, params = self._statement
        adapted = [connection.ops.adapt_unknown_value(argument) for argument in arguments]
        return [adapted[param.position] if isinstance(param, _Blank) else param for param in params]
