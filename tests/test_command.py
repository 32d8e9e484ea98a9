"""The command, as a user runs it."""

import json
import os
import re
import subprocess
import sys
import time

import pytest

from processes import RENDER, WINDOWS, render, start, stop
from treereel.cli.commands import run
from treereel.story.options import flag
from treereel.visuals import NAMES
from treereel.visuals.staircase import Staircase

SMALL = ["--size", "480x270", "--fps", "5"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "flats.csv").write_text("area,class\n40,cheap\n60,cheap\n80,dear\n100,dear\n")
    return tmp_path


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


def test_list_names_every_visual(capsys):
    assert run(["list", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert [entry["name"] for entry in listed] == list(NAMES)
    assert all(entry["kind"] in ("animation", "figure") and entry["summary"] for entry in listed)


def test_help_lists_each_option_once_under_a_heading(capsys):
    assert run(["staircase", "--help"]) == 0
    sections = dict(re.findall(r"^(\w[^\n]*):\n((?:  .*\n)+)", capsys.readouterr().out, re.M))
    flags = {heading: re.findall(r"^  (--[\w-]+)", text, re.M) for heading, text in sections.items()}
    assert flags["What it shows"] == ["--depths", "--query"]
    assert "--target" in flags["Table"]
    listed = sorted(name for names in flags.values() for name in names)
    own = (name for name, (option, _) in Staircase.options().items() if not option.python_only)
    assert listed == sorted(map(flag, [*own, "step", "list_steps"]))


def test_the_main_help_names_every_visual_unbroken(capsys):
    assert run(["--help"]) == 0
    assert set(NAMES) <= set(re.findall(r"[\w-]+", capsys.readouterr().out))


def test_help_shows_defaults_an_example_and_only_options_in_use(capsys):
    assert run(["staircase", "--help"]) == 0
    shown = " ".join(capsys.readouterr().out.split())
    assert "[default: 0-8]" in shown
    assert "Example: render staircase --data" in shown
    assert "--max-depth" not in shown


def test_paths_go_to_standard_output_and_notices_to_standard_error(capsys, folder):
    assert run(["threshold-sweep", "--dataset", "iris", "-o", "new/a.json", "-o", "new/a.vtt"]) == 0
    printed = capsys.readouterr()
    assert printed.out.replace(os.sep, "/").split() == ["new/a.json", "new/a.vtt"]
    assert "choose with --feature" in printed.err
    assert (folder / "new/a.vtt").read_text("utf-8").startswith("WEBVTT\n\n1\n00:00:00.000 --> 00:00:0")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("treshold-sweep", "Did you mean 'threshold-sweep'"),
        ("threshold-sweep --datset iris", "--dataset"),
        ("threshold-sweep --data none.csv --target a", "none.csv"),
        ("threshold-sweep --data flats.csv --target clas", "Did you mean 'class'"),
        ("threshold-sweep --data flats.csv", "--target"),
        ("threshold-sweep --size 853x480", "854x480"),
        ("threshold-sweep --size 9000x9000", "4096"),
        ("threshold-sweep --size 3840x2160 --fps 60 --data none.csv --target a", "--fps 30"),
        ("threshold-sweep --size 4096x2320 --fps 1 -o a.html", "level 5.1"),
        ("staircase --size 3840x2160 --fps 120 --speed 0.1 -o a.webm", "Raise --speed"),
        ("threshold-sweep --fps 1000", "1 to 120"),
        ("threshold-sweep -o new/a.avi", ".mp4"),
        ("threshold-sweep -o new/a.png --step 99", "from 1 to"),
        ("threshold-sweep -o new/a.png --step 0", "from 1 to"),
        ("threshold-sweep -o new/a.png --step bets", "best"),
        ("threshold-sweep --title \U0001f333 -o new/deep/a.mp4", "--font"),
        ("threshold-sweep --font flats.csv", "not a font"),
        ("threshold-sweep --theme none.toml", "none.toml"),
        ("threshold-sweep --criterion squared_error", "gini or entropy"),
        ("threshold-sweep -o flats.csv/a.mp4", "Cannot write"),
        ("tree-diagram -o a.mp4", "does not move"),
        ("tree-diagram --query petal_lenght=2", "petal_length"),
        ("staircase --data flats.csv --target class", "numeric target"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_writes_nothing(arguments, cause, capsys, folder):
    assert run(arguments.split()) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert len(printed.err.splitlines()) <= 2
    assert (printed.out, files(folder)) == ("", ["flats.csv"])


def test_a_step_is_picked_by_its_id_or_its_number(folder):
    second, third = (step.id for step in Staircase().story().steps[1:3])
    for step in (second, "2", "02", third):
        assert run(["staircase", "--size", "320x180", "--step", step, "-o", f"{step}.png"]) == 0
    by_id, *others = ((folder / f"{step}.png").read_bytes() for step in (second, "2", "02", third))
    assert [by_id == other for other in others] == [True, True, False]


def test_an_output_never_replaces_an_input(folder, capsys):
    (os.link if WINDOWS else os.symlink)("flats.csv", "link.svg")
    assert run(["tree-diagram", "--data", "flats.csv", "--target", "class", "-o", "link.svg"]) == 2
    assert "is an input" in capsys.readouterr().err
    assert (folder / "flats.csv").read_text().startswith("area")


@pytest.mark.parametrize("interruption", ["ctrl-c"] if WINDOWS else ["ctrl-c", "terminate"])
def test_an_interruption_leaves_the_earlier_file_whole_and_no_litter(interruption, folder):
    (folder / "a.mp4").write_text("earlier")
    process = start("staircase", "--fps", "120", "--speed", "0.2", "-o", "a.mp4")
    while not any(folder.glob(".*.part")):
        assert process.poll() is None
        time.sleep(0.02)
    time.sleep(1.5)  # the steps are being filmed by now; the draft fills only once they all are
    assert "Traceback" not in stop(process, interruption)
    assert process.returncode == 130
    assert (files(folder), (folder / "a.mp4").read_text()) == (["a.mp4", "flats.csv"], "earlier")


def test_bytes_repeat_whatever_the_cores_and_the_settings_files(folder):
    names = ["a.mp4", "a.webm", "a.png", "a.svg", "a.pdf"]
    command = [*RENDER, "partition-growth", *SMALL, *(f"-o{name}" for name in names)]
    subprocess.run(command, check=True)
    first = [(folder / name).read_bytes() for name in names]
    (folder / "matplotlibrc").write_text("font.size: 30\nsavefig.transparent: True\n")
    (folder / "manim.cfg").write_text("this is [not a settings file")
    one_core = getattr(os, "sched_setaffinity", None) and (
        lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    )
    subprocess.run(command, check=True, preexec_fn=one_core)
    assert [(folder / name).read_bytes() for name in names] == first
    assert files(folder) == sorted([*names, "flats.csv", "manim.cfg", "matplotlibrc"])


if not WINDOWS:

    def test_a_terminal_gets_a_progress_bar():
        ours, theirs = os.openpty()
        subprocess.run([*RENDER, "threshold-sweep", *SMALL, "--speed", "20"], stderr=theirs, check=True)
        assert b"100%" in os.read(ours, 100_000)

    @pytest.mark.parametrize(
        ("redirection", "status"),
        [
            (">&-", 0),
            (">&- 2>&- <&-", 0),
            *[(">/dev/full", 2), ("2>/dev/full", 0)] * (sys.platform == "linux"),
        ],
    )
    def test_a_closed_or_full_stream_stops_no_work(redirection, status, folder):
        command = [*RENDER, "threshold-sweep", "--dataset", "iris", "-o", "a.json", "-o", "b.json"]
        done = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *command], capture_output=True)
        assert (done.returncode, files(folder)) == (status, ["a.json", "b.json", "flats.csv"])
        assert b"Traceback" not in done.stderr and b"Exception" not in done.stderr
        assert (b"standard output" in done.stderr) == bool(status)


@pytest.mark.parametrize("arguments", [["--help"], ["build", "--jobs", "1"]])
def test_a_reader_that_has_gone_stops_no_work(arguments, folder):
    entry = '[visuals.{}]\nvisual = "impurity-curves"\nformats = ["json"]\n'
    (folder / "render.toml").write_text(entry.format("a") + entry.format("b"))
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*RENDER, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode == 0 and b"Error" not in done.stderr
    assert len(list(folder.glob("figures/*"))) == (2 if "build" in arguments else 0)


def test_a_pipe_gets_only_the_paths_whatever_manim_is_told(folder):
    (folder / "manim.cfg").write_text("[CLI]\nverbosity = DEBUG\nformat = webm\n")
    assert render("threshold-sweep", *SMALL, "-o", "動画 1.mp4") == (0, ["動画 1.mp4"], "")


def test_a_pipe_gets_utf_8_whatever_the_code_page(folder):
    western = {"PYTHONIOENCODING": "cp1252"}
    assert "≤" in "".join(render("tree-diagram", "--help", **western).out)
    assert render("tree-diagram", "-o", "木/дерево.json", **western).out == ["木/дерево.json"]
    assert "表.csv" in render("tree-diagram", "--data", "表.csv", "--target", "a", **western).err


def test_help_lists_and_facts_import_no_drawing_library():
    script = """
import sys
from treereel.cli.commands import run
from treereel.story.options import flag
from treereel.visuals.staircase import Staircase
from treereel.visuals import NAMES
for arguments in (["--help"], ["list"], *([name, "-o", "a.json"] for name in NAMES)):
    assert run(arguments) == 0
assert not {"manim", "matplotlib", "av", "cairo"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("stray", "advice"),
    [("flats.csv", "--data flats.csv"), ("tree.svg", "-o tree.svg"), ("area", "in quotes")],
)
def test_a_value_without_its_option_is_shown_its_place(stray, advice, capsys):
    assert run(["tree-diagram", stray]) == 2
    assert advice in capsys.readouterr().err
