"""Inserting rows by the thousand, without making a model instance for each."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

T = TypeVar("T")
CONVERTED_FIELDS = (models.JSONField, models.UUIDField, models.DateTimeField)
SQLITE_PARAMETERS = 999

# SQLite has one write lock, and a writer that waits for it looks every 100 ms.
TURN_SECONDS = 0.5
PAUSE_SECONDS = 0.11


def batches(values: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch


def taking_turns(steps: Iterable[T]) -> Iterator[T]:
    """For a long run of transactions: pause between them, so that volunteers' answers get in.

    The time that `steps` takes to produce the next one counts as part of the pause.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    shares_one_lock = connection.vendor == "sqlite" and not connection.in_atomic_block
    turn_began = step_ended = time.monotonic()
    for step in steps:
        pause_left = PAUSE_SECONDS - (time.monotonic() - step_ended)
        if shares_one_lock and (pause_left <= 0 or step_ended - turn_began > TURN_SECONDS):
            time.sleep(max(0, pause_left))
            turn_began = time.monotonic()
        yield step
        step_ended = time.monotonic()


def update_statistics(*tables: type[models.Model]) -> None:
    """Tell PostgreSQL's planner of many new rows now. Until it knows, it reads whole tables."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        names = ", ".join(connection.ops.quote_name(table._meta.db_table) for table in tables)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {names}")


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], **same: Any
) -> None:
    """Insert `rows` of `columns`. Other fields take their value in `same`, or else their default.

    Name a foreign key by its column, as in `text_id`. A callable default is called only once.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    fields = {field.attname: field for field in model._meta.concrete_fields}
    others = {
        name: field.get_db_prep_save(
            same[name] if name in same else field.get_default(), connection
        )
        for name, field in fields.items()
        if name not in columns and field is not model._meta.auto_field
    }
    converted = [
        (index, fields[name].get_db_prep_save)
        for index, name in enumerate(columns)
        if isinstance(fields[name], CONVERTED_FIELDS)
    ]
    constants = list(others.values())

    def complete(row: Sequence[Any]) -> list[Any]:
        values = [*row, *constants]
        for index, convert in converted:
            values[index] = convert(values[index], connection)
        return values

    quote = connection.ops.quote_name
    names = [quote(name) for name in (*columns, *others)]
    target = f"{quote(model._meta.db_table)} ({', '.join(names)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(complete(row))
        else:
            # Many rows to a statement take a quarter less time than one each.
            one_row = f"({', '.join(['%s'] * len(names))})"
            groups = batches(map(complete, rows), SQLITE_PARAMETERS // len(names))
            for size, alike in groupby(groups, len):
                statement = f"INSERT INTO {target} VALUES {', '.join([one_row] * size)}"
                cursor.executemany(statement, (list(chain(*group)) for group in alike))  # type: ignore[arg-type]
