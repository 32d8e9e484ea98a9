"""The manual's commands and code run, and its generated page is current."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from treereel.project import check

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROJECTS = [file for file in sorted((ROOT / "assets").rglob("*.toml")) if b"[visuals." in file.read_bytes()]
SET_UP = ("make ", "pip ", "git ", "source ")  # the tests could not be running without these
FLATS = "area,distance,district,price,class\n" + "".join(
    f"{area},{area * 7 % 19},{('Centre', 'Suburb')[area % 3 > 0]},{area + area * 13 % 31},"
    f"{('cheap', 'expensive')[area + area * 5 % 23 > 85]}\n"
    for area in range(30, 130, 2)
)
SALES = "temperature,sales\n" + "".join(
    f"{degrees},{3 * degrees + degrees * 7 % 11}\n" for degrees in range(5, 35)
)
# A video is drawn small and fast here: the tests of pictures and videos are elsewhere.
RENDER = f'''render() {{
  set -- "${{@/#--narrate/--fps=2}}"  # a voice is a download, which `make test-voices` tests
  case "$* " in build*|worksheet*|words*|init*|list*|*--size*) small="" ;; *) small="--size 320x180" ;; esac
  "{sys.executable}" "{ROOT / "cli.py"}" "$@" $small
}}
manim() {{ "{sys.executable}" -m manim "$@"; }}
'''


def blocks(page):
    return re.findall(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', page.read_text("utf-8"), re.S | re.M)


def run(command, folder):
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, env=os.environ | {"LC_ALL": "C.UTF-8"}
    )
    assert done.returncode == 0, f"{command[-1]}\n{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_code_run_in_order(page, tmp_path):
    (tmp_path / "flats.csv").write_text(FLATS)
    (tmp_path / "sales.csv").write_text(SALES)
    code = []
    for language, title, text in blocks(page):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(text, "utf-8")
        elif language == "sh":
            lines = [line for line in text.splitlines() if not line.startswith(SET_UP)]
            run(["bash", "-ec", RENDER + "\n".join(lines)], tmp_path)
        elif language == "python":
            code.append(text)
    run([sys.executable, "-c", "\n".join(code)], tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_gallery_page_matches_the_definitions():
    written = runpy.run_path(ROOT / "scripts/gallery_page.py")["page"]()
    assert (ROOT / "docs/gallery.md").read_text("utf-8") == written, "run `make gallery`"


@pytest.mark.parametrize("file", PROJECTS, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_every_entry_of_the_examples_tells_a_story(file, monkeypatch, request, tmp_path):
    from treereel.project.survey import Survey
    from treereel.registry import visual_or_material

    if file.stem == "california":
        monkeypatch.setenv("SCIKIT_LEARN_DATA", str(request.getfixturevalue("public_data") / "sklearn-home"))
    if file.parent.name == "gallery":
        file = Path(shutil.copy(file, tmp_path))
        runpy.run_path(ROOT / "scripts/gallery_table.py")["write_table"](tmp_path)
    assert check(file).failures == []
    assert all(visual_or_material(job.visual)(**job.options).story().alt for job in Survey(file, ()).jobs)


def test_committed_media_stay_small():
    assert sum(path.stat().st_size for path in (ROOT / "assets/gallery").rglob("*")) < 10_000_000
