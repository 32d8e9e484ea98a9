"""The workflow in the manual, run step by step with a stand-in for GitHub's cache."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from processes import RENDER, contents

PAGE = (Path(__file__).parents[2] / "docs/ci.md").read_text("utf-8")
ENTRY = '[visuals.{}]\nvisual = "impurity-curves"\nformats = ["json"]\n'


class Runner:
    def __init__(self, folder):
        self.folder, self.caches, self.pushes = folder, {}, 0

    def push(self, entries, job, committed):
        """Gives the files that the job drew, and those in its artifact."""
        import yaml

        self.pushes += 1
        clone = self.folder / str(self.pushes)
        (clone / "figures").mkdir(parents=True)
        for name, text in ({"render.toml": "".join(map(ENTRY.format, entries))} | committed).items():
            (clone / name).write_text(text)
        self.shell("git init -q . && git add .", clone)
        workflow = re.search(r"```yaml title.*?\n(.*?)```", PAGE, re.S)[1]
        workflow = workflow.replace("${{ matrix.entries }}", job).replace("${{ github.sha }}", clone.name)
        steps = yaml.safe_load(workflow)["jobs"]["figures"]["steps"]
        first = next(n for n, step in enumerate(steps) if step.get("uses", "").startswith("actions/cache"))
        cache = steps[first]["with"]
        for key in [key for key in self.caches if key.startswith(cache["restore-keys"])][-1:]:
            shutil.copy(self.caches[key], clone / cache["path"])
        drawn = "".join(self.shell(step["run"], clone) for step in steps[first:] if "run" in step)
        self.caches[cache["key"]] = clone / cache["path"]
        artifact = contents(clone / steps[-1]["with"]["path"])
        return drawn.split(), {Path(name).name: text for name, text in artifact.items()}

    def shell(self, script, folder):
        command = ["bash", "-ec", f'render() {{ "{RENDER[0]}" "{RENDER[1]}" "$@"; }}\n{script}']
        return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


if sys.platform == "linux":  # the workflow is written for Ubuntu, and its GNU tar

    def test_the_cache_spares_drawing_and_never_stands_in_for_a_committed_file(tmp_path):
        runner = Runner(tmp_path)
        runner.push("ab", "", {"figures/logo.svg": "old", "figures/gone.svg": "old"})
        drawn, artifact = runner.push("a", "", {"figures/logo.svg": "new"})
        assert (drawn, sorted(artifact), artifact["logo.svg"]) == ([], ["a.json", "logo.svg"], b"new")

    def test_an_entry_that_leaves_a_job_leaves_its_artifact(tmp_path):
        runner = Runner(tmp_path)
        assert sorted(runner.push("abc", "a b", {})[1]) == ["a.json", "b.json"]
        assert sorted(runner.push("ac", "a", {})[1]) == ["a.json"]
