"""Long computing takes turns here in short slices, and leaves a core for everyone's key presses."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

from honeygrid.run import Run

POOL = ThreadPoolExecutor(max(1, (os.cpu_count() or 1) - 1), thread_name_prefix="heavy")
SLICE_EFFORT = 1_000_000  # about 10 ms
LIGHT_EFFORT = 50_000  # quicker done than queued
TRAIN_SECONDS = 1.0


def train_in_turns(run: Run, steps: int, episodes: int | None) -> None:
    """Train until a count is reached or about a second has passed, as one command."""
    deadline = time.monotonic() + TRAIN_SECONDS
    effort, first_episode = run.playhead.step_effort, run.episodes
    taken = run.train(min(steps, 1 + LIGHT_EFFORT // effort), episodes)
    while taken < steps and time.monotonic() < deadline:
        episodes_left = None if episodes is None else first_episode + episodes - run.episodes
        if episodes_left == 0:
            return
        turn = POOL.submit(run.train, min(steps - taken, SLICE_EFFORT // effort), episodes_left)
        try:
            taken += turn.result()
        finally:
            run.join()
