"""One file to make, and the three ways of asking for it."""

import json
import shutil
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from timing import RENDER, measure

Value = str | int | float | bool
DEFAULT, UNSEEN, CALIFORNIA, LARGE = "default", "unseen", "California", "100,000 rows"
NUMERIC = ("staircase", "staircase-grid", "forest-smoothing", "prediction-surface", "boosting")
NUMERIC += ("validation-curve", "stopping-rules", "tree-vs-line", "tree-anatomy")  # as their default data are
WAYS = "Command", "Python", "Build"


@dataclass(frozen=True)
class Job:
    name: str
    format: str
    options: dict[str, Value] = field(default_factory=dict)

    def but(self, **options: Value) -> "Job":
        return replace(self, options=self.options | options)

    def on(self, table: str) -> "Job":
        if table == CALIFORNIA:
            return self.but(data="california.csv", target="MedHouseVal")
        stem, task = (
            "large" if table == LARGE else table,
            "regression" if self.name in NUMERIC else "classification",
        )
        return self if table == DEFAULT else self.but(data=f"{stem}-{task}.csv", target="y")

    def takes_a_table(self) -> bool:
        return "--data " in measure(RENDER, self.name, "--help").output

    @property
    def file(self) -> Path:
        """As the command last wrote it. A page will not replace a video of the same name."""
        return Path("command", f"{self.name}-{self.format}.{self.format}")

    @property
    def command(self) -> list[object]:
        words: list[object] = [RENDER, self.name, "-o", self.file]
        for key, value in self.options.items():
            words += [f"--{key.replace('_', '-')}", *[value] * (value is not True)]
        return words

    def ways(self) -> list[list[object]]:
        """Only those of the latest job can be run, as all share one project file."""
        picture = f"treereel.render({self.name!r}, **{self.options!r})"
        script = f"import treereel; {picture}.save('python/{self.file.name}')"
        entry = {"visual": self.name, "formats": [self.format], **self.options}
        settings = "".join(f"{key} = {json.dumps(value)}\n" for key, value in entry.items())
        shutil.rmtree("built", ignore_errors=True)
        Path("render.toml").write_text(f'out = "built"\n[visuals.one]\n{settings}')
        return [self.command, [sys.executable, "-c", script], [RENDER, "build", "--force"]]

    def length(self) -> float:
        """Of the video, in seconds."""
        facts = replace(self, format="json")
        measure(*facts.command, cold=False)
        return float(json.loads(facts.file.read_text("utf-8"))["steps"][-1]["end"])

    def kilobytes(self) -> float:
        return self.file.stat().st_size / 1000
