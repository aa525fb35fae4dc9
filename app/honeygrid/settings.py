"""A run's settings, each declared once. Controls, flags and the API document come from here."""

import secrets
from numbers import Integral
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from honeygrid.errors import Input, InputError

Algorithm = Literal["q_learning", "sarsa", "expected_sarsa", "double_q", "dyna_q"]
FeatureSet = Literal[
    "tabular", "one_hot", "landmarks", "coordinates", "buckets", "tile_coding", "radial", "custom"
]
MAX_SEED = 2**53 - 1  # the largest whole number that JavaScript holds exactly
Seed = Annotated[int, Field(ge=0, le=MAX_SEED, strict=True)]
MAX_EPISODE_LIMIT = 10**9

CHOICE_LABELS = {
    "q_learning": "Q-learning",
    "sarsa": "SARSA",
    "expected_sarsa": "Expected SARSA",
    "double_q": "Double Q-learning",
    "dyna_q": "Dyna-Q",
    "tabular": "A table",
    "one_hot": "One-hot features",
    "landmarks": "Landmark features",
    "coordinates": "Coordinates",
    "buckets": "Buckets",
    "tile_coding": "Tile coding",
    "radial": "Radial features",
    "custom": "Your own features",
    "epsilon_greedy": "ε-greedy",
    "softmax": "Softmax",
    "constant": "Constant",
    "steps": "Decays with steps",
    "episodes": "Decays with episodes",
    "visits": "1 / visits of the move",
}

# Larger steps overshoot where several features are active at once, or one is shared widely.
DEFAULT_ALPHA: dict[FeatureSet, float] = {
    "tabular": 0.5,
    "one_hot": 0.5,
    "landmarks": 0.1,
    "coordinates": 0.02,
    "buckets": 0.2,
    "tile_coding": 0.04,
    "radial": 0.5,
    "custom": 0.05,
}

HAS_LATTICE = ("buckets", "tile_coding", "radial")  # whose size is the setting `buckets`
NEEDS_A_TABLE = {
    "double_q": "Double Q-learning keeps two tables here, so it does not go with features.",
    "dyna_q": "Dyna-Q replays remembered moves into a table, so it does not go with features.",
}
NEEDS_TILES = dict.fromkeys(
    ("tabular", "one_hot", "landmarks", "custom"),
    "A continuous world has endless positions and no list of tiles: "
    "use buckets, tile coding, radial features or coordinates.",
)


def _setting(default: Any, label: str, help_text: str, **limits: Any) -> Any:
    return Field(default, title=label, description=help_text, **limits)


class Settings(Input):
    """How the bear learns. The defaults of γ, α and the features follow the world and features."""

    model_config = ConfigDict(strict=True)

    alpha: float = _setting(0.5, "Learning rate α", "How far each update moves", ge=0, le=1)
    epsilon: float = _setting(0.5, "Exploration ε", "How often a move is random", ge=0, le=1)
    gamma: float = _setting(0.9, "Discount γ", "What a reward one move later is worth", ge=0, le=1)
    algorithm: Algorithm = _setting("q_learning", "Algorithm", "What each update aims at")
    planning_steps: int = _setting(
        10, "Planning steps", "Remembered moves that Dyna-Q replays after each step", ge=0, le=200
    )
    features: FeatureSet = _setting(
        "tabular", "Features", "How values are stored. Changing this starts learning afresh"
    )
    buckets: int = _setting(5, "Buckets", "Per side. Starts afresh", ge=1, le=50)
    exploration: Literal["epsilon_greedy", "softmax"] = _setting(
        "epsilon_greedy", "How to explore", "Random moves, or moves weighted by their value"
    )
    temperature: float = _setting(
        1.0, "Temperature τ", "Softmax is greedy when cold and random when hot", ge=0.001, le=1000
    )
    initial_q: float = _setting(
        0.0, "Initial value", "A high one makes the bear try everything", ge=-1e9, le=1e9
    )
    alpha_schedule: Literal["constant", "steps", "episodes", "visits"] = _setting(
        "constant", "α schedule", "Decay is α × h / (h + count); 1 / visits averages every target"
    )
    alpha_halved_after: int = _setting(
        1000, "α is halved after", "The h of the decay, in steps or episodes", ge=1, le=10**12
    )
    epsilon_schedule: Literal["constant", "steps", "episodes"] = _setting(
        "constant", "ε schedule", "Decay is ε × h / (h + count)"
    )
    epsilon_halved_after: int = _setting(
        1000, "ε is halved after", "The h of the decay, in steps or episodes", ge=1, le=10**12
    )
    episode_limit: int | None = _setting(
        None,
        "Episode limit",
        "Steps before a fresh start. Empty suits the world",
        ge=1,
        le=MAX_EPISODE_LIMIT,
    )

    @model_validator(mode="after")
    def _algorithm_suits_features(self) -> Self:
        if self.algorithm in NEEDS_A_TABLE and self.features != "tabular":
            raise ValueError(NEEDS_A_TABLE[self.algorithm])
        return self


def checked_seed(seed: object) -> int:
    """The seed as a plain int. For None, a new one that is short enough to write down."""
    if seed is None:
        return secrets.randbelow(1_000_000)
    if isinstance(seed, bool) or not isinstance(seed, Integral) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(f"seed should be a whole number from 0 to {MAX_SEED}, not {seed!r}.")
    return int(seed)
