"""This module says what is wrong with data from Foundry, in words that are safe to show."""

from pydantic import ValidationError


def fields_at_fault(error: ValidationError) -> str:
    """Name the first few fields at fault, without their values, which may be anything."""
    mistakes = error.errors(include_input=False, include_url=False)[:5]
    return "; ".join(f"{'.'.join(map(str, one['loc']))[:100]}: {one['msg']}" for one in mistakes)
