"""Samples of the problems, in one call: X has shape (n, 2), and two classes are −1 and +1.

`noise` is the standard deviation of the scatter, and `flip` the fraction of wrong labels.
"""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from .._core.checks import Array, Seed
from .problems import XOR, Circles, GaussianMixture, Moons, Spirals

Sample = tuple[Array, Array]


def two_moons(n: int = 200, noise: float = 0.2, flip: float = 0.0, seed: Seed = None) -> Sample:
    """Two interlocking half circles. `Moons(noise, flip)` knows their truth."""
    return Moons(noise, flip).sample(n, seed)


def circles(n: int = 200, noise: float = 0.2, flip: float = 0.0, seed: Seed = None) -> Sample:
    """One ring inside another. `Circles(noise, flip)` knows their truth."""
    return Circles(noise, flip).sample(n, seed)


def spirals(n: int = 200, noise: float = 0.2, flip: float = 0.0, seed: Seed = None) -> Sample:
    """Two winding arms. `Spirals(noise, flip)` knows their truth."""
    return Spirals(noise, flip).sample(n, seed)


def xor(n: int = 200, noise: float = 0.2, flip: float = 0.0, seed: Seed = None) -> Sample:
    """Four clouds, labelled like a chequerboard. `XOR(noise, flip)` knows their truth."""
    return XOR(noise, flip).sample(n, seed)


def gaussian_mixture(
    n: int = 200,
    noise: float = 0.2,
    flip: float = 0.0,
    seed: Seed = None,
    negative: ArrayLike = GaussianMixture.negative,
    positive: ArrayLike = GaussianMixture.positive,
    centres: Sequence[ArrayLike] | None = None,
    widths: ArrayLike | None = None,
) -> Sample:
    """Clouds on the given centres of each class. `GaussianMixture` knows their truth.

    Three classes, each with its own width: centres=[(0, 0), (2, 0), (1, 2)], widths=[0.2, 0.4, 1].
    """
    return GaussianMixture(noise, flip, negative, positive, centres, widths).sample(n, seed)
