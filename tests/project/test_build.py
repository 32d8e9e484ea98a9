"""`render init`, `render build` and `render build --check`, as a user runs them."""

import json
import multiprocessing
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from processes import RENDER, WINDOWS, contents, render, start, stop
from treereel.digests import file_digest
from treereel.project import build, workers

HEAD = '[defaults]\nsize = "320x180"\nfps = 2\n'
TREE = '[visuals.tree]\nvisual = "tree-diagram"\ndata = "flats.csv"\ntarget = "price"\n'
TREE += 'formats = ["json", "png"]\n'
CURVES = '[visuals.curves]\nvisual = "impurity-curves"\nformats = ["json"]\n'
SLOW = '[visuals.slow]\nvisual = "staircase"\nsize = "1280x720"\nfps = 60\nspeed = 0.5\n'


def write(*parts):
    Path("render.toml").write_text("".join(parts), "utf-8")


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    Path("flats.csv").write_text("area,price\n40,60\n60,70\n80,110\n100,130\n")
    write(HEAD, TREE, CURVES)


def test_init_writes_a_project_that_builds_and_never_replaces_one():
    assert render("init").status == 2
    Path("render.toml").unlink()
    assert render("init").out == ["render.toml"]
    text = Path("render.toml").read_text("utf-8").replace('# size = "1280x720"', 'size = "320x180"\nfps = 2')
    write(text)
    assert sorted(render("build").out) == [
        f"figures/{name}" for name in ("first-split.mp4", "first-split.png", "iris-tree.svg")
    ]


def test_step_is_an_id_or_a_number():
    entry = '[visuals.{}]\nvisual = "threshold-sweep"\nformats = ["png"]\nstep = {}\n'
    write(HEAD, entry.format("id", '"rows"'), entry.format("one", 1), entry.format("two", 2))
    assert render("build").status == 0
    by_id, one, two = (Path(f"figures/{name}.png").read_bytes() for name in ("id", "one", "two"))
    assert by_id == one != two


def test_only_what_changed_is_drawn_and_the_check_says_why():
    assert render("build", "--check").status == 1
    assert not Path("figures").exists()
    assert len(render("build").out) == 3
    assert render("build")[:2] == render("build", "--check")[:2] == (0, [])

    Path("flats.csv").write_text("area,price\n40,60\n60,70\n80,110\n100,170\n")
    Path("figures/curves.json").unlink()
    before = contents()
    assert render("build", "--check")[:2] == (
        1,
        ["figures/tree.json: data changed", "figures/tree.png: data changed", "figures/curves.json: missing"],
    )
    assert contents() == before
    assert render("build", "tree").out == ["figures/tree.json", "figures/tree.png"]
    assert json.loads(Path("figures/tree.json").read_bytes())["tree"]["value"] == 102.5
    assert render("build", "--check", "tree").status == 0
    assert render("build").out == ["figures/curves.json"]


def test_options_themes_fonts_and_the_program_all_count():
    Path("course.toml").write_text('fit = "#123456"')
    write(HEAD, CURVES, 'theme = "course.toml"\n')
    render("build")
    Path("course.toml").write_text('# Only a comment is new.\nfit = "#123456"')
    assert render("build", "--check").status == 0
    shutil.copy(Path(RENDER[1]).parent / "animations/treereel/resources/fonts/NotoSans-Bold.ttf", "own.ttf")
    Path("course.toml").write_text('fit = "#654321"\nfont = "own.ttf"')
    write(HEAD, CURVES, 'theme = "course.toml"\ncounts = [6, 2]\n')
    record = json.loads(Path("render.lock").read_text())
    record["outputs"]["curves.json"]["sources"]["program"] = "an earlier one"
    Path("render.lock").write_text(json.dumps(record))
    assert render("build", "--check").out == ["figures/curves.json: counts, font, treereel, theme changed"]


