"""How good the bear's policy and values were along the way, judged by today's γ."""

from collections.abc import Iterator
from typing import NamedTuple

from honeygrid.planning import score
from honeygrid.run.playhead import Playhead


class Score(NamedTuple):
    steps: int
    value: float | None  # of the greedy policy, from the start; None where it is not finite
    error: float  # the mean, against Q*


Scores = dict[tuple[int, int, float], Score]  # by line, moment and γ


def history(now: Playhead, known: Scores) -> Scores:
    """Scores in order, from when learning began until now. An earlier result spares replays."""
    timeline, gamma = now.timeline, now.bear.settings.gamma
    scores: Scores = {}
    past: Playhead | None = None
    for moment in _sampled_moments(now):
        key = (timeline.owner(now.line, moment), moment, gamma)
        if key not in known:
            if past is None or timeline.checkpoint_before(now.line, moment)[0] > past.moment:
                past = Playhead.at(timeline, now.line, moment, now.bear.function)
            past.replay_to(moment)
            scores[key] = _score(past, gamma)
        else:
            scores[key] = known[key]
    return scores | {(timeline.owner(now.line, now.moment), now.moment, gamma): _score(now, gamma)}


def _sampled_moments(now: Playhead) -> Iterator[int]:
    """Evenly on a log scale. Past the first checkpoint only checkpoints, which need no replay."""
    growth = 1.25 if len(now.bear.world.cells) <= 1000 else 3
    offset, previous = 0, -1
    while (moment := now.began + offset) < now.moment:
        checkpoint = now.timeline.checkpoint_before(now.line, moment)[0]
        moment = checkpoint if checkpoint > now.began else moment
        if moment > previous:
            yield moment
        offset, previous = max(int(offset * growth), offset + 4), moment


def _score(playhead: Playhead, gamma: float) -> Score:
    bear = playhead.bear
    value, error = score(bear.world, bear.q().reshape(*bear.shape, 4), gamma)
    return Score(int(bear.now["steps"]), value, error)
