"""Solving for Q*: beside QuantEcon's DiscreteDP, on other kinds of world, and at 1000 × 1000.

Times are CPU times. Both solvers use one core, and start from a world that is already compiled.
"""

import resource
import subprocess
import sys
import time

import numpy as np
from quantecon.markov import DiscreteDP
from scipy import sparse

from honeygrid import World
from honeygrid.planning import judge, route_ends, score_many, solve
from honeygrid.world.dynamics import Effect, mean_rewards

GAMMA, TOLERANCE = 0.99, 1e-6
KINDS = {
    "20% walls, slip 0.2": ({"#": 0.2}, {"slip": 0.2}),
    "10% pits, slip 2/3": ({"-1": 0.1}, {"slip": 2 / 3}),
    "2% pits, slip 2/3": ({"hole": 0.02}, {"slip": 2 / 3}),
    "walls, step cost": ({"#": 0.2}, {"slip": 0.2, "step_reward": -0.04}),
    "many prizes": ({"#": 0.2, "die": 0.002, "hole": 0.02}, {"slip": 0.1}),
}


def scattered(side, shares, rules):
    words = np.random.default_rng(side).choice(
        [*shares, "."], (side, side), p=[*shares.values(), 1 - sum(shares.values())]
    )
    words[:3, :3] = words[-3:, -3:] = "."
    words[0, 0], words[-1, -1] = "S", "1"
    return World(grid=words.tolist(), gamma=GAMMA, **rules)


def maze(side, **rules):
    """Every cell opens upwards or to the left, so one winding way joins any two."""
    words = np.full((side, side), "#")
    words[::2, ::2] = "."
    row, col = 2 * np.indices(words[::2, ::2].shape)
    up = (col == 0) | ((row > 0) & (np.random.default_rng(side).random(row.shape) < 0.5))
    words[np.maximum(row - up, 0), col - ~up] = "."
    words[0, 0], words[row.max(), col.max()] = "S", "1"
    return World(grid=words.tolist(), gamma=GAMMA, **rules)


def windy(side, **rules):
    wind = np.random.default_rng(side).choice([-1, 0, 0, 0, 1], side).tolist()
    return scattered(side, {}, {"wind": wind, "step_reward": -1, **rules})


def peer_problem(world):
    """The sparse state-action form, over the tiles where the bear can stand and one sink."""
    dynamics = world.dynamics
    states = np.flatnonzero(dynamics.standable)
    count, moves = len(states), dynamics.moves[states]
    to = np.where(moves["effect"] == Effect.ENDS, count, np.searchsorted(states, moves["to"]))
    to, paid = np.vstack([to, [count] * 4]), np.vstack([mean_rewards(dynamics)[states], [0] * 4])
    pairs = np.arange(to.size)
    rewards, transitions = 0, 0
    for turn in np.flatnonzero(dynamics.turn_chances):
        chances = np.full(to.size, dynamics.turn_chances[turn])
        rewards += chances * np.roll(paid, -turn, axis=1).ravel()
        transitions += sparse.csr_matrix((chances, (pairs, np.roll(to, -turn, axis=1).ravel())))
    return DiscreteDP(rewards, transitions, GAMMA, pairs // 4, pairs % 4), states


def best_time(job, repeats=3):
    times = []
    for _ in range(repeats):
        began = time.process_time()
        result = job()
        times.append(time.process_time() - began)
    return min(times), result


def compare(name, world):
    """The peer's `epsilon` is twice its bound on the error."""
    problem, states = peer_problem(world)
    small = len(states) <= 10_000
    # Modified policy iteration is its fastest method; value iteration is a check on that.
    methods = [("mpi", 20), ("mpi", 5)] + [("vi", 0)] * small
    peers = [
        best_time(
            lambda method=method, k=k: problem.solve(
                method, epsilon=2 * TOLERANCE, max_iter=10**5, k=k
            ),
            3 if small else 1,
        )
        for method, k in methods
    ]
    peer, answer = min(peers, key=lambda timed: timed[0])
    ours, solution = best_time(lambda: solve(world, GAMMA, TOLERANCE), 5 if small else 3)
    apart = np.abs(solution.v.ravel()[states] - answer.v[:-1]).max()
    print(
        f"{name:<22}{world.rows:>5}{ours * 1e3:>10.1f}{peer * 1e3:>12.1f}"
        f"{peer / ours:>7.1f}×{apart:>10.0e}"
    )


def load_and_solve(name):
    """Runs in a process of its own, so that the peak memory is this job's."""
    text = scattered(1000, *KINDS[name]).to_toml()
    seconds, _ = best_time(lambda: solve(World.from_toml(text), GAMMA, TOLERANCE), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak / (1e9 if sys.platform == "darwin" else 1e6)
    print(f"{name:<22} loads and solves in {seconds:.1f} s and {gigabytes:.2f} GB")


def verdicts(name):
    world = World.load(name)
    rng = np.random.default_rng(0)
    tables = solve(world).q + rng.normal(0, 0.02, (20_000, *world.shape, 4))
    one, _ = best_time(lambda: judge(world, tables[0]), 20)
    scores, _ = best_time(lambda: score_many(world, tables))
    ends, _ = best_time(lambda: route_ends(world, tables))
    print(
        f"{name:<22} judge {one * 1e3:.2f} ms; per table, score_many "
        f"{scores / len(tables) * 1e6:.1f} µs and route_ends {ends / len(tables) * 1e6:.1f} µs"
    )


def main():
    solve("volcano")
    print("1000 × 1000", flush=True)
    for name in list(KINDS)[:2]:
        subprocess.run([sys.executable, "-m", "benchmarks.planning", name], check=True)
    print(f"\n{'γ = 0.99, error 1e-6':<22} side   ours ms  QuantEcon ms  ratio     apart")
    for index, (name, kind) in enumerate(KINDS.items()):
        for side in (100, 316) if index < 3 else (100,):
            compare(name, scattered(side, *kind))
    compare("maze, slip 0.2", maze(100, slip=0.2))
    compare("wind, slip 0.1", windy(100, slip=0.1))
    print("\nγ = 1 at 316 × 316, which QuantEcon does not solve")
    for name, world in {
        "maze, step cost": maze(316, step_reward=-1),
        "maze, slip 0.2": maze(316, slip=0.2),
        "wind, slip 0.1": windy(316, slip=0.1),
    }.items():
        print(f"{name:<22} {best_time(lambda world=world: solve(world, 1), 1)[0]:.2f} s")
    print("\nVerdicts")
    for name in ("bear", "frozen-lake-4x4", "frozen-lake-8x8"):
        verdicts(name)


if __name__ == "__main__":
    load_and_solve(sys.argv[1]) if sys.argv[1:] else main()
