"""Rebuild the shipped fonts from Debian's fonts-noto-core and fonts-noto-cjk.

Run: python scripts/make_fonts.py /usr/share/fonts
"""

import shutil
import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "animations/treereel/resources/fonts"


def japanese_characters() -> str:
    """Everything in Windows' Japanese code page: JIS levels 1 and 2, and the signs that spreadsheets add."""
    pairs = (bytes([first, second]) for first in range(0x81, 0xFD) for second in range(0x40, 0xFD))
    return "〜" + "".join(pair.decode("cp932", "ignore") for pair in pairs)


def main(system: Path) -> None:
    for weight in ("Regular", "Bold"):
        shutil.copyfile(system / f"truetype/noto/NotoSans-{weight}.ttf", FONTS / f"NotoSans-{weight}.ttf")
        collection = system / f"opentype/noto/NotoSansCJK-{weight}.ttc"
        font = TTFont(collection, fontNumber=0, recalcTimestamp=False)
        subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False, name_IDs=["*"]))
        subsetter.populate(text=japanese_characters())
        subsetter.subset(font)
        font.save(FONTS / f"NotoSansJP-{weight}.otf")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
