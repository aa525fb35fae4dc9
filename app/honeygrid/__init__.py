"""Honeygrid: Q-learning on a grid, with every number explained."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from honeygrid.errors import InputError as InputError
    from honeygrid.world import World as World

# Loaded on first use, so that `honeygrid --help` does not wait for NumPy and Numba.
_HOMES = {
    "InputError": "errors",
    "World": "world",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'honeygrid' has no attribute {name!r}")
    return getattr(import_module(f"honeygrid.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
