"""Record what a release promised, and what its users may have stored.

Run it with that release installed, and name its checkout and the archive to write:

    python tests/compatibility/record.py CHECKOUT tests/compatibility/0.1.0.zip

An archive is never made again. A later release adds its own, and the tests open them all.
"""

import contextlib
import importlib
import inspect
import io
import json
import pickle
import re
import sys
import tempfile
import zipfile
from pathlib import Path

import matplotlib
import numpy as np

import rosalab as r
from rosalab import analysis, datasets, explore
from rosalab.cli import main
from rosalab.exercises.definition import EXERCISES

MODULES = ["", ".datasets", ".datasets.challenge", ".analysis", ".plot", ".explore", ".exercises"]
COMMANDS = ["", "lab", "export", "binder-link", "challenge make", "challenge score"]
MANUAL = [
    "README.md",
    *(f"docs/{p}.md" for p in ["reference", "analysis", "explorers", "development"]),
]
EXPLORER_MEMBERS = [
    "X",
    "y",
    "save",
    "settings",
    "set",
    "press",
    "preset",
    "reset",
    "result",
    "figure",
    "widget",
    "code",
    "controls",
    "compute",
    "draw",
    "readout",
    "clicked",
    "dragged",
    "remember",
]
PANEL_MEMBERS = [
    "axes",
    "line",
    "lines",
    "points",
    "vline",
    "hline",
    "band",
    "bars",
    "polygons",
    "image",
    "text",
]
EDITS = (("add", 0.5, 0.25, 1), ("move", 0, -0.5, 0.5), ("flip", 1), ("delete", 2))

X, y = r.two_moons(24, noise=0.2, seed=0)
QUERIES = r.two_moons(6, noise=0.3, seed=1)[0]
WORDS = np.resize(["ash", "elm", "oak"], len(X))


