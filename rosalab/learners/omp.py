"""Orthogonal matching pursuit: a linear fit that takes in one variable, or atom, at a time.

    1. pick the column xⱼ most correlated with the residual r:  the largest |xⱼ·r| / ‖xⱼ‖
    2. fit least squares on all the columns picked so far, and update r = y − Xw

The number of atoms does the work of λ: the fewer, the simpler f is.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Array, as_points, whole_number
from .._numerics.centring import centre, unit_columns
from .linear import LinearLearner


@dataclass(eq=False)
class OMP(LinearLearner):
    """`atoms_` holds the columns picked, in order: fewer than `n_atoms` if no other helps."""

    n_atoms: int = 1
    intercept: bool = True
    many_outputs = False

    def _fit(self, X: Array, y: Array) -> None:
        self.atoms_, W = self.path(X, y)
        self._set_weights(W[-1].copy(), X, y)

    def path(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """The columns in the order picked, and W, whose rows are w with 1, 2, …, n_atoms atoms."""
        points = as_points(X)
        n, d = points.shape
        if whole_number("n_atoms", self.n_atoms) > d:
            raise ValueError(
                f"n_atoms = {self.n_atoms} is more than the {d} features. Use n_atoms ≤ {d}."
            )
        Z, lengths = unit_columns(points, self.intercept)
        r = y0 = centre(self._targets(y, n), self.intercept)[0]
        atoms: list[int] = []
        W = np.zeros((int(self.n_atoms), d))
        for t in range(len(W)):
            correlations = np.abs(r @ Z)
            correlations[atoms] = 0
            if correlations.max() <= 1e-13 * np.linalg.norm(y0):
                break
            # Of columns that tie to rounding, the first wins, whatever their units.
            atoms.append(int(np.argmax(correlations >= (1 - 1e-12) * correlations.max())))
            v = np.linalg.lstsq(Z[:, atoms], y0)[0]
            r = y0 - Z[:, atoms] @ v
            W[t:, atoms] = v / lengths[atoms]
        return np.array(atoms, dtype=int), W
