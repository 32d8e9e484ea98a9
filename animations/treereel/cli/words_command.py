"""`render words`."""

import click

from treereel.cli.toml_text import assignments
from treereel.errors import InputError
from treereel.registry import LESSON, visual_or_material
from treereel.story.sentence import example_counts
from treereel.story.words_file import section_files
from treereel.text.language import LANGUAGES, Language, read_messages


@click.command("words")
@click.argument("visuals", nargs=-1, metavar="[VISUAL]...")
@click.option(
    "--lang", default="en", metavar="CODE", help="The language to start from, or to translate into."
)
@click.option("-o", "--output", metavar="PATH", help="A new file to write.")
def command(visuals: tuple[str, ...], lang: str, output: str | None) -> None:
    """Print every term and sentence, as a file to edit and give to --words."""
    counts = ", ".join(map(str, example_counts(Language(lang))))
    names = [visual_or_material(name).name for name in visuals]
    lines = [
        "# Change what you like and delete the rest. A {name} is filled in with a value.",
        f"# In '{lang}', {{n:...|...}} lists a form of the word for each of these counts: {counts}.",
    ]
    for name, file in section_files(lang if lang in LANGUAGES else "en").items():
        if not names or LESSON in names or name in ("common", *names):
            lines += ["", f"[{name}]", *assignments(read_messages(file))]
    try:
        with click.open_file(output or "-", "x" if output else "w", "utf-8") as written:
            click.echo("\n".join(lines), written)
    except FileExistsError:
        raise InputError(f"{output} exists already. Edit it, or give another name.") from None
    except (FileNotFoundError, PermissionError, NotADirectoryError) as error:
        raise InputError(f"{output} cannot be written: {error.strerror}.") from error
