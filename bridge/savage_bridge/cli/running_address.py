"""This module leaves a running server's address in its data folder, for the other commands to find."""

from contextlib import suppress
from pathlib import Path

import click
from click.core import ParameterSource

from savage_bridge.cli import options
from savage_bridge.journal.database import has_server

_FILE_NAME = "server.address"


def note(data_dir: Path, address: str) -> None:
    """Leave the address in the data folder. It counts only while the server holds that."""
    with suppress(OSError):
        (data_dir / _FILE_NAME).write_text(address, encoding="utf-8")


def address_of(data_dir: Path, host: str, port: int, url: str | None) -> str:
    """Give the address that was asked for by a flag, or else the running server's, or else the settings'."""
    source = click.get_current_context().get_parameter_source
    asked = url or ParameterSource.COMMANDLINE in (source("host"), source("port"))
    if not asked and has_server(data_dir):
        with suppress(OSError, ValueError):
            if address := (data_dir / _FILE_NAME).read_text(encoding="utf-8"):
                return address
    return url or options.local_url(host, port)
