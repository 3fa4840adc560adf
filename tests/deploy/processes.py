"""These helpers run the server and other programs as processes of their own."""

import asyncio
import os
import re
import shutil
import socket
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, "-m", "savage_bridge")


def tool(name):
    """Find a program that `make test` gets from apt. Where there is apt, a missing one is a failure."""
    found = shutil.which(name, path=os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    if not found and not shutil.which("apt-get"):
        pytest.skip(f"{name} is not on PATH")
    assert found, f"install {name}"
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def run(*line, env=None, cwd=None):
    process = await asyncio.create_subprocess_exec(
        *line, stdout=PIPE, stderr=STDOUT, env=os.environ | (env or {}), cwd=cwd
    )
    output, _ = await process.communicate()
    return process.returncode, output.decode()


@asynccontextmanager
async def running(*line, until, env=None, cwd=None):
    """Give the process, with all that it printed up to `until` as its `said`."""
    process = await asyncio.create_subprocess_exec(
        *line, stdout=PIPE, stderr=STDOUT, env=os.environ | (env or {}), cwd=cwd
    )
    try:
        process.said = (await asyncio.wait_for(process.stdout.readuntil(until.encode()), 60)).decode()
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


def told(process, pattern):
    return re.search(pattern, process.said)[1]
