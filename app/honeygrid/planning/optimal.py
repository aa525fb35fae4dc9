"""Q*, the solution of Q(s, a) = Σ p × (r + γ max Q(s′, ·)).

Ordered sweeps do most of the work. Where they cannot prove the tolerance (γ near 1), and in every
small world, policy iteration with exact evaluation finishes the job.
"""

from typing import NamedTuple

import numpy as np

from honeygrid.arrays import Bools, Bytes, Floats
from honeygrid.errors import InputError
from honeygrid.planning import undiscounted
from honeygrid.planning.chain import Chain
from honeygrid.planning.graph import Graph
from honeygrid.planning.model import EVEN_SPLIT, IN_MASK, TIE, Model, highest
from honeygrid.planning.ordered_sweeps import sweep_values

ALWAYS_EXACT = 2500  # tiles
MAX_GAMMA_BELOW_1 = 0.999999999
MAX_ROUNDS = 150  # of sweeps


class Optimum(NamedTuple):
    q: Floats  # [state, action]
    ahead: Floats  # [state]: the values that q was backed up from
    best: Bytes  # [state]: any choice among these actions is optimal
    error: float  # at most, rounding aside


def find_optimum(model: Model, gamma: float, tolerance: float) -> Optimum:
    """A tolerance of 0 asks for every digit, even of values that are tiny beside the others."""
    if MAX_GAMMA_BELOW_1 < gamma < 1:
        raise InputError(
            f"γ = {gamma} is so near 1 that rounding would hide the best move. "
            f"Use 1, or at most {MAX_GAMMA_BELOW_1}."
        )
    graph = Graph(model)
    stops = np.zeros(model.states, np.bool_)
    if gamma == 1:
        stops = undiscounted.resting_actions(graph) > 0
        trapped = undiscounted.trapped_tiles(graph, stops)
        if trapped.any():
            if (model.table.pay[trapped] > 0).any():
                _optimal_values(graph, gamma, tolerance, stops | trapped)  # may find endless gain
            raise undiscounted.no_way_out(model, trapped)
    v, error = _optimal_values(graph, gamma, tolerance, stops)
    q = model.backup(v, gamma)
    best = model.tied(q)
    if gamma == 1:
        # Rounding must not leave a bump ahead of progress, for whoever acts greedily on q.
        q = np.where(IN_MASK[best], highest(q)[:, np.newaxis], q)
        undiscounted.refuse_swinging(graph, best, v)
        best = undiscounted.without_dawdling(graph, best, v)
    return Optimum(q, v, best, error)


def _optimal_values(
    graph: Graph, gamma: float, tolerance: float, stops: Bools
) -> tuple[Floats, float]:
    model = graph.model
    small = model.states <= ALWAYS_EXACT
    v, error = sweep_values(graph, gamma, tolerance, stops, 6 if small else MAX_ROUNDS)
    if np.isposinf(v).any():
        raise undiscounted.unbounded_above(model, int(np.argmax(v)))
    if error is not None and (error == 0 or (tolerance > 0 and not small)):
        return v, error
    policy = model.tied(model.backup(v, gamma))
    if gamma == 1:
        policy = undiscounted.ending_policy(graph, policy, stops & (v <= 0))
    return _iterate_policies(Chain(model, gamma), EVEN_SPLIT[policy], stops), 0.0


def _iterate_policies(chain: Chain, policy: Floats, stops: Bools) -> Floats:
    """Howard's policy iteration. A row of zeros in the policy stops there, for nothing.

    At γ = 1 the first policy ends. Improving it can close a loop only if that loop gains.
    """
    v = np.full(chain.model.states, -np.inf)
    ceiling = undiscounted.highest_reliable_value(chain.model)
    while True:
        earlier, v = v, chain.follow(policy)
        if not np.isfinite(v).all():
            raise undiscounted.unbounded_above(chain.model, int(np.argmin(np.isfinite(v))))
        if v.max() > ceiling:
            raise undiscounted.nearly_endless(chain.model, int(np.argmax(v)))
        size = chain.sizes()
        gain = _sure_advantages(chain, policy, v, size)
        top = highest(gain)
        switches, gives_up = top > 0, stops & (v < -1e-13 * size)
        if not (switches | gives_up).any() or (v - earlier <= 1e-14 * size).all():
            return np.where(v > earlier, v, earlier)
        policy[switches] = np.eye(4)[gain[switches].argmax(axis=1)]
        policy[gives_up & (v + top < 0)] = 0


def _sure_advantages(chain: Chain, policy: Floats, v: Floats, size: Floats) -> Floats:
    """Q − V, less all that rounding could have added to it."""
    model, gamma = chain.model, chain.gamma

    def advantages(pay: Floats, values: Floats) -> Floats:
        here = values[:, np.newaxis]
        return pay + gamma * model.expect(model.next_values(values) - here) - (1 - gamma) * here

    gain = advantages(model.table.pay, v)
    # Near γ = 1 a gain below V's last digit adds up, so solve for the digits that V lacks.
    gain = advantages(gain, chain.values(np.einsum("sa,sa->s", policy, gain)))
    rise = model.expect(np.abs(model.next_values(v) - v[:, np.newaxis]))
    return gain - 1e-14 * (np.abs(model.table.pay) + rise + (1 - gamma + TIE) * size[:, np.newaxis])
