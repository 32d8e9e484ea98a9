"""The names that Windows does not allow for a file or a folder."""

import re


def portability_fault(part: str) -> str | None:
    if character := re.search(r'[\\<>:"|?*\x00-\x1f\ud800-\udfff]', part):
        return f"holds {character[0]!r}, which Windows does not allow in a file name"
    if part.endswith((".", " ")):
        return "ends with a dot or a space, which Windows drops"
    if re.fullmatch(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", part, re.IGNORECASE):
        return "is a device's name on Windows"
    return None
