"""Values as lines of TOML."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any


def assignments(values: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in values.items():
        bare = key.isascii() and key.replace("-", "_").isidentifier()
        path = prefix + (key if bare else written(key))
        if isinstance(value, Mapping):
            yield from assignments(value, f"{path}.")
        else:
            yield f"{path} = {written(value)}"


def written(value: object) -> str:
    """JSON's strings, numbers and lists are TOML's too, except that TOML escapes the delete character."""
    plain = "none" if value is None else value.as_posix() if isinstance(value, Path) else value
    return json.dumps(plain, ensure_ascii=False).replace("\x7f", "\\u007f")