def test_lists_of_languages_and_themes_name_the_files():
    write('out = "a/b"\n[defaults]\nlang = ["ja", "uk"]\ntheme = ["light", "dark"]\nmax_depth = 1\n', CURVES)
    names = [f"a/b/curves.{lang}.{theme}.json" for lang in ("ja", "uk") for theme in ("dark", "light")]
    assert sorted(render("build").out) == names
    assert "ジニ" in Path(names[0]).read_text("utf-8")


def test_the_check_agrees_in_another_place_with_other_line_endings(tmp_path):
    render("build")
    assert str(tmp_path) not in Path("render.lock").read_text()
    shutil.copytree(".", tmp_path / "elsewhere")
    for path in (tmp_path / "elsewhere").rglob("*"):
        if path.suffix in (".csv", ".toml", ".json", ".lock"):
            path.write_bytes(b"\r\n".join([*path.read_bytes().splitlines(), b""]))
    assert render("build", "--check", "--file", "elsewhere/render.toml", folder=tmp_path).status == 0


def test_the_bytes_do_not_depend_on_the_jobs_and_match_the_command():
    write(HEAD, TREE, '[visuals.cuts]\nvisual = "partition-growth"\nformats = ["mp4", "svg"]\n')
    render("build", "--jobs", "1")
    alone = contents()
    assert len(render("build", "--jobs", "3", "--force").out) == 4
    assert contents() == alone
    render("partition-growth", "--size", "320x180", "--fps", "2", "-o", "own.mp4")
    assert Path("own.mp4").read_bytes() == alone["figures/cuts.mp4"]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ('target = "prise"', "Did you mean 'price'"),
        ('target = "price"\nmax_dept = 2', "Did you mean 'max_depth'"),
    ],
)
def test_a_failing_entry_stops_no_other_and_loses_nothing(fault, message):
    render("build")
    earlier = Path("figures/tree.png").read_bytes()
    write(HEAD, TREE.replace('target = "price"', fault), CURVES, "counts = [9, 1]\n")
    ran = render("build")
    assert (ran.status, ran.out) == (2, ["figures/curves.json"])
    assert message in ran.err
    assert Path("figures/tree.png").read_bytes() == earlier


def test_a_file_that_no_build_made_is_replaced_only_by_force():
    Path("figures").mkdir()
    Path("figures/tree.png").write_text("mine")
    Path("figures/notes.txt").write_text("mine")
    ran = render("build")
    assert (ran.status, ran.out) == (2, ["figures/curves.json"])
    assert "--force" in ran.err
    assert Path("figures/tree.png").read_text() == "mine"
    assert render("build", "--force").status == 0
    assert Path("figures/tree.png").read_bytes().startswith(b"\x89PNG")
    assert Path("figures/notes.txt").read_text() == "mine"
    assert list(contents("render.altered").values()) == [b"mine"]


def test_force_with_no_record_keeps_a_copy_of_what_differs():
    render("build")
    Path("render.lock").unlink()
    Path("figures/tree.json").write_text("edited")
    ran = render("build", "--force")
    assert (ran.status, list(contents("render.altered").values())) == (0, [b"edited"])
    assert "kept as render.altered" in ran.err


@pytest.mark.parametrize("section", ["outputs", "pending"])
def test_no_record_makes_a_build_delete_what_it_could_not_have_written(section, tmp_path):
    write('out = "."\n', CURVES)
    build()
    record = json.loads(Path("render.lock").read_text())
    claims = {"notes.txt": "notes", "flats.csv": "flats", "README": "README", "gone.png.bak": "gone"}
    claims |= {"photo.png": "gone", "gone2.png": "gone", "gone.d/a.png": "gone", "scan.PDF": "scan"}
    claims |= {".git/a.json": ".git/a", "../a.png": "../a", (tmp_path / "b.png").as_posix(): "b"}
    for name, entry in (claims | {"gone.uk.png": "gone"}).items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("mine")
        made = record["outputs"]["curves.json"] | {"entry": entry, "digest": file_digest(Path(name))}
        record.setdefault(section, {})[name] = made
    Path("render.lock").write_text(json.dumps(record))
    assert build().removed == [Path("gone.uk.png")]
    assert [Path(name).read_text() for name in claims] == ["mine"] * len(claims)


