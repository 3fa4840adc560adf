"""The `savage-bridge` command."""

import io
import sys

import click

from savage_bridge import __version__
from savage_bridge.cli import doctor, history, module, rules, serving


@click.group(
    commands=[
        serving.serve,
        serving.pair,
        serving.pairings,
        serving.revoke,
        rules.check,
        history.tables,
        history.export,
        history.replay,
        history.backup,
        history.restore,
        history.carry_on,
        rules.rules,
        module.module,
        doctor.doctor,
    ]
)
@click.version_option(__version__)
def main() -> None:
    """An unofficial referee for Savage Worlds games in Foundry VTT."""
    for stream in (sys.stdout, sys.stderr):
        # A Cyrillic name must not crash a console that cannot show it, and a file gets every character.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