def parameters(function):
    """[name, kind, default] for each, or None for what cannot be called."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in found
        if p.name != "self"
    ]


def members(kind, only=None):
    names = [n for n in dir(kind) if not n.startswith("_") and (only is None or n in only)]
    return {name: parameters(getattr(kind, name)) for name in names}


def interface():
    found = {}
    for suffix in MODULES:
        module = importlib.import_module(f"rosalab{suffix}")
        for name in module.__all__:
            thing = getattr(module, name)
            found[f"{module.__name__}:{name}"] = parameters(thing)
            if isinstance(thing, type) and not issubclass(thing, Warning):
                only = EXPLORER_MEMBERS if issubclass(thing, explore.Explorer) else None
                for member, given in members(thing, only).items():
                    found[f"{module.__name__}:{name}.{member}"] = given
    for module in (analysis.bounds, analysis.curse):
        for name, thing in inspect.getmembers(module, inspect.isfunction):
            if thing.__module__ == module.__name__ and not name.startswith("_"):
                found[f"{module.__name__}:{name}"] = parameters(thing)
    from rosalab.learners.base import Learner
    from rosalab.learners.neighbours import Neighbours

    for kind in (Learner, Neighbours):
        home = f"rosalab.learners.{'base' if kind is Learner else 'neighbours'}:{kind.__name__}"
        found[home] = parameters(kind)
        found |= {f"{home}.{member}": given for member, given in members(kind).items()}
    return found


def panel_interface():
    from rosalab.plot.panel import Panel

    return members(Panel, PANEL_MEMBERS)


def flags():
    found = {}
    for command in COMMANDS:
        with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
            main([*command.split(), "--help"])
        found[command] = re.findall(r"^  (?:-h, )?(--[a-z-]+)", text.getvalue(), re.M)
    return found


def stored_objects():
    """By name: an object, and what each of some expressions of it gives."""
    kernel, problem = r.Gaussian(0.7), datasets.Sine(noise=0.2)
    learners = [
        r.KNN(3),
        r.KNN(2, "hamming"),
        r.Parzen(0.5),
        r.Parzen(0.8, "box", "manhattan"),
        r.Parzen(0.8, local_linear=True),
        r.RLS(0.1),
        r.RLS(0, intercept=False),
        r.OMP(1),
        r.Lasso(0.1),
        r.KernelRLS(kernel, 0.01),
        r.KernelRLS(r.Polynomial(3), 0.01),
        r.KernelRLS(r.Linear(), 0.01),
        r.KernelRLS(np.dot, 0.01),
        r.SpectralCutoff(kernel, 0.01),
        *(r.EarlyStopping(kernel, 4, way) for way in ("gradient", "accelerated", "conjugate")),
        r.Nystrom(kernel, 0.01, n_centres=8),
        r.KernelLogistic(kernel, 0.01),
        r.SVM(kernel, 0.01),
        r.DivideAndConquer(r.KernelRLS(kernel), 2),
        r.DivideAndConquer(r.RLS(), 2, lams_per_piece=[0.01, 1]),
        r.Standardized(r.KernelRLS(kernel)),
        r.Mapped(r.ellipse_map, r.RLS()),
        r.Mapped(r.PolynomialMap(3), r.RLS()),
        r.Mapped([np.sin, np.linalg.norm], r.RLS()),
        r.Mapped(r.PCA(1), r.KNN(3)),
    ]
    classifiers = [
        r.Classifier(r.KNN(3)),
        r.Classifier(r.SVM(kernel)),
        r.Classifier(r.Standardized(r.RLS())),
        r.Standardized(r.Classifier(r.KernelRLS(kernel))),
    ]
    asks = ["predict", "influence", "decision_function", "probability", "predict_std"]
    cases = []
    for model, targets in [(m, y) for m in learners] + [(m, WORDS) for m in classifiers]:
        model.fit(X, targets)
        questions = [f"it.{ask}(QUERIES)" for ask in asks if hasattr(model, ask)]
        questions += [f"it.{m}()" for m in ("rkhs_norm", "degrees_of_freedom") if hasattr(model, m)]
        learnt = [
            "w_",
            "b_",
            "c_",
            "X_",
            "atoms_",
            "support_",
            "system_",
            "classes_",
            "pieces_",
            "n_features_in_",
        ]
        questions += [f"it.{name}" for name in learnt if hasattr(model, name)]
        questions.append(f"it.fit(X, {'y' if targets is y else 'WORDS'}).predict(QUERIES)")
        cases.append((repr(model), model, questions))

    def add(name, thing, questions):
        cases.append((name, thing, [f"it{question}" for question in questions.split()]))

    add("unfitted", r.Classifier(r.KernelRLS()), ".fit(X,WORDS).decision_function(QUERIES)")
    add("PCA", r.PCA(1).fit(X), ".transform(QUERIES) .inverse_transform([1]) .explained_variance_")
    add("PolynomialMap", r.PolynomialMap(2), "(QUERIES)")
    for each in (kernel, r.Polynomial(3), r.Linear()):
        add(repr(each), each, "(QUERIES,X)")
    found = ".errors .spread .fold_errors .train_errors .best_error .best_model.predict(QUERIES)"
    grid = {"lam": [0.001, 0.1], "kernel__sigma": [0.5, 1]}
    search = r.cross_validate(r.KernelRLS(), X, y, grid, folds=3)
    add("search", search, f"{found} .best_params['lam'] .grid['lam'] .splits[0][1]")
    search = r.cross_validate(classifiers[0], X, WORDS, {"learner__k": [1, 3]}, "loo", "zero_one")
    add("leave-one-out", search, f"{found} .loss .best_params['learner__k']")
    fields = ".X .y .feature_names .target_name .description .notes"
    add("option prices", datasets.option_prices(8, seed=0), fields)
    with tempfile.TemporaryDirectory() as folder:
        read = datasets.read(datasets.write(Path(folder, "a.csv"), X, WORDS))
    add("data set", read, f"{fields} .class_names['elm']")
    for name in [
        "Moons",
        "Circles",
        "Spirals",
        "GaussianMixture",
        "XOR",
        "Sine",
        "Chirp",
        "Step",
        "Line",
    ]:
        add(name, getattr(datasets, name)(), ".sample(5,seed=0)[0] .sample(5,seed=0)[1]")
    given, parts = (r.KNN(), "k", [1, 3], problem), ".bias2 .variance .noise_variance .error"
    inputs = problem.grid(8)
    add("exact", analysis.exact_bias_variance(*given, inputs, inputs), parts)
    add("simulated", analysis.simulated_bias_variance(*given, 8, inputs, repeats=3), parts)
    tradeoff = analysis.measure_tradeoff(*given, n=8, repeats=2, population=10)
    add("trade-off", tradeoff, ".sample_error .approximation_error .error .distance_to_limit")

    known = {"X": X, "y": y, "QUERIES": QUERIES, "WORDS": WORDS}
    objects = {}
    for name, thing, questions in cases:
        stored = pickle.dumps(thing)
        answers = {q: np.asarray(eval(q, known | {"it": thing})) for q in questions}
        objects[re.sub(" at 0x[0-9a-f]+", "", name)] = stored, answers
    return {"known": known, "objects": objects}


def explorers():
    found = {}
    for name in explore.__all__:
        maker = getattr(explore, name)
        if getattr(maker, "name", "") != name:
            continue
        arguments = "Parzen(), {'sigma': [0.1, 0.3, 1]}" if name == "custom" else ""
        e = eval(f"maker({arguments})", {"maker": maker, "Parzen": r.Parzen})
        values, buttons = {}, []
        for control in e._controls.values():
            if isinstance(control, explore.Slider):
                values[control.name] = [control.values[0], control.most or control.values[-1]]
            elif isinstance(control, explore.Choice):
                values[control.name] = list(control.options)
            elif isinstance(control, explore.Button):
                buttons.append(control.name)
        states = [explorer_state(e, arguments)]
        if "edits" in e.settings:
            e.set(n=30, seed=3)
            e.set(edits=EDITS)
            states.append(explorer_state(e, arguments))
            arguments += f"{arguments and ', '}X=X, y=WORDS"
            e = eval(f"maker({arguments})", globals() | {"maker": maker, "Parzen": r.Parzen})
            e.set(edits=EDITS)
            states.append(explorer_state(e, arguments))
        found[name] = {"values": values, "buttons": buttons, "states": states}
    return found


def explorer_state(e, arguments):
    state = {"arguments": arguments, "settings": e.settings, "code": e.code()}
    return state | ({"X": e.X, "y": e.y} if "edits" in e.settings else {})


def csv_files():
    with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
        datasets.write("numbers.csv", X, y, ["length, in cm", "width"])
        datasets.write("words.csv", X[:5], ["=1+1", "007", "NA", "é", 'a "b"'])
        datasets.challenge.make(".", seed=0)
        digits = np.loadtxt("key.csv", delimiter=",", skiprows=1, dtype=int)[:, 1]
        datasets.challenge.save("team.csv", np.r_[digits[:1200], (digits[1200:] + 1) % 10])
        files = {path.name: path.read_bytes() for path in Path().rglob("*.csv")}
    for name in ("train.csv", "test.csv"):  # the test repeats these rows to the full length
        files[name] = b"".join(files[name].splitlines(keepends=True)[:11])
    return files


def programs(checkout):
    """The code of the solutions, the lecture and the manual, as lists of cells."""
    found = {}
    for path in [*sorted(checkout.glob("labs/solutions/*.ipynb")), checkout / "labs/lecture.ipynb"]:
        cells = json.loads(path.read_text("utf-8"))["cells"]
        found[path.stem] = ["".join(c["source"]) for c in cells if c["cell_type"] == "code"]
    for page in MANUAL:
        text = (checkout / page).read_text("utf-8")
        found[page] = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    return found


if __name__ == "__main__":
    matplotlib.use("Agg")
    checkout, target = map(Path, sys.argv[1:])
    assert Path(r.__file__).is_relative_to(checkout.resolve()), "install that checkout first"
    texts = {
        "interface": interface(),
        "panel": panel_interface(),
        "flags": flags(),
        "exercises": {name: ", ".join(made().cases[0]) for name, made in EXERCISES.items()},
        "programs": programs(checkout),
    }
    files = {f"{name}.json": json.dumps(value, indent=1) for name, value in texts.items()}
    files["objects.pickle"] = pickle.dumps(stored_objects())
    files["explorers.pickle"] = pickle.dumps(explorers())
    with zipfile.ZipFile(target, "x", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | csv_files()).items():
            archive.writestr(name, content)
