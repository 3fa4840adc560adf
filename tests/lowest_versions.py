"""Print a pin for the lowest allowed version of each dependency, for `make test-lowest`."""

import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    print("\n".join(requirement.replace(">=", "==") for requirement in project["dependencies"]))
