"""Writing numbers out in full."""

from decimal import Decimal


def exact(number: float | Decimal) -> str:
    """Every digit, with no exponent and no trailing zeros."""
    return f"{Decimal(str(number)).normalize():f}"


def plain_number(amount: Decimal | int) -> float:
    return int(amount) if amount == int(amount) else float(amount)
