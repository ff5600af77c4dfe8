"""Data: generated problems whose truth is known, bundled real sets, and your own files."""

from .dataset import Dataset
from .generators import circles, gaussian_mixture, spirals, two_moons, xor
from .problems import XOR, Circles, GaussianMixture, Moons, Spirals, flip_labels

__all__ = [
    "XOR",
    "Circles",
    "Dataset",
    "GaussianMixture",
    "Moons",
    "Spirals",
    "circles",
    "flip_labels",
    "gaussian_mixture",
    "spirals",
    "two_moons",
    "xor",
]
