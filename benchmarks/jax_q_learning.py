"""The peer: ε-greedy Q-learning in JAX, as `lax.scan` over tables with random bits drawn ahead.

It uses 32-bit floats, has no episode limit, and records the reward and episodes of each window.
"""

import os

# A device for each core, and small loops compiled whole rather than run one operation at a time.
os.environ["XLA_FLAGS"] = (
    f"--xla_force_host_platform_device_count={os.cpu_count()} "
    "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=100000000"
)

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from honeygrid.world.dynamics import Effect

WINDOWS = 40


def learner(world, steps, alpha, epsilon, gamma):
    """A function from a key to the Q-table and the curves."""
    dynamics, start = world.dynamics, int(world.dynamics.starts[0])
    moves = dynamics.moves.ravel()
    rewards = jnp.array(moves["reward"], jnp.float32)
    ends = jnp.array(moves["effect"] == Effect.ENDS)
    goes_to = jnp.array(np.where(moves["effect"] == Effect.NONE, moves["to"], start))
    turn_bounds = (np.cumsum(dynamics.turn_chances)[:3] * 2**12).round()

    def step(carry, chance):
        q, state, earned, episodes = carry
        explores, turn, draw = chance
        values = q[state]
        allowed = (values == values.max()) | explores
        rank = (allowed.sum() * draw) // 12
        action = (jnp.cumsum(allowed) <= rank).sum()
        move = 4 * state + (action + turn) % 4
        reward, ended, following = rewards[move], ends[move], goes_to[move]
        target = reward + jnp.where(ended, 0, gamma * q[following].max())
        new = values[action] + alpha * (target - values[action])
        q = lax.dynamic_update_slice(q, new[None, None], (state, action))
        return (q, following, earned + reward, episodes + ended), None

    def window(carry, key):
        bits = jax.random.bits(key, (steps // WINDOWS,))
        explores = (bits & 0xFFF) < epsilon * 2**12
        turn = sum((((bits >> 12) & 0xFFF) >= bound).astype(jnp.int32) for bound in turn_bounds)
        draw = ((bits >> 24) * 12 >> 8).astype(jnp.int32)
        (q, state, *curves), _ = lax.scan(step, (*carry, 0.0, 0), (explores, turn, draw))
        return (q, state), curves

    def learn(key):
        blank = jnp.zeros((len(moves) // 4, 4)), jnp.int32(start)
        (q, _), curves = lax.scan(window, blank, jax.random.split(key, WINDOWS))
        return q, curves

    return learn


def ways_to_run(world, seeds, steps, **rates):
    """By name, compiled functions that train every seed and return the Q-tables."""
    learn = learner(world, steps, **rates)
    devices = min(jax.device_count(), seeds)
    keys = jax.random.split(jax.random.key(0), (devices, seeds // devices))
    if seeds == 1:
        ways = {"scan": jax.jit(lambda keys: learn(keys[0, 0]))}
    else:
        ways = {
            "pmap of vmap": jax.pmap(jax.vmap(learn)),
            "pmap of map": jax.pmap(lambda keys: lax.map(learn, keys)),
        }
    return {
        name: lambda way=way: np.asarray(way(keys)[0]).reshape(-1, *world.shape, 4)
        for name, way in ways.items()
    }
