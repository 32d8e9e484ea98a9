"""Print the declared requirements, with the named extras or all; with --lowest, pinned to their bounds."""

import re
import sys
import tomllib
from pathlib import Path


def requirements(extras: list[str], lowest: bool) -> list[str]:
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
    optional = project["optional-dependencies"]
    lines = project["dependencies"] + [line for extra in extras or optional for line in optional[extra]]
    if unbounded := [line for line in lines if not re.search("[>=]=", line.partition(";")[0])]:
        sys.exit(f"No lowest version is declared for {', '.join(unbounded)}.")
    return [line.replace(">=", "==", 1) if lowest else line for line in lines]


if __name__ == "__main__":
    extras = [argument for argument in sys.argv[1:] if argument != "--lowest"]
    print(*requirements(extras, "--lowest" in sys.argv), sep="\n")
