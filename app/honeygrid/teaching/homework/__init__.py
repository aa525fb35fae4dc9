"""The homework checker: works out a table of transitions, and marks the answers given in it."""

from honeygrid.teaching.homework.checker import Report, check
from honeygrid.teaching.homework.exercise import Exercise

__all__ = ["Exercise", "Report", "check"]