def test_an_altered_output_is_drawn_again_and_the_edit_is_kept():
    render("build")
    Path("figures/curves.json").write_text("edited")
    assert render("build", "--check").out == ["figures/curves.json: altered since it was built"]
    assert render("build").out == ["figures/curves.json"]
    assert list(contents("render.altered").values()) == [b"edited"]


def test_a_dropped_entrys_files_go_unless_they_were_altered():
    render("build")
    Path("figures/tree.json").write_text("edited")
    write(HEAD, CURVES)
    assert render("build").status == 0
    assert sorted(contents("figures")) == ["figures/curves.json", "figures/tree.json"]


def test_paths_may_be_written_as_on_windows_and_names_in_any_script():
    Path("表").mkdir()
    Path("flats.csv").rename("表/flats.csv")
    tree = TREE.replace("tree]", '"第1週/木"]').replace('"flats.csv"', r"'表\flats.csv'")
    write(r"out = 'a\b'", "\n", HEAD, tree)
    assert render("build").out == ["a/b/第1週/木.json", "a/b/第1週/木.png"]
    write(r"out = 'a\b'", "\n", HEAD, tree.replace(', "png"', ""))
    assert (render("build").status, list(contents("a"))) == (0, ["a/b/第1週/木.json"])


@pytest.mark.parametrize("path", [r"C:\Users\flats.csv", r"data\sales.csv", r"data\flats.csv"])
def test_a_backslash_in_double_quotes_is_explained(path):
    write(TREE.replace("flats.csv", path))
    assert "forward slashes" in render("build").err


def test_workers_that_are_spawned_and_kept_give_the_same_bytes(monkeypatch):
    """As on Windows and macOS."""
    write(HEAD, TREE, TREE.replace("tree]", "other]"), 'lang = "ja"\n', CURVES, 'counts = "none"\n')
    render("build", "--jobs", "3")
    apart = contents()
    monkeypatch.setattr(workers, "PROCESSES", multiprocessing.get_context("spawn"))
    summary = build(force=True, jobs=1)
    assert (len(summary.written), [failure.entry for failure in summary.failures]) == (4, ["curves"])
    assert contents() == apart


@pytest.mark.parametrize(
    "entries",
    [
        CURVES.replace("curves]", '"../out"]'),
        CURVES.replace("curves]", '"/tmp/out"]'),
        CURVES.replace("curves]", '"C:/out"]'),
        CURVES.replace("curves]", '"week/aux"]'),
        CURVES + CURVES.replace("curves]", "Curves]"),
        CURVES + 'lang = ["uk"]\n' + CURVES.replace("curves]", '"curves.uk"]'),
    ],
)
def test_entries_cannot_leave_the_folder_or_land_on_each_other(entries, tmp_path):
    write(entries)
    before = contents(tmp_path)
    assert render("build", "--force").status == 2
    assert contents(tmp_path) == before


if WINDOWS:

    def test_a_file_open_in_a_player_fails_only_its_entry_and_is_removed_later():
        render("build")
        Path("flats.csv").write_text("area,price\n40,60\n60,70\n80,110\n100,170\n")
        Path("figures/curves.json").unlink()
        before = contents("figures")
        with Path("figures/tree.png").open():
            ran = render("build")
            assert (ran.status, ran.out) == (2, ["figures/curves.json"])
            assert "tree.png is open in another program" in ran.err
            assert contents("figures").items() > before.items()
            write(HEAD, CURVES)
            assert render("build").status == 0
        render("build")
        assert list(contents("figures")) == ["figures/curves.json"]

