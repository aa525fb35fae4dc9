"""Ready questions, each an experiment with a point to make."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from typing_extensions import TypedDict


class Question(TypedDict):
    title: str
    question: str
    lead: str  # the figure that answers it
    spec: dict[str, Any]  # world, seeds, steps and settings


@cache
def questions() -> dict[str, Question]:
    return tomllib.loads((files(__package__) / "questions.toml").read_text(encoding="utf-8"))
