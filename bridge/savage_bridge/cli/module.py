"""These commands get the module into Foundry."""

from pathlib import Path

import click

from savage_bridge import module_package
from savage_bridge.cli import options


@click.group()
def module() -> None:
    """Install the Foundry module, or pack it for a hosted Foundry."""


@module.command()
@click.argument("path", required=False, type=click.Path(file_okay=False, path_type=Path))
def install(path: Path | None) -> None:
    """Copy the module into Foundry's user data folder, which is found if PATH does not give it."""
    places = [path] if path else module_package.usual_places()
    modules = next(filter(None, map(module_package.modules_folder, places)), None)
    if not modules:
        raise click.ClickException(
            f"Foundry's Data folder is not in {' or '.join(map(str, places))}.\n"
            "Give the User Data Path that Foundry's setup screen shows under Configure."
        )
    try:
        target = module_package.install(modules)
    except module_package.CannotInstall as error:
        raise click.ClickException(str(error)) from error
    click.echo(
        f"Installed {target}.\nRestart Foundry, and enable Savage Bridge in your world under Manage Modules."
    )


@module.command("zip")
@click.argument("file", required=False, default=module_package.ZIP_NAME, type=click.Path(path_type=Path))
def pack(file: Path) -> None:
    """Write the module as a zip, for a Foundry whose server cannot reach this computer."""
    path = file / module_package.ZIP_NAME if file.is_dir() else file
    options.write(module_package.zipped(), path)
    click.echo(
        f"Wrote {path}. Import it at your host, or unpack it into Data/modules/{module_package.MODULE_ID}."
    )
