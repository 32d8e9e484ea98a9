"""PNG files."""

import io

from PIL import Image

from treereel.graphics.frame import Pixels


def png_bytes(pixels: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(file, "PNG", compress_level=3)
    return file.getvalue()
