"""The same 12 s threshold sweep with matplotlib.

Run: python sweep_matplotlib.py out.mp4          FuncAnimation.save, as its documentation teaches
     python sweep_matplotlib.py out.mp4 --blit   tuned: blitted frames piped to a fast x264 preset
Both need ffmpeg on PATH.
"""

import subprocess
import sys

import matplotlib
import numpy as np
from sweep_data import load

matplotlib.use("Agg")
import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation

FPS = 30
x, y, cuts, h_left, h_right, gain = load()
best = int(gain.argmax())
fig, ax = plt.subplot_mosaic("dc;db", figsize=(12.8, 7.2), dpi=150)
fig.suptitle("Scanning a feature for the best threshold")
ax["d"].scatter(x, np.random.default_rng(1).uniform(0.1, 0.9, len(x)), c=np.where(y, "r", "b"))
ax["c"].set(xlim=(0, 10), ylim=(0, 1))
ax["b"].set(ylim=(0, 1.2))
knife = ax["d"].axvline(cuts[0], color="gold")
(curve,) = ax["c"].plot([], [], "g")
(star,) = ax["c"].plot(cuts[best], gain[best], "g*", markersize=20)
bars = ax["b"].bar(["left", "right"], [0, 0], color=["b", "r"])
labels = [ax["b"].text(i, 1.08, "", ha="center") for i in (0, 1)]


def draw(frame):
    t = np.interp(frame / FPS, [1, 8, 9], [cuts[0], cuts[-1], cuts[best]])
    k = int(np.clip(np.searchsorted(x, t) - 1, 0, len(cuts) - 1))
    knife.set_xdata([t, t])
    curve.set_data(cuts[: k + 1], gain[: k + 1])
    star.set_alpha(float(np.clip(frame / FPS - 9, 0, 1)))
    ax["d"].set_title(f"t = {t:.2f}")
    ax["c"].set_title(f"gain = {gain[k]:.3f}")
    for patch, label, h in zip(bars, labels, (h_left[k], h_right[k]), strict=False):
        patch.set_height(h)
        label.set_text(f"H = {h:.3f}")


def save_blitted(path):
    moving = [knife, curve, star, ax["d"].title, ax["c"].title, *bars, *labels]
    for artist in moving:
        artist.set_animated(True)
    fig.canvas.draw()
    background = fig.canvas.copy_from_bbox(fig.bbox)
    command = f"ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s 1920x1080 -r {FPS} -i -"
    command += " -preset veryfast -pix_fmt yuv420p"
    with subprocess.Popen([*command.split(), path], stdin=subprocess.PIPE) as ffmpeg:
        for frame in range(12 * FPS):
            draw(frame)
            fig.canvas.restore_region(background)
            for artist in moving:
                fig.draw_artist(artist)
            ffmpeg.stdin.write(fig.canvas.buffer_rgba())


if "--blit" in sys.argv:
    save_blitted(sys.argv[1])
else:
    FuncAnimation(fig, draw, frames=12 * FPS).save(sys.argv[1], fps=FPS)
