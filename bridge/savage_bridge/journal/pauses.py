"""Reading and writing large JSON with pauses, in which other threads can run.

The JSON code of Python and of pydantic keeps the interpreter's lock from start to end, so a large document
stops the event loop even from another thread. The lock can change hands whenever they call Python code.
"""

import json
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from pydantic_core import SchemaSerializer, SchemaValidator, core_schema

from savage_rules.figure import Figure
from savage_rules.grid.walls import Wall

_LARGE = 1024 * 1024
_NUMEROUS = (Figure, Wall)

Value = TypeVar("Value")


def _loads(text: str | bytes) -> Any:
    """Parse JSON, with a pause after each object."""
    return json.loads(text, object_hook=_pause)


class PausingAdapter(Generic[Value]):
    """Does as the adapter that it is given does, with a pause at each figure and wall."""

    def __init__(self, adapter: TypeAdapter[Value]) -> None:
        schema = _with_pauses(adapter.core_schema)
        self._validator, self._serializer = SchemaValidator(schema), SchemaSerializer(schema)

    def dump_json(self, value: Value) -> bytes:
        return self._serializer.to_json(value)

    def validate_json(self, text: str | bytes) -> Value:
        read = self._validator
        value: Value = read.validate_python(_loads(text)) if len(text) > _LARGE else read.validate_json(text)
        return value


def _pause(value: Value) -> Value:
    return value


def _with_pauses(schema: Any) -> Any:
    if type(schema) is list:
        return [_with_pauses(part) for part in schema]
    if type(schema) is not dict:
        return schema
    copy: Any = {key: _with_pauses(part) for key, part in schema.items()}
    if copy.get("type") != "dataclass" or copy["cls"] not in _NUMEROUS:
        return copy
    ref = copy.pop("ref", None)
    written = core_schema.plain_serializer_function_ser_schema(_pause, return_schema=copy)
    return core_schema.no_info_after_validator_function(_pause, copy, ref=ref, serialization=written)
