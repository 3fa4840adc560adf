"""Reading and writing large JSON with pauses, in which other threads can run.

The JSON code of Python and of pydantic keeps the interpreter's lock from start to end, so a large document
stops the event loop even from another thread. The lock can change hands whenever they call Python code.
"""

import json
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar

from pydantic import GetCoreSchemaHandler, GetPydanticSchema, TypeAdapter
from pydantic_core import CoreSchema, core_schema

from savage_rules.figure import Figure
from savage_rules.grid.walls import Wall

_LARGE = 1024 * 1024
_NUMEROUS = (Figure, Wall)

Value = TypeVar("Value")


class PausingAdapter(Generic[Value]):
    """Reads and writes a type as JSON, with a pause at each figure and wall.

    Its schema takes megabytes, so it is built only when it is first used.
    """

    def __init__(self, kind: Any) -> None:
        self._kind: Any = Annotated[kind, GetPydanticSchema(_with_pauses)]

    @cached_property
    def _adapter(self) -> TypeAdapter[Value]:
        return TypeAdapter(self._kind)

    def dump_json(self, value: Value) -> bytes:
        return self._adapter.dump_json(value)

    def validate_json(self, text: str | bytes) -> Value:
        if len(text) > _LARGE:
            return self._adapter.validate_python(json.loads(text, object_hook=_pause))
        return self._adapter.validate_json(text)


def _pause(value: Value) -> Value:
    return value


def _with_pauses(kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Put a pause into the definition of each numerous record, which the type's schema then refers to."""
    for numerous in _NUMEROUS:
        definition: Any = handler.resolve_ref_schema(handler.generate_schema(numerous))
        plain = dict(definition)
        ref = plain.pop("ref")
        written = core_schema.plain_serializer_function_ser_schema(_pause, return_schema=plain)
        definition.clear()
        definition |= core_schema.no_info_after_validator_function(
            _pause, plain, ref=ref, serialization=written
        )
    return handler(kind)
