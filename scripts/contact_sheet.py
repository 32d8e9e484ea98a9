"""Look at an animation: python scripts/contact_sheet.py SHEET.png [--mid] VISUAL [options]

Writes the end of every step to one picture or, with --mid, two frames from inside each step's motion.
"""

import json
import sys
import tempfile
from pathlib import Path

import av
from PIL import Image

from treereel.cli.commands import run

WIDTH = 1980


def main(sheet: str, *arguments: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        video, facts = Path(folder, "a.mp4"), Path(folder, "a.json")
        if run([*(a for a in arguments if a != "--mid"), "-o", str(video), "-o", str(facts)]):
            sys.exit(2)
        steps = json.loads(facts.read_text(encoding="utf-8"))["steps"]
        times = [step["end"] - 0.1 for step in steps]
        if "--mid" in arguments:
            times = [step["start"] + delay for step in steps for delay in (0.45, 0.95)]
        with av.open(video) as file:
            frames = file.decode(video=0)
            shots = [next(frame for frame in frames if frame.time >= time).to_image() for time in times]
    columns = 2 if len(shots) <= 8 else 3
    width = WIDTH // columns
    height = width * shots[0].height // shots[0].width
    page = Image.new("RGB", (WIDTH, height * -(-len(shots) // columns)), "grey")
    for index, shot in enumerate(shots):
        small = shot.resize((width - 4, height - 4), Image.Resampling.LANCZOS)
        page.paste(small, (index % columns * width + 2, index // columns * height + 2))
    page.save(sheet)
    print(f"{sheet}: {len(steps)} steps, {steps[-1]['end']:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
