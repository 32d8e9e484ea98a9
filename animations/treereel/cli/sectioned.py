"""A command whose --help lists its options under headings."""

import click

from treereel.story.options import flag

OWN = "What it shows"  # any option that no other section names
SECTIONS = {
    "Output": "output step list_steps help",
    OWN: "",
    "Table": "dataset data target feature task",
    "Reading the file": "encoding decimal sheet no_header category order drop_blanks",
    "Training and test rows": "test_size stratify test_data folds weight class_weight seed",
    "Tree": "criterion max_depth min_samples_split min_samples_leaf max_leaf_nodes ccp_alpha categories",
    "Forests and boosting": "method trees max_features learning_rate member",
    "Words": "lang title label rows ask say words no_captions",
    "Pace and voice": "hold skip speed fps narrate voice",
    "Look": "theme size text_scale font scale",
}


class SectionedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        records = {
            max(param.opts, key=len): record
            for param in self.get_params(ctx)
            if (record := param.get_help_record(ctx))
        }
        sections = {
            heading: [records.pop(option) for option in map(flag, names.split()) if option in records]
            for heading, names in SECTIONS.items()
        }
        sections[OWN] = list(records.values())
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    # One width for every section, so that the explanations line up.
                    formatter.write_dl([(usage.ljust(28), text) for usage, text in rows], col_max=28)
