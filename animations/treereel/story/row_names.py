"""--rows: what one row of the table is called."""

import re
from collections.abc import Mapping
from functools import partial

from treereel.errors import InputError
from treereel.story.sentence import Authored, check_forms, check_template, example_counts
from treereel.text.language import Language


def with_rows_named(messages: Mapping[str, str], name: str, language: Language) -> dict[str, str]:
    """`name` holds a noun's plural forms, or a whole phrase with `{n}`."""
    if "{" in name or "}" in name:
        check_template(name, {"n": 1}, language, "--rows")
        return {**messages, "count_of_rows": Authored(name, "--rows")}
    forms = [form.strip() for form in name.split("|")]
    if not all(forms):
        raise InputError(f"--rows '{name}': give a word for each form, as in \"passenger|passengers\".")
    if forms[1:]:
        check_forms("|".join(forms), language, f"--rows '{name}'")
    else:
        forms *= len(example_counts(language))
    counted = messages["count_of_rows"]
    check_template(counted, {"n": 1}, language, "count_of_rows")
    counted = (
        "{n}" + " " * ("{n} " in counted) + ("{n:" + "|".join(forms) + "}" if forms[1:] else name.strip())
    )
    swap = partial(_in_english, *forms) if language.code == "en" else partial(_where_counted, messages, forms)
    swapped = {key: text if isinstance(text, Authored) else swap(text) for key, text in messages.items()}
    return swapped | {"count_of_rows": Authored(counted, "--rows")}


def _where_counted(messages: Mapping[str, str], forms: list[str], message: str) -> str:
    """Outside English a noun changes with its place in the sentence, so only a counted one can be swapped."""
    usual = re.sub(r"\{n\}|\{n:|\}", "", messages["count_of_rows"]).strip()
    pattern = rf"(?<=:){re.escape(usual)}(?=\}})" if "|" in usual else rf"(?<=\}}){re.escape(usual)}"
    return re.sub(pattern, lambda _: "|".join(forms), message) if usual else message


def _in_english(one: str, many: str, message: str) -> str:
    def swap(match: re.Match[str]) -> str:
        article, old = match["article"], match["noun"]
        if not old:
            return match[0]
        new = many if old.endswith("s") else one
        if article:
            article = article.rstrip() + "n" * bool(re.match("(?i)(?!uni|us|eu)[aeiou]", new)) + " "
        return (article or "") + (new[0].upper() + new[1:] if old[0] == "R" else new)

    return re.sub(r"\{\w+|\b(?P<article>[Aa] )?(?P<noun>[Rr]ows?)\b", swap, message)
