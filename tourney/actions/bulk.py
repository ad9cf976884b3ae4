"""Storing tens of thousands of rows, where `bulk_create` would take longer than the scoring."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models


def insert_rows(model: type[models.Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row is by column, and holds only text, numbers and JSON. A column that is left out gets its default."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.fields if not field.primary_key]
    columns = []
    for field in fields:
        default = field.get_default()
        column = [row.get(field.attname, default) for row in rows]
        if isinstance(field, models.JSONField):
            column = [field.get_db_prep_save(value, connection) for value in column]
        columns.append(column)
    names = ", ".join(connection.ops.quote_name(field.attname) for field in fields)
    insert = f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        cursor.executemany(insert, list(zip(*columns, strict=True)))
