"""This module opens the catalogue of Edges. It imports no rule, so that the languages can use its names."""

import tomllib
from functools import cache
from importlib.resources import files


def shipped_text() -> str:
    """Return the TOML of the catalogue that comes with the referee."""
    return files("savage_rules").joinpath("features", "edges", "catalogue.toml").read_text("utf-8")


@cache
def english_names() -> dict[str, str]:
    """Return the English name of each Edge that has one, by its swid."""
    return {swid: row["name"] for swid, row in tomllib.loads(shipped_text()).items() if "name" in row}
