"""Options that may come before or after the command's name."""

import click


def remember(ctx: click.Context, param: click.Parameter, value: object) -> None:
    """Keep an option's value where any command can find it."""
    if value is not None and value is not False:
        ctx.meta[param.name or ""] = value
