"""--words: an author's file of messages, laid over those that the package has."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from treereel.errors import InputError, suggest
from treereel.story.sentence import Authored, check_template
from treereel.text.language import LANGUAGES, MESSAGES, Language, read_messages

PACKAGE = Path(__file__).parent.parent
COLUMN_KEYS = ("name", "unit", "axis")
LARGEST = 2_000_000  # bytes
READINGS = "readings"  # the section that tells a voice how to say words and symbols
Catalogue = dict[str, Any]


@dataclass(frozen=True)
class AuthorsLanguage(Language):
    """A language with an author's messages in place of its own."""

    sections: Mapping[str, Catalogue] = field(default_factory=dict, compare=False)

    def catalogue(self, name: str) -> Catalogue:
        return _merged(super().catalogue(name), self.sections.get(name, {}))

    def vformat(self, format_string: str, args: Any, kwargs: Mapping[str, Any]) -> str:
        if isinstance(format_string, Authored):
            check_template(format_string, kwargs, self, format_string.where)
        elif self.code not in LANGUAGES:  # a message left in English takes English plurals
            return LANGUAGES["en"].vformat(format_string, args, kwargs)
        return super().vformat(format_string, args, kwargs)


@cache
def section_files(code: str) -> dict[str, Path]:
    """The package's messages in a language: the shared ones, then those of each visual by its name."""
    shared = {file.stem: file for file in sorted((MESSAGES / code).glob("*.toml"))}
    own = sorted([*PACKAGE.glob(f"*/{code}.toml"), *PACKAGE.glob(f"visuals/*/{code}.toml")])
    return shared | {file.parent.name.replace("_", "-"): file for file in own}


def with_words_file(language: Language, file: Path, visual: str, messages: Catalogue) -> AuthorsLanguage:
    """`messages` are those of the visual at hand, which may live outside the package."""
    known = {name: read_messages(path) for name, path in section_files("en").items()}
    known = {
        name: known["common"] | section if _is_visual(name) else section for name, section in known.items()
    }
    known |= {visual: messages, READINGS: {}}
    written = _read(file)
    languages = {key: written.pop(key) for key in list(written) if _is_language(key, written[key], known)}
    sections = _sections(written, known, f"{file}: ")
    for code, own in languages.items():
        checked = _sections(own, known, f"{file}: {code}.")
        sections = _merged(sections, checked) if code.lower() == language.code.lower() else sections
    return AuthorsLanguage(language.code, sections)


def readings_of(language: Language) -> Mapping[str, str]:
    return language.sections[READINGS] if isinstance(language, AuthorsLanguage) else {}


def untranslated_notices(language: Language, messages: Mapping[str, str]) -> list[str]:
    missing = [key for key, message in messages.items() if not isinstance(message, Authored)]
    if language.code in LANGUAGES or not missing:
        return []
    listed = ", ".join(missing[:5]) + ", ..." * (len(missing) > 5)
    return [f"--words leaves {len(missing)} of this visual's messages in English: {listed}"]


def _read(file: Path) -> Catalogue:
    try:
        with file.open("rb") as opened:
            content = opened.read(LARGEST + 1)
        if len(content) > LARGEST:
            raise InputError(f"--words {file} is too large for a words file. Give a TOML file of messages.")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"--words {file} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"--words {file} is not in UTF-8. Save it in that encoding.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"--words {file} is not valid TOML: {error}.") from error


def _is_visual(section: str) -> bool:
    return not section_files("en")[section].is_relative_to(MESSAGES)


def _is_language(key: str, value: object, known: Catalogue) -> bool:
    return isinstance(value, dict) and key not in known and len(key.replace("_", "-").split("-")[0]) in (2, 3)


def _sections(written: Catalogue, known: Mapping[str, Catalogue], where: str) -> dict[str, Catalogue]:
    """A key outside any section holds wherever it is known, unless a section has it too."""
    loose = {key: value for key, value in written.items() if not isinstance(value, dict)}
    everywhere = {key: value for section in known.values() for key, value in section.items()}
    loose = dict(_checked(loose, everywhere, where))
    named = dict(_checked({key: written[key] for key in written if key not in loose}, known, where))
    common = named.get("common", {})
    return {
        name: {key: text for key, text in (loose | common).items() if key in section} | named.get(name, {})
        for name, section in known.items()
    }


def _checked(written: Catalogue, known: Mapping[str, Any], where: str) -> Iterator[tuple[str, Any]]:
    for key, value in written.items():
        # Built-in sets list only the names that English changes, so any other may be added.
        free = where.endswith((".values.", f"{READINGS}.")) or (".columns." in where and key in COLUMN_KEYS)
        model = known.get(key, "" if free else {} if key == "values" and "datasets." in where else None)
        if model is None:
            hint = suggest(key, known, listed=len(known))
            raise InputError(
                f"{where}{key} is not a known message or section. {hint} `render words` lists all."
            )
        if isinstance(model, dict) and isinstance(value, dict):
            yield key, dict(_checked(value, model, f"{where}{key}."))
        elif isinstance(model, str) and isinstance(value, str):
            yield key, Authored(value, where + key)
        else:
            wanted = "a [section] of messages" if isinstance(model, dict) else "text in quotes"
            raise InputError(f"{where}{key} must be {wanted}.")


def _merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> Catalogue:
    return dict(under) | {
        key: _merged(under.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in over.items()
    }
