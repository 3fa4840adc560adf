"""This module makes a crowd's sheets cheap to read, by reading once each part that they have in common."""

import hashlib
import marshal
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple

from pydantic import ValidationInfo, ValidatorFunctionWrapHandler, WrapValidator

Part = TypeVar("Part")
Rest = TypeVarTuple("Rest")
Result = TypeVar("Result")

_HASHED_AT_ONCE = 2000


def _as_bytes(value: Any) -> bytes:
    """Spell out a JSON value. Unlike a comparison, this tells 1 from true."""
    return marshal.dumps(value, 2)


def _digest(spelled: bytes) -> bytes:
    # Given more at once, hashlib lets go of the interpreter's lock and takes it straight back. That keeps
    # resetting the event loop's wait for the lock, which then never gets its turn.
    digest = hashlib.sha256()
    for start in range(0, len(spelled), _HASHED_AT_ONCE):
        digest.update(spelled[start : start + _HASHED_AT_ONCE])
    return digest.digest()


def fingerprint(value: object) -> bytes:
    """Return a short key that only an equal JSON value has."""
    return _digest(_as_bytes(value))


class SharedParts:
    """This is a JSON parser's object hook, which keeps one copy of each part that several actors have.

    It gives up once it has compared `budget` bytes, since actors that are nested in actors would
    otherwise be compared again at every level.
    """

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._parts: dict[bytes, Any] = {}

    def share(self, found: dict[str, Any]) -> dict[str, Any]:
        """Replace an actor's parts with earlier ones that are equal. Any other object stays as it is."""
        if "items" in found and "system" in found:
            system, items = found["system"], found["items"]
            found["system"], found["items"] = self._earliest(system), self._earliest(items)
            if found["system"] is system and isinstance(system, dict):
                system.update({key: self._earliest(part) for key, part in system.items()})
            if found["items"] is items and isinstance(items, list):
                for item in items:
                    if isinstance(item, dict) and "system" in item:
                        item["system"] = self._earliest(item["system"])
        return found

    def _earliest(self, part: Any) -> Any:
        if self._budget < 0 or not part:
            return part
        spelled = _as_bytes(part)
        # A small part costs more to look up than its size says.
        self._budget -= len(spelled) + 100
        return self._parts.setdefault(_digest(spelled), part)


def _read_once(value: object, handler: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
    if info.context is None:
        return handler(value)
    key = info.field_name, id(value)
    if key not in info.context:
        # The value is kept too, so that no other can take its id.
        info.context[key] = handler(value), value
    return info.context[key][0]


READ_ONCE = WrapValidator(_read_once)
"""Marks a field that is validated once for each object, if validation has a dictionary as its context."""


class Once:
    """This calls a function, or gives its earlier result for the very same part and equal other arguments."""

    def __init__(self) -> None:
        self._results: dict[object, tuple[Any, object]] = {}

    @cached_property
    def inner(self) -> "Once":
        """Give another, for the work's own use. Were this one an argument, it would keep itself alive."""
        return Once()

    def __call__(self, work: Callable[[Part, *Rest], Result], part: Part, *rest: *Rest) -> Result:
        key = work, id(part), rest
        if key not in self._results:
            # The part is kept too, so that no other can take its id.
            self._results[key] = work(part, *rest), part
        result: Result = self._results[key][0]
        return result
