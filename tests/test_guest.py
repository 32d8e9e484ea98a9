"""Pictures inside the caller's own matplotlib figures and Manim scenes."""

import subprocess
import sys

import av
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import treereel


def difference(first, second):
    return np.abs(np.asarray(first, dtype=float)[..., :3] - np.asarray(second)[..., :3]).mean()


def saved(picture, folder, **step):
    return Image.open(picture.save(folder / "own.png", **step)[0]).convert("RGB")


def photograph(mobject, zoom=1):
    from manim import WHITE, Camera

    frame = {"frame_width": 128 / 9 / zoom, "frame_height": 8 / zoom}
    camera = Camera(pixel_width=640, pixel_height=360, background_color=WHITE, **frame)
    camera.capture_mobjects([mobject])
    return camera.pixel_array


def test_an_axes_shows_what_the_file_does_at_any_size(tmp_path):
    picture = treereel.render("partition-growth", size="640x360")
    for inches in (2, 16):
        figure = Figure((inches, inches * 9 / 16), dpi=640 / inches)
        picture.draw(figure.add_axes((0, 0, 1, 1)), step="cut-1")
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        assert difference(canvas.buffer_rgba(), saved(picture, tmp_path, step=2)) < 0.6
        assert difference(canvas.buffer_rgba(), saved(picture, tmp_path)) > 2


def test_a_part_in_a_subplot_keeps_its_proportions_and_saves_as_pdf(tmp_path):
    figure = Figure((9, 7))
    axes = treereel.render("tree-diagram").draw(figure.subplots(1, 3)[1], part="tree")
    figure.savefig(tmp_path / "a.pdf")
    (across, _), (_, down) = np.abs(axes.transData.get_affine().get_matrix()[:2, :2])
    assert across == pytest.approx(down)
    assert b"/Subtype /Image" not in (tmp_path / "a.pdf").read_bytes()


def test_a_mobject_looks_like_the_file(tmp_path):
    picture = treereel.render("partition-growth", size="640x360")
    assert difference(photograph(picture.mobject()), saved(picture, tmp_path)) < 0.6


def test_a_scaled_tree_is_the_same_picture_smaller():
    from manim import VGroup

    tree = treereel.render("tree-diagram").mobject(part="tree")
    full = photograph(tree)
    assert (full[..., :3] < 250).any(axis=2).mean() > 0.1
    assert difference(photograph(VGroup(tree).scale(0.1), zoom=10), full) < 0.1


def test_nodes_are_picked_out_by_name():
    tree = treereel.render("tree-diagram").mobject(part="tree")
    root, left, right = (tree[f"node-{number}"].get_center() for number in range(3))
    assert left[0] < root[0] < right[0]
    assert root[1] > left[1]
    before = tree["node-0"]["question"].get_center()
    tree["node-0"].shift((1, 0, 0))
    assert tree["node-0/question"].get_center() - before == pytest.approx([1, 0, 0])
    with pytest.raises(treereel.InputError, match="node-0"):
        tree["root"]


@pytest.mark.parametrize(("choice", "message"), [({"part": "tre"}, "'tree'"), ({"step": 99}, "cut-1")])
def test_an_unknown_part_or_step_names_the_known(choice, message):
    with pytest.raises(treereel.InputError, match=message):
        treereel.render("partition-growth").draw(Figure().subplots(), **choice)


def test_the_manim_command_renders_a_scene(tmp_path):
    (tmp_path / "mine.py").write_text("import treereel\nCuts = treereel.render('partition-growth').scene()\n")
    command = [sys.executable, "-m", "manim", "-r", "640,360", "--fps", "2", "mine.py"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    picture = treereel.render("partition-growth", size="640x360")
    with av.open(next(tmp_path.glob("media/videos/mine/*/PartitionGrowth.mp4"))) as file:
        frames = [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]
    assert len(frames) / 2 == pytest.approx(picture.facts["steps"][-1]["end"], abs=2)
    assert difference(frames[-1], saved(picture, tmp_path)) < 3
    assert difference(frames[-1], frames[4]) > 3
