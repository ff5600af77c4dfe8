"""Write the code for a plane explorer's picture, in the package's plain functions."""

import re
from typing import Any

import rosalab

from ..controls import Settings
from .scene import Scene

_GENERATORS = {"moons": "two_moons", "gaussians": "gaussian_mixture"}


def listing(s: Settings, scene: Scene, *learners: Any) -> str:
    """Fits and draws each learner, which may be given as the text that makes it."""
    if "data" in s and not s["edits"]:
        generator = _GENERATORS.get(s["data"], s["data"])
        arguments = f"{s['n']}, noise={s['noise']}, flip={s['flip']}, seed={s['seed']}"
        code = f"X, y = datasets.{generator}({arguments})\n"
    else:
        code = f"X = np.array({scene.X.tolist()})\ny = np.array({scene.y.tolist()})\n"
    for learner in learners:
        code += f"model = Classifier({learner}).fit(X, y)\nplot.decision_boundary(model, X, y)\n"
    names = sorted(set(re.findall(r"\w+", code)) & set(rosalab.__all__) - {"two_moons"})
    numpy = "import numpy as np\n" if "np." in code else ""
    return f"{numpy}from rosalab import {', '.join(names)}\n\n{code}"
