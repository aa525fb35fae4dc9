"""Small random worlds, and their values by trying every policy with dense linear algebra."""

from itertools import product

import numpy as np
from hypothesis import strategies as st

from honeygrid import World
from honeygrid.world.outcomes import outcomes

GAMMAS = st.sampled_from([0, 0.5, 0.9, 0.999, 0.999999, 1, 1, 1])
REWARDS = st.sampled_from([0, 0, -1, 1, -2, 0.5])


@st.composite
def worlds(draw, shapes=((1, 3), (1, 5), (2, 2), (2, 3), (3, 2))):
    rows, cols = draw(st.sampled_from(shapes))
    words = st.sampled_from([".", ".", "S", "#", "3", "-1", "die", "mud", "cliff", "jump"])
    cells = draw(st.lists(words, min_size=rows * cols, max_size=rows * cols))
    floor = draw(st.integers(0, rows * cols - 1))
    cells[floor] = draw(st.sampled_from(".S"))
    return World(
        grid=[cells[row * cols : (row + 1) * cols] for row in range(rows)],
        tiles={
            "mud": {"kind": "floor", "reward": draw(REWARDS | st.just([-1, 1]))},
            "cliff": {"kind": "cliff", "reward": draw(REWARDS)},
            "jump": {"kind": "teleport", "reward": draw(REWARDS), "to": divmod(floor, cols)},
        },
        step_reward=draw(st.sampled_from([0, 0, -1, -0.5])),
        bump_reward=draw(st.sampled_from([None, None, 0, -1])),
        slip=draw(st.sampled_from([0, 0, 0.25, 1])),
        slip_to=draw(st.sampled_from(["sides", "any"])),
        wind=draw(st.just([]) | st.lists(st.integers(-1, 1), min_size=cols, max_size=cols)),
        payout=draw(st.sampled_from(["entry", "entry_plus_step", "exit"])),
    )


class Oracle:
    """Arrays are over the tiles where the bear can stand."""

    def __init__(self, world):
        self.world = world
        self.states = np.flatnonzero(world.dynamics.standable).tolist()
        count = len(self.states)
        self.starts = [self.states.index(start) for start in world.dynamics.starts]
        self.p, self.r = np.zeros((count, 4, count)), np.zeros((count, 4))
        self.ends = np.zeros((count, 4, world.rows * world.cols))
        for (index, state), action in product(enumerate(self.states), range(4)):
            for chance, to, reward, terminated in outcomes(world.dynamics, state, action):
                self.r[index, action] += chance * reward
                if terminated:
                    self.ends[index, action, to] += chance
                else:
                    self.p[index, action, self.states.index(to)] += chance

    def pick(self, array):
        return array.reshape(-1, *array.shape[2:])[self.states]

    def every_policy(self):
        return np.eye(4)[list(product(range(4), repeat=len(self.states)))]

    def greedy(self, q):
        best = self.pick(q) == self.pick(q).max(axis=1, keepdims=True)
        return best / best.sum(axis=1, keepdims=True)

    def chain(self, policy):
        """P, r, and the long-run share of time in each state."""
        p = np.einsum("...sa,sat->...st", policy, self.p)
        limit = np.linalg.matrix_power((p + np.eye(len(self.states))) / 2, 2**24)
        return p, (policy * self.r).sum(axis=-1), limit

    def values(self, policy, gamma):
        """NaN where rewards never stop at γ = 1."""
        p, r, limit = self.chain(policy)
        system = np.eye(len(self.states)) - gamma * p + (gamma == 1) * limit
        v = np.linalg.solve(system, r[..., None])[..., 0]
        endless = (limit @ np.abs(r)[..., None])[..., 0] > 1e-9
        return np.where(endless & (gamma == 1), np.nan, v)

    def gains(self, policy):
        """The long-run reward per move."""
        _, r, limit = self.chain(policy)
        return (limit @ r[..., None])[..., 0]

    def ending_chances(self, policy):
        p, _, limit = self.chain(policy)
        ends = np.einsum("sa,sat->st", policy, self.ends)
        return np.linalg.solve(np.eye(len(p)) - p + limit, ends)[self.starts].mean(axis=0)
