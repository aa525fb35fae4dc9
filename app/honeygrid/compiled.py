"""Decorators that compile with Numba, behind a disk cache that cannot go stale.

Numba checks only the cached function's own file, so it misses a change to a callee in another one.
Here the cache folder is named after the text of every Honeygrid module that the function can reach.
"""

import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that may allocate arrays. It releases the GIL."""
    return _cached(function)


def hot_loop(function: Function) -> Function:
    """Compile a function that allocates nothing, and so need not count references to arrays."""
    return _cached(function, _nrt=False)


def inlined(function: Function) -> Function:
    """Compile a small function that allocates nothing, to be merged into its compiled callers."""
    return _cached(function, _nrt=False, forceinline=True)


def _cached(function: Function, **options: bool) -> Function:
    users_folder = numba.config.CACHE_DIR
    folder = Path(users_folder or user_cache_path("honeygrid")) / _digest(function.__module__)
    numba.config.CACHE_DIR = str(folder)
    try:
        compiler = numba.njit(
            cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options
        )
        return cast(Function, compiler(function))
    finally:
        numba.config.CACHE_DIR = users_folder


@cache
def _digest(module: str) -> str:
    reached = [module]
    for name in reached:
        for value in vars(sys.modules[name]).values():
            home = getattr(value, "__module__", None) or ""
            if home.startswith("honeygrid.") and home not in reached:
                reached.append(home)
    sources = (Path(str(sys.modules[name].__file__)).read_bytes() for name in sorted(reached))
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]
