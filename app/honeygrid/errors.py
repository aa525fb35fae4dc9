"""Errors that the user can mend, and Pydantic's findings put in plain words."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails


class InputError(ValueError):
    """Something given to Honeygrid is wrong. The message names the cause; nothing was changed."""


class Input(BaseModel):
    """The base of every input: no unknown fields, no NaN or infinity, no changes afterwards."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Raise a Pydantic failure inside the block as an `InputError`."""
    try:
        yield
    except ValidationError as error:
        raise InputError(" ".join(map(_sentence, error.errors()[:3]))) from None


def _sentence(finding: ErrorDetails) -> str:
    field = ".".join(str(part)[:60] for part in finding["loc"])
    match finding["type"]:
        case "value_error":
            return str(finding["ctx"]["error"])
        case "extra_forbidden":
            return f"Unknown field {field!r}: remove it or check its spelling."
        case "missing":
            return f"{field} is missing."
        case "json_invalid":
            return f"{finding['msg']}."
    rule = finding["msg"].removeprefix("Input ")
    return (
        f"{field or 'The input'} {rule[0].lower()}{rule[1:]}, not {reprlib.repr(finding['input'])}."
    )
