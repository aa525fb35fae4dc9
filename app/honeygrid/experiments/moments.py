"""Running means with 95% confidence intervals."""

import numpy as np

from honeygrid.arrays import Floats, Ints

Z = 1.959963984540054
FEW_DEGREES = np.array([np.nan, 12.706205, 4.302653, 3.182446, 2.776445])


class Moments:
    """At each of some points, over samples that come in groups (Chan, Golub and LeVeque)."""

    def __init__(self, points: int) -> None:
        self.count = np.zeros(points, np.int64)  # of the samples that are not NaN
        self._mean = np.zeros(points)
        self._squares = np.zeros(points)  # of the distances from the mean

    def add(self, samples: Floats) -> None:
        known = ~np.isnan(samples)
        count = known.sum(axis=0)
        mean = np.where(known, samples, 0).sum(axis=0) / np.maximum(count, 1)
        squares = (np.where(known, samples - mean, 0) ** 2).sum(axis=0)
        shift, weight = mean - self._mean, count / np.maximum(self.count + count, 1)
        # New arrays, so that a shallow copy stays as it was.
        self._squares = self._squares + squares + shift**2 * self.count * weight
        self._mean, self.count = self._mean + shift * weight, self.count + count

    @property
    def mean(self) -> Floats:
        return np.where(self.count > 0, self._mean, np.nan)

    @property
    def margin(self) -> Floats:
        """Half the width of Student's interval for the mean, or NaN for fewer than two samples."""
        degrees = np.maximum(self.count - 1, 0)
        return student_t(degrees) * np.sqrt(self._squares / np.maximum(degrees * self.count, 1))


def student_t(degrees: Ints) -> Floats:
    """The 97.5th percentile, to four digits, by the Cornish-Fisher expansion."""
    n = np.maximum(degrees, 1).astype(float)
    series = (
        Z
        + (Z**3 + Z) / (4 * n)
        + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * n**2)
        + (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / (384 * n**3)
        + (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / (92160 * n**4)
    )
    return np.where(degrees < len(FEW_DEGREES), FEW_DEGREES.take(degrees, mode="clip"), series)
