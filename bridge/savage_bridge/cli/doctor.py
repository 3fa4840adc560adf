"""This module is the `doctor` command."""

import asyncio
import platform
import sys
from pathlib import Path

import click

from savage_bridge import __version__
from savage_bridge.cli import options, running_address
from savage_bridge.cli.settings import table_and_file
from savage_bridge.doctor import files, network
from savage_bridge.doctor.finding import Finding

_COLOURS = {"ok": "green", "note": "yellow", "FAIL": "red"}


@click.command()
@click.argument("address", metavar="[URL]", required=False, callback=options.checked_url)
@options.host
@options.port
@options.url
@options.data_dir
@options.rules
def doctor(
    address: str | None, host: str, port: int, url: str | None, data_dir: Path, rules: tuple[str, ...]
) -> None:
    """Check the data folder, the rules, and the server at URL. Exits with 1 if anything fails."""

    async def of_the_server() -> list[Finding]:
        return [
            one
            async for one in network.server_at(
                address or running_address.address_of(data_dir, host, port, url)
            )
        ]

    click.echo(f"Savage Bridge {__version__}, Python {platform.python_version()}, {platform.system()}")
    rule_files = (table_and_file(text)[1] for text in rules)
    findings = [
        *files.data_folder(data_dir),
        *files.rules(rule_files),
        *files.installed_module(),
        *asyncio.run(of_the_server()),
    ]
    for verdict, subject, text in findings:
        click.echo(f"{click.style(f'{verdict:4}', fg=_COLOURS[verdict])}  {subject:11}  {text}")
    if any(one.verdict == "FAIL" for one in findings):
        sys.exit(1)
    click.echo(
        "If Foundry still does not connect, click the module's light: it names what the browser objects to."
    )
