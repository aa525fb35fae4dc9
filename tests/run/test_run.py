import numpy as np
import pytest

from honeygrid import DivergedError, InputError, Run, World
from honeygrid.run.history import history
from honeygrid.run.timeline import Timeline
from tests.runs import crowded_checkpoints, fingerprint, logged

COMMANDS = [
    lambda run: run.step("up"),
    lambda run: run.step("up"),
    lambda run: run.train(steps=1000),
    lambda run: run.train(episodes=3),
    lambda run: run.configure(alpha=0.25),
    lambda run: run.configure(algorithm="double_q"),
    lambda run: run.place([4, 4]),
    lambda run: run.reset("episode"),
    lambda run: run.use_table(np.arange(100).reshape(25, 4)),
    lambda run: run.edit("cliff"),
    lambda run: run.reset("learning", seed=5),
    lambda run: run.step(),
]


def test_undo_and_redo_stop_at_every_command():
    run = Run(seed=1)
    seen = [fingerprint(run)]
    for command in COMMANDS:
        command(run)
        seen.append(fingerprint(run))
    for earlier in reversed(seen[:-1]):
        run.undo()
        assert fingerprint(run) == earlier
    with pytest.raises(InputError, match="nothing to undo"):
        run.undo()
    for later in seen[1:]:
        run.redo()
        assert fingerprint(run) == later
    with pytest.raises(InputError, match="nothing to redo"):
        run.redo()


def test_a_long_training_is_one_undo():
    with crowded_checkpoints():
        run = Run(seed=1)
        run.train(steps=50_000)
    run.undo()
    assert run.moment == 0


def test_a_slider_dragged_or_auto_play_is_one_undo_once_joined():
    run = Run(seed=1)
    run.step()
    for alpha in (0.4, 0.3, 0.2):
        run.configure(alpha=alpha)
        run.join()
    for _ in range(3):
        run.train(steps=10)
        run.join()
    stops = []
    for move in [run.undo] * 3 + [run.redo] * 3:
        move()
        stops.append(run.moment)
    assert stops == [4, 1, 0, 1, 4, 34]


def test_joining_in_the_past_leaves_the_future_alone():
    run = Run(seed=1)
    run.train(steps=10)
    run.train(steps=10)
    run.seek(5)
    before = logged(run)
    run.join()
    assert logged(run) == before


def test_acting_from_the_past_keeps_the_old_line():
    run = Run(seed=1)
    run.train(steps=100)
    old = fingerprint(run)
    run.seek(40)
    run.configure(epsilon=1)
    run.train(steps=100)
    new = fingerprint(run)
    assert (run.line, run.end) == (1, 141)
    run.seek(0)
    run.redo()
    assert run.moment == 40  # where this line leaves the training
    run.seek(100, line=0)
    assert fingerprint(run) == old
    run.seek(141, line=1)
    assert fingerprint(run) == new


def test_a_moment_inside_a_training_shows_its_own_update():
    stepped, trained = Run(seed=3), Run(seed=3)
    updates = [stepped.step() for _ in range(30)]
    trained.train(steps=1000)
    for moment, update in enumerate(updates, 1):
        trained.seek(moment)
        assert trained.last == update


def test_thinning_keeps_every_moment_within_reach_of_every_line():
    with crowded_checkpoints(widest_gap=100_000):
        run = Run(seed=1)
        run.train(steps=30_000)
        run.seek(20_000)
        run.train(steps=10_000)
        run.seek(30_000, line=0)
        run.train(steps=500_000)
    efforts = [checkpoint.effort for checkpoint in run.timeline.lines[0].checkpoints.values()]
    assert len(efforts) < 25
    assert max(np.diff(efforts)) <= 100_000
    plain = Run(seed=1)
    plain.train(steps=30_000)
    run.seek(30_000, line=1)
    assert fingerprint(run) == fingerprint(plain)
    recounted = Timeline(run.timeline.worlds, run.timeline.lines)
    assert vars(recounted) == vars(run.timeline)


def only_on_the_first_rows(position, action):
    return [1.0] if position[0] < 5 else [float("nan")]


@pytest.mark.parametrize(
    ("refused", "cause"),
    [
        (lambda run: run.step("north"), "Unknown action"),
        (lambda run: run.train(), "steps or episodes"),
        (lambda run: run.train(steps=-1), "whole number"),
        (lambda run: run.train(steps=1.5), "whole number"),
        (lambda run: run.configure(epsilon=0.1, alpha=2), "alpha"),
        (lambda run: run.configure(algorithm="dyna_q"), "features"),
        (lambda run: run.place([0, 3]), "honey"),
        (lambda run: run.place([float("nan"), 0]), "outside"),
        (lambda run: run.reset("all"), "episode"),
        (lambda run: run.reset("learning", seed=-1), "seed"),
        (lambda run: run.edit("meadow"), "continuous"),
        (lambda run: run.edit("frozen-lake-8x8"), "features"),
        (lambda run: run.use_table([[1], [1, 2]]), "array of numbers"),
        (lambda run: run.use_table(np.zeros((5, 5, 4))), "tabular"),
        (lambda run: run.seek(51), "ends at 50"),
        (lambda run: run.seek(0, line=1), "no line 1"),
    ],
)
def test_a_refused_command_leaves_no_trace(refused, cause):
    run = Run(seed=1, features=only_on_the_first_rows)
    run.train(steps=50)
    run.seek(20)
    before = fingerprint(run), logged(run)
    with pytest.raises(InputError, match=cause):
        refused(run)
    assert (fingerprint(run), logged(run)) == before


def test_divergence_stops_the_run_and_undo_goes_on():
    run = Run("meadow", seed=1, features="tile_coding", alpha=1)
    with pytest.raises(DivergedError, match="overshoots"):
        run.train(steps=1_000_000)
    stopped = fingerprint(run)
    assert run.moment == run.steps < 1_000_000
    with pytest.raises(DivergedError):
        run.step()
    run.undo()
    assert run.diverged is None
    run.redo()
    assert fingerprint(run) == stopped


def test_a_copy_goes_its_own_way_to_the_same_place():
    run = Run("meadow", seed=1, features="radial")
    run.train(steps=500)
    before, twin = (fingerprint(run), logged(run)), run.copy()
    twin.train(steps=500)
    assert (fingerprint(run), logged(run)) == before
    run.train(steps=500)
    assert fingerprint(run) == fingerprint(twin)


def test_scores_along_the_way_begin_when_learning_did():
    run = Run(World(grid="S . honey"), seed=1)
    run.train(steps=70)
    run.reset("learning")
    run.train(steps=2000)
    scores = history(run.playhead, {})
    steps, values, errors = zip(*scores.values(), strict=True)
    assert (steps[0], steps[-1]) == (0, 2000)
    assert list(steps) == sorted(set(steps))
    assert (values[-1], errors[0], errors[-1]) == pytest.approx((9, 8.675, 0), abs=1e-6)
    run.train(steps=500)
    assert history(run.playhead, scores) == history(run.playhead, {})


def test_an_entry_cut_by_a_fork_is_undone_to_its_start_through_many_lines():
    run = Run(seed=1)
    for _ in range(50):
        run.train(steps=10)
        run.seek(run.moment - 5)
    stops = []
    while run.moment:
        run.undo()
        stops.append(run.moment)
    assert (len(run.timeline.lines), stops) == (50, list(range(245, -1, -5)))
