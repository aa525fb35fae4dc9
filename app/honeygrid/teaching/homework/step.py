"""One update, done right, and done in each of the ways that students get it wrong."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from honeygrid.teaching.homework.arithmetic import td_target, updated
from honeygrid.teaching.homework.marking import Ledger, Slip
from honeygrid.teaching.homework.transitions import Transition

Pair = tuple[str, str]
Values = Ledger[Pair]
FORGOT_GAMMA = "You forgot γ: the next value must be discounted."
PAST_THE_END = "You bootstrapped from a terminal state: once the episode ends, the future is 0."


class Step(NamedTuple):
    move: Transition
    alpha: float
    gamma: float
    next_actions: Sequence[str]
    sarsa: bool = False

    @property
    def pair(self) -> Pair:
        return self.move.state, self.move.action

    def next_values(self, q: Values) -> dict[str, float]:
        return {action: q[self.move.next_state, action] for action in self.next_actions}

    def future(self, q: Values) -> float:
        if self.move.done:
            return 0.0
        if self.sarsa and self.move.next_action:
            return q[self.move.next_state, self.move.next_action]
        return max(self.next_values(q).values())

    def target(self, q: Values) -> float:
        return td_target(self.move.reward, self.gamma, self.future(q))

    def new(self, q: Values) -> float:
        return updated(q[self.pair], self.target(q), self.alpha)

    def slips(self, q: Values) -> Iterator[Slip]:
        """The commonest mistakes come first."""
        alpha, gamma, reward = self.alpha, self.gamma, self.move.reward
        old, future, target = q[self.pair], self.future(q), self.target(q)

        def aiming_at(wrong_target: float) -> float:
            return updated(old, wrong_target, alpha)

        yield Slip("forgot_gamma", FORGOT_GAMMA, aiming_at(td_target(reward, 1, future)))
        yield Slip(
            "swapped_alpha",
            "You swapped α and 1 − α: the target gets α, and the old value keeps 1 − α.",
            updated(old, target, 1 - alpha),
        )
        for mistake, sentence, wrong_future in self._wrong_futures(q):
            yield Slip(mistake, sentence, aiming_at(td_target(reward, gamma, wrong_future)))
        for stale in q.stale(self.pair):
            yield Slip("stale_value", _STALE, updated(stale, target, alpha))
        yield Slip("only_target", "That is the target: move only a share α towards it.", target)
        yield Slip(
            "kept_old",
            "You added α × target to the whole old value, which should shrink by α × old.",
            old + alpha * target,
        )
        yield Slip("dropped_old", "You left out the old value's share.", updated(0, target, alpha))
        yield Slip(
            "discounted_reward",
            "You discounted the reward too: γ multiplies only the next value.",
            aiming_at(gamma * (reward + future)),
        )
        yield Slip("dropped_reward", "You left out the reward.", aiming_at(target - reward))
        yield Slip("reward_sign", "You flipped the reward's sign.", aiming_at(target - 2 * reward))

    def _wrong_futures(self, q: Values) -> Iterator[Slip]:
        move, values = self.move, self.next_values(q)
        best = max(values.values())
        if move.done:
            for value in (best, move.reward):
                yield Slip("terminal_bootstrap", PAST_THE_END, value)
            return
        if self.sarsa:
            yield Slip("max_in_sarsa", "You took the max, but SARSA uses the next action.", best)
        elif move.next_action in values:
            yield Slip("next_action", _NOT_THE_MAX, values[move.next_action])
        for value in self._stale_futures(q, values):
            yield Slip("stale_value", _STALE, value)
        tried = [values[a] for a in values if (move.next_state, a) in q.history]
        if tried and not self.sarsa:
            yield Slip("only_tried", "You left untried actions out of the max.", max(tried))
        yield Slip("dropped_future", "You left out the next value, but the episode goes on.", 0)
        if move.action in values:
            yield Slip("same_action", _SAME_ACTION, values[move.action])

    def _stale_futures(self, q: Values, values: dict[str, float]) -> Iterator[float]:
        state = self.move.next_state
        if self.sarsa:
            yield from q.stale((state, self.move.next_action or ""))
            return
        # Only an earlier value of the best action, or a higher one of another, changes the max.
        ranked = sorted(values, key=values.__getitem__, reverse=True)
        for action in values:
            others = [values[other] for other in ranked[:2] if other != action]
            yield from (max([stale, *others]) for stale in q.stale((state, action)))
        yield max(q.initial((state, action)) for action in values)


_STALE = "You used a stale value: an earlier update had already changed it."
_NOT_THE_MAX = "You took the next action instead of the max, which is SARSA's rule."
_SAME_ACTION = "You looked up this move's own action in the next state."
