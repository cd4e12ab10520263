"""Rows are built by the names of their columns, so the order of a query's columns never matters."""

from collections.abc import Callable
from typing import Any, TypeVar

from sqlalchemy import Result

T = TypeVar("T")


def every(row_type: Callable[..., T], result: Result[Any]) -> list[T]:
    names = tuple(result.keys())
    return [row_type(**dict(zip(names, row, strict=True))) for row in result.all()]


def first(row_type: Callable[..., T], result: Result[Any]) -> T | None:
    return next(iter(every(row_type, result)), None)


def one(row_type: Callable[..., T], result: Result[Any]) -> T:
    (row,) = every(row_type, result)
    return row
