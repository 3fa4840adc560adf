"""All that release 0.1.0 offered still works. The .txt files beside this are its record, and never change."""

import subprocess
import sys
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name

import click
import pytest

from savage_bridge.cli import main


def listed(name):
    lines = (Path(__file__).parent / f"{name}.txt").read_text().splitlines()
    return {key: rest.split() for key, _, rest in (line.partition(":") for line in lines if line[0] != "#")}


NAMES, ARGUMENTS, COMMANDS = map(listed, ["python-names", "python-arguments", "command-line"])


def test_every_python_name_imports_in_a_fresh_interpreter():
    # The package imports the same modules in the same order whichever is asked for, so one run does for all.
    script = "\n".join(f"from {module} import {', '.join(names)}" for module, names in NAMES.items())
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (run.returncode, run.stderr) == (0, "")


def calls_of(words):
    """Make the calls that the release allowed: with all arguments and the fewest, by place and by name."""
    split = next((place for place, word in enumerate(words) if word.startswith("*")), len(words))
    for wanted in (words, [word for word in words if not word.endswith("=")]):
        placed = [word.rstrip("=") for word in words[:split] if word in wanted]
        named = [word.rstrip("=") for word in words[split:] if word in wanted and word != "*"]
        # "*figures" stands for one more by place, and "**values" for one more by name.
        more = [f"/{name}" for name in named if name[0] == "*" != name[1]]
        named = [name for name in named if f"/{name}" not in more]
        yield placed + more, named
        count = sum(name.startswith("/") for name in placed)
        yield placed[:count], placed[count:] + named


def refusals_of(name, words):
    today = signature(resolve_name(name))
    for placed, named in calls_of(words):
        try:
            bound = today.bind(*placed, **dict.fromkeys(named)).arguments
        except TypeError as error:
            yield f"{name}: {error}"
        else:
            moved = [old for old, new in zip(placed, bound, strict=False) if old != new and old[0] != "/"]
            yield from (f"{name}: {old} has changed its place" for old in moved)


def test_functions_and_classes_take_their_released_arguments():
    assert {one for name, words in ARGUMENTS.items() for one in refusals_of(name, words)} == set()


@pytest.mark.parametrize("released", ["a b", "b=", "a= b=", "* a b c", "* a b=", "b a"])
def test_a_changed_signature_would_be_noticed(released):
    assert list(refusals_of(f"{__name__}.renamed_and_moved", released.split()))


def renamed_and_moved(a, *, b):
    """This stands for a function that was changed."""


@pytest.mark.parametrize("words", COMMANDS)
def test_a_command_has_its_released_flags(words):
    command = main
    for word in words.split():
        command = command.get_command(click.Context(command), word)
    assert set(COMMANDS[words]) <= {flag for option in command.params for flag in option.opts}
