"""What a reader must know in order not to misread an experiment."""

from collections.abc import Callable

import numpy as np

from honeygrid.experiments.design import TEST_EPISODES, Design
from honeygrid.experiments.labels import setting_title
from honeygrid.experiments.tally import Tally
from honeygrid.settings import HAS_LATTICE, Settings

MATTERS_WITH: dict[str, tuple[str, Callable[[Settings], bool]]] = {
    "epsilon": ("ε-greedy exploration", lambda s: s.exploration == "epsilon_greedy"),
    "temperature": ("softmax exploration", lambda s: s.exploration == "softmax"),
    "planning_steps": ("Dyna-Q", lambda s: s.algorithm == "dyna_q"),
    "buckets": (
        "buckets, tile coding or radial features",
        lambda s: s.features in HAS_LATTICE,
    ),
    "alpha_halved_after": ("a decaying α", lambda s: s.alpha_schedule in ("steps", "episodes")),
    "epsilon_schedule": ("ε-greedy exploration", lambda s: s.exploration == "epsilon_greedy"),
    "epsilon_halved_after": (
        "a decaying ε",
        lambda s: s.epsilon_schedule != "constant" and s.exploration == "epsilon_greedy",
    ),
}


def remarks(tally: Tally) -> list[str]:
    said = _on_the_design(tally.design)
    said += [
        f"There is no Q* to compare with. {why}" for why in dict.fromkeys(tally.refusals.values())
    ]
    if diverged := np.count_nonzero(tally.finals["diverged_at"]):
        said.append(
            f"{diverged:,} of {sum(tally.finished):,} runs diverged and stopped. They stay in "
            "every curve, with the last numbers that they had."
        )
    if any(
        (moments["value"].count < tally.finished[variant]).any()
        for variant, moments in enumerate(tally.moments)
        if variant not in tally.refusals
    ):
        said.append(
            "At γ = 1 a greedy policy that never ends has no finite value. The mean value is "
            "over the other seeds, and each point says how many those are."
        )
    return said


def _on_the_design(design: Design) -> list[str]:
    said = [
        f"{setting_title(name)} changes nothing here: it matters only with {what}."
        for name, (what, matters) in MATTERS_WITH.items()
        if name in design.varied and not any(matters(setup.settings) for setup in design.setups)
    ]
    if "alpha" not in design.given and len({setup.settings.alpha for setup in design.setups}) > 1:
        said.append(
            "Each kind of features learns at the α that suits it. Set α to use one for all."
        )
    if design.world.continuous:
        said.append(
            "A continuous world has no Q*, so each seed is judged by "
            f"{TEST_EPISODES} greedy test episodes."
        )
    return said
