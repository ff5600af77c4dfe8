"""What must hold for each explorer, whatever it teaches."""

import base64
import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from rosalab import Parzen, explore
from rosalab.explore.controls import Button, Choice, Slider, Toggle
from rosalab.explore.plane import PlaneExplorer

NAMES = [name for name in explore.__all__ if getattr(getattr(explore, name), "name", "") == name]
every_explorer = pytest.mark.parametrize("name", NAMES)
plane_explorers = pytest.mark.parametrize(
    "name", [name for name in NAMES if issubclass(getattr(explore, name), PlaneExplorer)]
)
POINTS = np.random.default_rng(0).normal(size=(24, 2))
AWKWARD = {
    "millions, tenths and three text labels": (POINTS * [1e6, 0.1], np.resize([*"a$_"], 24)),
    "a constant feature and duplicates": (POINTS.round() * [1, 0], np.resize([99, 100], 24)),
    "far from the origin": (POINTS + 1e8, np.resize([True, False], 24)),
}


def shown(name, **settings):
    arguments = [Parzen(), {"sigma": [0.1, 0.3, 1], "window": ["gaussian", "box"]}]
    explorer = getattr(explore, name)(*(arguments if name == "custom" else []), **settings)
    assert "rosalab-explorer" in explorer.widget._dom_classes
    return explorer


def picture(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer._view.canvas.image)))


def rest(explorer):
    explorer._view._receive({"type": "rest", "width": 1100, "density": 1})


def ends(control):
    if isinstance(control, Slider):
        return [control.values[0], control.values[-1]]
    if isinstance(control, Choice):
        return list(control.options)
    return [False, True] if isinstance(control, Toggle) else []


@every_explorer
def test_it_keeps_the_contract(name):
    explorer = shown(name)
    bundle = explorer._repr_mimebundle_()
    assert Image.open(io.BytesIO(base64.b64decode(bundle["image/png"]))).size == (1100, 460)
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert isinstance(explorer.figure, Figure)
    for control, widget in explorer._view.controls.items():
        assert f"rosalab-control-{control}" in widget.input._dom_classes
    with pytest.raises(ValueError, match="no_such_setting"):
        explorer.set(no_such_setting=1)


@every_explorer
def test_every_control_goes_to_both_ends(name):
    explorer = shown(name)
    for key, start in explorer.settings.items():
        for value in ends(explorer._controls[key]):
            explorer._view.controls[key].input.value = value
            assert explorer.settings[key] == value
            assert explorer.error is None
        explorer.reset()
        assert explorer.settings[key] == start
    for key, control in explorer._controls.items():
        if isinstance(control, Button):
            explorer.press(key)
            assert explorer.error is None


@every_explorer
def test_a_main_slider_changes_the_picture_but_not_the_axes(name):
    explorer = shown(name)
    sliders = [c for c in explorer._controls.values() if isinstance(c, Slider) and not c.folded]
    main = next(slider for slider in sliders if slider.visible)
    backdrop, pictures = explorer._stage._backdrop_id, []
    for value in ends(main):
        explorer.set(**{main.name: value})
        pictures.append(picture(explorer))
    assert not np.array_equal(*pictures)
    assert explorer._stage._backdrop_id is backdrop


@every_explorer
def test_after_random_use_the_picture_equals_a_fresh_one(name):
    explorer, rng = shown(name), np.random.default_rng(0)
    for step in range(1, 25):
        key = rng.choice(list(explorer._view.controls))
        control, widget = explorer._controls[key], explorer._view.controls[key].input
        here, there = rng.uniform(0.1, 0.8, (2, 2)).tolist()
        if step % 4 == 0:
            explorer._view._receive({"type": "click", "at": here})
        elif step % 6 == 0:
            explorer._view.canvas.drag = {"id": step, "from": here, "to": there}
            explorer._view._receive({"type": "drop", "id": step, "from": here, "to": there})
        elif isinstance(control, Button):
            explorer.press(key)
        elif isinstance(control, Toggle):
            widget.value = not widget.value
        else:  # large n is slow, and its end is driven in another test
            widget.index = int(rng.integers(len(widget.options) // (2 if key == "n" else 1)))
        assert explorer.error is None
        if step % 12 == 0:
            rest(explorer)
            assert np.array_equal(picture(explorer), picture(shown(name, **explorer.settings)))


@plane_explorers
@pytest.mark.parametrize("kind", AWKWARD)
def test_it_takes_awkward_data(name, kind):
    X, y = AWKWARD[kind]
    explorer = shown(name, X=X, y=y)
    for key, control in explorer._controls.items():
        if isinstance(control, Slider) and not control.folded:
            for value in ends(control):
                explorer.set(**{key: value})
        elif isinstance(control, Button):
            explorer.press(key)
    assert explorer.error is None
    assert np.array_equal(explorer.X, X) and np.array_equal(explorer.y, y)


@plane_explorers
def test_it_survives_one_class_and_then_one_point(name):
    explorer = shown(name, n=3, flip=0)
    explorer.set(edits=[("flip", int(row)) for row in np.flatnonzero(explorer.y > 0)])
    assert set(explorer.y) == {-1}
    for _ in range(2):
        explorer.set(edits=[*explorer.settings["edits"], ("delete", 0)])
        for key, control in explorer._controls.items():
            if isinstance(control, Button) and key not in ("new_sample", "undo"):
                explorer.press(key)
    assert len(explorer.y) == 1
    assert np.array_equal(picture(explorer), picture(shown(name, **explorer.settings)))


@every_explorer
def test_its_code_makes_the_same_result(name):
    import matplotlib.pyplot as plt

    explorer, made = shown(name), {"Parzen": Parzen}
    if "seed" in explorer.settings:
        explorer.set(seed=3)
    exec(explorer.code(), made)
    plt.close("all")
    if "e" in made:
        assert made["e"].widget is not explorer.widget
        assert np.array_equal(picture(made["e"]), picture(explorer))
    else:
        assert np.array_equal(made["X"], explorer.X)
        grid = explorer.result.scene.grid.points[::97]
        assert np.array_equal(made["model"].predict(grid), explorer.result.fit.model.predict(grid))
