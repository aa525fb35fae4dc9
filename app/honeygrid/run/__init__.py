"""A run: a bear, and the timeline of everything that was done to it."""

from honeygrid.run.run import DivergedError, Run

__all__ = ["DivergedError", "Run"]
