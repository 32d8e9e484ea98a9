"""Which messages a visual speaks with: the common ones, its own, the author's, and variants for a case."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from treereel.errors import InputError
from treereel.story.words import Words
from treereel.story.words_file import with_words_file
from treereel.text.language import LANGUAGES, Language, read_messages


def messages_for(
    visual: type, name: str, lang: str, words_file: Path | None
) -> tuple[Language, dict[str, str]]:
    """Its own are those in the folder of its class, or of one that it extends."""
    language = Language(lang)
    if lang not in LANGUAGES and words_file is None:
        raise InputError(
            f"--lang '{lang}': choose from {', '.join(LANGUAGES)}. For another, give --words with "
            "your translation: `render words --lang CODE -o FILE` writes one to fill in."
        )
    language.plural(1)  # refuses a code that names no language, before it is used in a path
    messages = dict(language.catalogue("common"))
    for folder in _folders(visual):
        files = [folder / f"{code}.toml" for code in (lang, "en")]
        if file := next(filter(Path.is_file, files), None):
            messages |= read_messages(file)
    if words_file is not None:
        language = with_words_file(language, words_file, name, messages)
        messages |= language.sections[name]
    return language, messages


def with_variants(words: Words, cases: Sequence[str], **filled: str) -> Words:
    """Each message KEY + case takes the place of KEY, with these of its placeholders filled in."""
    variants = {
        key.removesuffix(case): message
        for case in cases
        for key, message in words.messages.items()
        if key.endswith(case)
    }
    for name, text in filled.items():
        variants = {
            key: type(one)(one.replace(f"{{{name}}}", literal(text))) for key, one in variants.items()
        }
    return replace(words, messages={**words.messages, **variants}) if variants else words


def literal(text: str) -> str:
    """As a message that has no placeholders."""
    return text.replace("{", "{{").replace("}", "}}")


def _folders(visual: type) -> list[Path]:
    """From the most general class to the visual's own. One that is defined in a notebook has none."""
    files = (getattr(sys.modules.get(kind.__module__), "__file__", None) for kind in reversed(visual.__mro__))
    return list(dict.fromkeys(Path(file).parent for file in files if file))
