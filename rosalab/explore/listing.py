"""Write the code for a plane explorer's picture, in the package's plain functions."""

import re
from typing import Any

from .controls import Settings
from .scene import Scene

_GENERATORS = {"moons": "two_moons", "gaussians": "gaussian_mixture"}


def listing(s: Settings, scene: Scene, learner: Any) -> str:
    names = sorted({"Classifier", *re.findall(r"(\w+)\(", repr(learner))})
    if "data" in s and not s["edits"]:
        generator = _GENERATORS.get(s["data"], s["data"])
        arguments = f"{s['n']}, noise={s['noise']}, flip={s['flip']}, seed={s['seed']}"
        imports = f"from rosalab import {', '.join(names)}, datasets, plot"
        data = f"X, y = datasets.{generator}({arguments})"
    else:
        imports = f"import numpy as np\nfrom rosalab import {', '.join(names)}, plot"
        data = f"X = np.array({scene.X.tolist()})\ny = np.array({scene.y.tolist()})"
    model = f"model = Classifier({learner!r}).fit(X, y)"
    return f"{imports}\n\n{data}\n{model}\nplot.decision_boundary(model, X, y)\n"
