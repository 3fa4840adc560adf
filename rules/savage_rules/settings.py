"""What the sections of the house rules are made of."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Count = Annotated[int, Field(ge=0, le=100)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Names = tuple[str, ...]
"""In English, in Russian, then as else it may be typed. One name serves both languages."""


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")
