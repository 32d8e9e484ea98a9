"""Sentences rewritten for the ear, by rule: engines drop or misread symbols, units and names from code."""

import re
from collections.abc import Mapping

from treereel.voice.spelling.english import English
from treereel.voice.spelling.japanese import Japanese
from treereel.voice.spelling.speller import Speller
from treereel.voice.spelling.ukrainian import Ukrainian

SPELLERS = {"en": English, "ja": Japanese, "uk": Ukrainian}


def speller_for(language: str, readings: Mapping[str, str]) -> Speller:
    code = re.split("[-_]", language.lower())[0]
    return SPELLERS.get(code, Speller)(
        code, tuple((written, str(read)) for written, read in readings.items())
    )
