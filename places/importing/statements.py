"""Bulk writes of prepared values. The ORM's would spend the lock's time on building SQL."""

from collections.abc import Sequence
from typing import Any

from django.db import connections, models


class Statements:
    def __init__(self, model: type[models.Model]) -> None:
        self._connection = connections["default"]
        self._model = model
        self._fields = {field.name: field for field in model._meta.concrete_fields}
        self._json = {n for n, field in self._fields.items() if isinstance(field, models.JSONField)}
        self._table = self._connection.ops.quote_name(model._meta.db_table)

    def defaults(self) -> dict[str, Any]:
        blank = self._model()
        return {
            name: field.get_db_prep_save(field.pre_save(blank, add=True), self._connection)
            for name, field in self._fields.items()
        }

    def adapt(self, values: dict[str, Any]) -> dict[str, Any]:
        return values | {
            name: self._fields[name].get_db_prep_save(values[name], self._connection)
            for name in self._json.intersection(values)
        }

    def insert(self, fields: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> None:
        columns, marks = ", ".join(map(self._column, fields)), ", ".join(["%s"] * len(fields))
        self._run(f"INSERT INTO {self._table} ({columns}) VALUES ({marks})", rows)

    def update(self, fields: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> None:
        """Each row ends with its id."""
        assignments = ", ".join(f"{self._column(field)} = %s" for field in fields)
        self._run(f"UPDATE {self._table} SET {assignments} WHERE id = %s", rows)

    def delete(self, field: str, values: Sequence[str]) -> None:
        sql = f"DELETE FROM {self._table} WHERE {self._column(field)} = %s"
        self._run(sql, [(value,) for value in values])

    def _column(self, field: str) -> str:
        return self._connection.ops.quote_name(str(self._fields[field].column))

    def _run(self, sql: str, rows: Sequence[tuple[Any, ...]]) -> None:
        if rows:
            with self._connection.cursor() as cursor:
                cursor.executemany(sql, rows)
