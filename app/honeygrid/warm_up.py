"""Run each compiled loop once, so that Numba's cache holds it before anyone has to wait."""

import honeygrid as hg


def warm_up() -> None:
    run = hg.Run("bear")
    run.train(steps=100)
    hg.judge(run.world, run.q)
    hg.Run("bear", algorithm="sarsa").step()
    for features in ("landmarks", "radial"):
        run = hg.Run("bear", features=features)
        run.step()
        hg.judge(run.world, run.q, gamma=1)
    hg.experiment(seeds=1, steps=1, workers=1)
    hg.experiment(seeds=1, steps=1, workers=1, algorithm="sarsa", features=["tabular", "radial"])
    hg.experiment("meadow", seeds=1, steps=1, workers=1)


if __name__ == "__main__":
    warm_up()
