"""What one run may ask of a shared server."""

from honeygrid.errors import InputError
from honeygrid.run import Run
from honeygrid.world import World

MAX_SIDE = 128
MAX_TRAIN_STEPS = 10_000_000
MAX_FILE_BYTES = 64_000_000
MAX_COMMANDS = 200_000
MAX_LINES = 10_000
MAX_WORLDS = 1000


def small_enough(world: World) -> World:
    if max(world.shape) > MAX_SIDE:
        raise InputError(
            f"This world is {world.rows} × {world.cols}, and the server's limit is {MAX_SIDE} × "
            f"{MAX_SIDE}. Python and the command line take up to 1024 × 1024."
        )
    return world


def check_room(run: Run) -> None:
    """Refuse a further command once the run's history is full. It can still be read and rewound."""
    timeline = run.timeline
    for count, limit, things in (
        (timeline.commands, MAX_COMMANDS, "commands"),
        (len(timeline.lines), MAX_LINES, "lines of history"),
        (len(timeline.worlds), MAX_WORLDS, "versions of its world"),
    ):
        if count >= limit:
            raise InputError(f"This run is at its limit of {limit:,} {things}. Start a new run.")
