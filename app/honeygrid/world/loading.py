"""Finding a world: among the presets, or in a file."""

from functools import cache
from os import PathLike
from pathlib import Path

from honeygrid.errors import InputError
from honeygrid.world.world import World

PRESETS = Path(__file__).parent / "presets"


@cache
def preset_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in PRESETS.glob("*.toml")))


@cache
def preset(name: str) -> World:
    """A world that ships with Honeygrid. The name is never taken for a path."""
    if name not in preset_names():
        raise InputError(f"Unknown world {name[:60]!r}. The presets: {', '.join(preset_names())}.")
    return World.from_toml((PRESETS / f"{name}.toml").read_text(encoding="utf-8"))


def load_world(source: str | PathLike[str]) -> World:
    if isinstance(source, str) and (source in preset_names() or not Path(source).exists()):
        return preset(source)
    return World.from_toml(Path(source).read_text(encoding="utf-8-sig"))
