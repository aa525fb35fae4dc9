"""Experiments: the same run over many seeds, for each of several settings."""

from honeygrid.experiments.result import Result
from honeygrid.experiments.running import experiment

__all__ = ["Result", "experiment"]
