"""Questions about where actions can lead, whatever their chances and rewards."""

from typing import NamedTuple

import numpy as np

from honeygrid.arrays import Bools, Bytes, Floats
from honeygrid.compiled import kernel
from honeygrid.planning.model import END, IN_MASK, Model, Nodes, as_mask, highest

UNREACHED = np.iinfo(np.int32).max


class Incoming(NamedTuple):
    """The edges (`4 * state + heading`) into each node, as linked lists that end in −1."""

    first: Nodes  # [node]
    following: Nodes  # [edge]
    is_start: Bools  # [node]: RESTART leads here
    users: Bytes  # [heading]: the actions that can turn into it


class Graph:
    def __init__(self, model: Model) -> None:
        self.model = model
        is_start = np.zeros(model.states + 2, np.bool_)
        is_start[model.table.starts] = True
        users = as_mask(model.table.chances.T > 0)
        self._incoming = Incoming(*_link(model.table.to), is_start, users)

    def search(self, allowed: Bytes, targets: Bools, *, or_end: bool) -> tuple[Nodes, Nodes]:
        """Each node's fewest moves to a target, given luck, and those nodes, nearest first."""
        return _search(self._incoming, allowed, np.append(targets, [False, or_end]))

    def can_reach(self, allowed: Bytes, targets: Bools, *, or_end: bool) -> Bools:
        distance, _ = self.search(allowed, targets, or_end=or_end)
        return distance[: self.model.states] < UNREACHED

    def onward(self, allowed: Bytes, targets: Bools) -> Bytes:
        """The allowed actions likeliest to get nearer a target or the end; none at a target."""
        distance, _ = self.search(allowed, targets, or_end=True)
        here = distance[: self.model.states, np.newaxis]
        there = distance.take(self.model.table.to)
        nearer: Floats = self.model.expect((there < here).astype(float)) * IN_MASK[allowed]
        return as_mask((nearer > 0) & (nearer >= highest(nearer)[:, np.newaxis] * (1 - 1e-9)))

    def lasting(self, allowed: Bytes, *, may_end: bool) -> Bytes:
        """The allowed actions after which the bear is sure to find another, for ever."""
        barred = np.append(allowed == 0, [False, False])
        barred[END] = not may_end
        return _prune(self._incoming, allowed.copy(), barred)


@kernel
def _link(to: Nodes) -> tuple[Nodes, Nodes]:
    first = np.empty(len(to) + 2, np.int32)
    for node in range(len(first)):
        first[node] = -1
    following = np.empty(4 * len(to), np.int32)
    for edge in range(len(following)):
        node = to[edge >> 2, edge & 3]
        following[edge], first[node] = first[node], edge
    return first, following


@kernel
def _search(incoming: Incoming, allowed: Bytes, targets: Bools) -> tuple[Nodes, Nodes]:
    restart = len(allowed)
    distance, queue = np.empty(len(targets), np.int32), np.empty(len(targets), np.int32)
    done = found = 0
    for node in range(len(targets)):
        distance[node] = 0 if targets[node] else UNREACHED
        if targets[node]:
            queue[found] = node
            found += 1
    while done < found:
        node = queue[done]
        done += 1
        if incoming.is_start[node] and distance[restart] == UNREACHED:
            distance[restart], queue[found] = distance[node] + 1, restart
            found += 1
        edge = incoming.first[node]
        while edge >= 0:
            state = edge >> 2
            if distance[state] == UNREACHED and allowed[state] & incoming.users[edge & 3]:
                distance[state], queue[found] = distance[node] + 1, state
                found += 1
            edge = incoming.following[edge]
    return distance, queue[:found]


@kernel
def _prune(incoming: Incoming, allowed: Bytes, barred: Bools) -> Bytes:
    restart = len(allowed)
    stack = np.empty(len(barred), np.int32)
    waiting = 0
    for node in range(len(barred)):
        if barred[node]:
            stack[waiting] = node
            waiting += 1
    while waiting:
        waiting -= 1
        node = stack[waiting]
        if incoming.is_start[node] and not barred[restart]:
            barred[restart], stack[waiting] = True, restart
            waiting += 1
        edge = incoming.first[node]
        while edge >= 0:
            state = edge >> 2
            allowed[state] &= ~incoming.users[edge & 3]
            if allowed[state] == 0 and not barred[state]:
                barred[state], stack[waiting] = True, state
                waiting += 1
            edge = incoming.following[edge]
    return allowed
