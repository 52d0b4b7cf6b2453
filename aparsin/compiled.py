"""Queries that are compiled once.

Building and compiling a queryset costs about ten times as much as running its SQL, and that was
most of the time of an answer's request. Use this only on such paths.
"""

from collections.abc import Callable, Collection
from copy import copy
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")
# For each argument: its type, and its length if it is a collection.
Shape = tuple[tuple[type, int | None], ...]
STAND_INS: dict[type, Callable[[int], Any]] = {int: int, str: str, UUID: lambda n: UUID(int=n)}


def _as_parameter(value: Any) -> Any:
    is_native = connections[DEFAULT_DB_ALIAS].features.has_native_uuid_field
    return value.hex if isinstance(value, UUID) and not is_native else value


def _flatten(arguments: tuple[Any, ...]) -> tuple[Shape, list[Any]]:
    shape, values = [], []
    for argument in arguments:
        if isinstance(argument, Collection) and not isinstance(argument, str):
            members = list(argument)
            # Filled up to a power of two with repeats, so that there are few shapes.
            length = 1 << (len(members) - 1).bit_length()
            values += members + members[:1] * (length - len(members))
            shape.append((type(members[0]), length))
        else:
            values.append(argument)
            shape.append((type(argument), None))  # type: ignore[arg-type]
    return tuple(shape), values


def compiled_once(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Run the queryset that `build` returns, reusing its SQL.

    The arguments are positional: ids, strings, UUIDs, or collections of them for `__in`. `build`
    must put them into exact or `__in` filters as they are, and depend on nothing else that varies.
    """

    @lru_cache(maxsize=64)
    def compile_for(shape: Shape) -> tuple[Any, ...]:
        numbers = count(2**62)
        arguments = tuple(
            STAND_INS[kind](next(numbers))
            if length is None
            else [STAND_INS[kind](next(numbers)) for _ in range(length)]
            for kind, length in shape
        )
        places = {_as_parameter(value): at for at, value in enumerate(_flatten(arguments)[1])}
        queryset = build(*arguments)  # type: ignore[call-arg, arg-type]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        assert set(places) <= set(parameters), f"{build.__name__} changes or drops an argument"
        return queryset, compiler, sql, [(places.get(fixed), fixed) for fixed in parameters]

    @wraps(build)
    def run(*arguments: P.args, **none: P.kwargs) -> list[Row]:
        if not all(arguments):
            return list(build(*arguments, **none))  # an empty collection gives other SQL
        shape, values = _flatten(arguments)
        template, shared, sql, slots = compile_for(shape)
        parameters = [fixed if at is None else _as_parameter(values[at]) for at, fixed in slots]
        compiler, queryset = copy(shared), template.all()
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # each thread has its own
        compiler.as_sql = lambda: (sql, parameters)
        queryset.query.get_compiler = lambda *_args, **_kwargs: compiler
        return list(queryset)

    return run
