"""The server around the referee: Foundry's data in, chat cards out."""

from importlib.metadata import version

__version__ = version("savage-bridge")
