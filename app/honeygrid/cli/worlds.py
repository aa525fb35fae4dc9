"""The WORLD argument that the commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

Command = Callable[..., Any]


def source_options(command: Command) -> Command:
    """Add WORLD and --legend, passed as they were typed: `source` and `legend`."""
    source = click.argument("source", metavar="[WORLD]", default="bear")
    legend = click.option(
        "--legend", metavar="TEXT", help='What the symbols of a map mean, such as "1=#,0=.".'
    )
    return source(legend(command))


def world_argument(command: Command) -> Command:
    """Add WORLD (a preset's name or a file's path) and --legend, passed loaded as `world`."""

    @source_options
    @wraps(command)
    def with_world(*args: Any, source: str, legend: str | None, **options: Any) -> Any:
        from honeygrid.world.loading import open_world

        reading = open_world(source, legend)
        for line in reading.remarks:
            click.echo(line, err=True)
        return command(*args, world=reading.world, **options)

    return with_world
