"""What `check` and `worksheet` share: the notation, and reading a text file."""

from collections.abc import Callable
from typing import BinaryIO

import click

from honeygrid.errors import InputError


def notation_options(command: Callable[..., None]) -> Callable[..., None]:
    symbol = click.option(
        "--symbol",
        type=click.Choice(["alpha", "eta"]),
        default="alpha",
        help="Write the learning rate as α or η.",
    )
    form = click.option(
        "--form",
        type=click.Choice(["average", "error"]),
        default="average",
        help="Write an update as a weighted average, or as old + α × error.",
    )
    return symbol(form(command))


def read_text(file: BinaryIO) -> str:
    from honeygrid.teaching.homework.table import MAX_CHARACTERS

    data = file.read(4 * MAX_CHARACTERS + 1)
    if len(data) > 4 * MAX_CHARACTERS:
        raise InputError(f"The file is too long: the limit is {MAX_CHARACTERS:,} characters.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The file is not UTF-8 text. Save it as “CSV UTF-8”.") from None
