"""The algorithms, one to a file."""

import sys

from .._core import estimator as base
from .._numerics import neighbours

# Programs and pickles from release 0.1.0 find Learner and Neighbours under these names.
sys.modules.update({f"{__name__}.base": base, f"{__name__}.neighbours": neighbours})
