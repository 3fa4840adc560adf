"""This module holds what the sections of the house rules are made of."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

Count = Annotated[int, Field(ge=0, le=100)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Names = Annotated[tuple[str, ...], AfterValidator(lambda names: tuple(filter(str.strip, names)))]
"""A thing is named in English, in Russian, then as else it may be typed. One name serves both languages.

Journals hold this order, so any other language looks its names up by the English one.
"""


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Row(Section):
    """A row belongs to a table to which a GM may add, so all its fields have defaults."""

    names: Names = ()


def names_of(key: str, rows: Mapping[str, Row]) -> Names:
    """Give a row's names, or its key if it has none."""
    return (rows[key].names if key in rows else ()) or (key,)
