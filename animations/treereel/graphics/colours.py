"""Arithmetic on #RRGGBB colours."""

from functools import lru_cache

READABLE = 4.5  # WCAG's least contrast for text


@lru_cache(maxsize=4096)
def rgb(colour: str) -> tuple[float, float, float]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red / 255, green / 255, blue / 255


@lru_cache(maxsize=4096)
def mix(start: str, end: str, share: float) -> str:
    channels = (round(255 * (a + (b - a) * share)) for a, b in zip(rgb(start), rgb(end), strict=True))
    return "#" + bytes(channels).hex().upper()


def luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=1024)
def contrast(first: str, second: str) -> float:
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=1024)
def readable(colour: str, ground: str) -> str:
    """The colour, darkened or lightened just enough to be read as text on `ground`."""
    extreme = max("#000000", "#FFFFFF", key=lambda candidate: contrast(candidate, ground))
    shades = (mix(colour, extreme, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, ground) >= READABLE), extreme)
