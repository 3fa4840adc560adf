"""This package is the server around the referee. It takes Foundry's data in, and sends chat cards out."""

from importlib.metadata import version

__version__ = version("savage-bridge")
