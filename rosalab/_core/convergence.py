"""An iterative solver that has not converged says so."""

import warnings


class ConvergenceWarning(UserWarning):
    """The solver stopped short of the minimum, so the fit is only approximate."""


def warn_unconverged(solver: str, lam: float) -> None:
    warnings.warn(
        f"{solver} did not converge at lam = {lam:g}, so its fit is only approximate. "
        "Raise lam, or standardise X.",
        ConvergenceWarning,
        stacklevel=2,
    )