else:

    def test_a_link_is_not_followed_out_of_the_folder(tmp_path):
        Path("figures").mkdir()
        (tmp_path / "secret").write_text("mine")
        Path("figures/curves.json").symlink_to(tmp_path / "secret")
        assert render("build", "--force").status == 2
        assert (tmp_path / "secret").read_text() == "mine"

    def test_outputs_their_copies_and_the_record_keep_their_permissions():
        write(CURVES)
        build()
        Path("figures/curves.json").write_text("edited")
        files = [Path("figures/curves.json"), Path("render.lock")]
        for file in files:
            file.chmod(0o640)
        write(CURVES, "counts = [9, 1]\n")
        assert build().written == files[:1]
        files += Path("render.altered").iterdir()
        assert [file.stat().st_mode & 0o777 for file in files] == [0o640] * 3


@pytest.mark.parametrize("how", ["ctrl-c", "kill"])
def test_a_stopped_build_resumes(how):
    write(HEAD, SLOW, CURVES)
    with start("build", "--jobs", "2") as building:
        assert Path(building.stdout.readline().strip()) == Path("figures/curves.json")
        time.sleep(0.2)
        assert "Traceback" not in stop(building, how)
    assert how == "kill" or building.returncode == 130
    assert not Path("figures/slow.mp4").exists()
    write(HEAD, CURVES, TREE)
    assert render("build").out == ["figures/tree.json", "figures/tree.png"]
    assert sorted(path.name for path in Path("figures").iterdir()) == ["curves.json", "tree.json", "tree.png"]
    assert not list(Path().glob(".*"))


def test_two_builds_at_once_both_reach_the_record():
    builds = [subprocess.Popen([*RENDER, "build", name]) for name in ("tree", "curves", "tree")]
    assert [one.wait() for one in builds] == [0, 0, 0]
    assert render("build", "--check").status == 0


def test_a_check_and_an_idle_build_import_nothing_heavy():
    render("build")
    for more in ([], ["--check"]):
        command = [sys.executable, "-X", "importtime", *RENDER[1:], "build", *more]
        imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        assert not any(f" {library}\n" in imported for library in ("numpy", "matplotlib", "manim"))


def test_the_record_lists_no_option_that_the_project_does_not_use():
    build()
    assert "max_depth" not in Path("render.lock").read_text()
    write(HEAD, "max_depth = 1\n", TREE, CURVES)
    assert render("build", "--check").out[0] == "figures/tree.json: max_depth changed"
    write(HEAD, "max_dept = 1\n", TREE, CURVES)
    assert "Did you mean 'max_depth'" in render("build", "--check").err


def test_a_project_built_by_the_first_release_opens_whole():
    """Its outputs are known as a build's own, so they are replaced without --force and without copies."""
    shutil.copytree(Path(__file__).with_name("format-1"), ".", dirs_exist_ok=True)
    Path("figures/notes.png").write_text("mine")
    before, outputs = contents(), sorted(contents("figures").keys() - {"figures/notes.png"})
    for_phones = {"figures/week-1/tree.sideways.png", "figures/week-1/tree.upright.png"}
    checked = render("build", "--check")
    reasons = dict(line.split(":", 1) for line in checked.out)
    assert (checked.status, reasons.keys()) == (1, {*outputs, *for_phones})
    assert all(reasons[name].endswith(" changed") and "treereel" in reasons[name] for name in outputs)
    ran = render("build")
    assert (ran.status, sorted(ran.out)) == (0, sorted(reasons))
    assert contents().keys() == before.keys() | for_phones
    assert all(contents()[name] == before[name] for name in before.keys() - {*outputs, "render.lock"})
    assert "#FBF7EF" in Path("figures/week-1/tree.html").read_text("utf-8").upper()
    assert render("build", "--check").status == 0


@pytest.mark.parametrize(
    ("record", "advice"),
    [('{"version": 99}', "Upgrade"), ("{", "damaged"), ("<<<<<<< ours\n", "merge conflicts")],
)
def test_a_record_that_cannot_be_read_is_left_alone(record, advice):
    Path("render.lock").write_text(record)
    ran = render("build")
    assert (ran.status, Path("render.lock").read_text()) == (2, record)
    assert advice in ran.err
