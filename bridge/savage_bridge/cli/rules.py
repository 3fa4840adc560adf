"""Trying rules out."""

import sys
from pathlib import Path

import click

from savage_bridge.scenarios.check import check_files


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line per step.")
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Play scenario files. Exits with 0 if all expectations hold, 1 if not, and 2 for a bad file."""
    sys.exit(check_files(files, as_json=as_json))
