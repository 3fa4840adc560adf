"""The one way this package declares a value."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True)
def record(cls: type[T]) -> type[T]:
    """Make an immutable, keyword-only dataclass.

    Records are stored in journals by field name: never rename a field, and give a new one a default.
    """
    return dataclass(frozen=True, kw_only=True)(cls)
