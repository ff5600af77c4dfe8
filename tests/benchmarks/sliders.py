"""From a key press to the painted picture, in the real JupyterLab and Chromium."""

import tempfile
import time
from pathlib import Path

import numpy as np

from rosalab import KNN, explore
from rosalab.explore.controls import Slider
from tests.benchmarks.table import comparison, header
from tests.browser.jupyterlab import Notebook, chromium, serving

FLOOR = """
import ipywidgets as w
slider, label = w.IntSlider(), w.Label("0")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
w.VBox([slider, label.add_class("floor")])
"""
PEER = """
import ipywidgets as w, matplotlib.pyplot as plt
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.kernel_ridge import KernelRidge
from rosalab import two_moons
X, y = two_moons({n}, flip=0.05, seed=0)

@w.interact(sigma=w.FloatLogSlider(0.25, min=-1.5, max=1.3, step=0.05))
def show(sigma):
    model = KernelRidge(kernel="rbf", gamma=0.5 / sigma**2, alpha=len(X) * 1e-2).fit(X, y)
    shown = DecisionBoundaryDisplay.from_estimator(model, X, grid_resolution=256, eps=0.5)
    shown.ax_.scatter(*X.T, c=y, edgecolor="k")
    plt.show()
"""

SET_SOURCE = "s => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(s)"

# The clock runs inside the page: from the input event until the new picture's pixels are there.
STOPWATCH = """() => {
    window.laps = [];
    let start = null;
    const stop = () => { if (start !== null) laps.push(performance.now() - start); start = null; };
    addEventListener("keydown", () => (start = performance.now()), true);
    addEventListener("pointermove", (event) => event.buttons && (start = performance.now()), true);
    document.addEventListener("load", (event) => event.target.tagName === "IMG" && stop(), true);
    new MutationObserver((changes) => changes.some(({target}) => target.closest(".floor")
        || target.dataset.sharp === "false") && stop()
    ).observe(document.body, {subtree: true, childList: true, attributeFilter: ["data-frame"]});
}"""


def median_lap(page, act, count):
    """A new value comes 0.1 s after each picture, as when stepping through values by key."""
    page.evaluate("laps.length = 0")
    for lap in range(count + 1):
        act(lap)
        page.wait_for_function(f"laps.length > {lap}", polling=50)
        page.wait_for_timeout(100)
    return np.median(page.evaluate("laps")[1:])


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as server,
        chromium() as browser,
    ):
        notebook = Notebook(browser, server, server.write("pass"))
        page = notebook.page
        page.evaluate(STOPWATCH)

        def show(code):
            page.evaluate(
                SET_SOURCE,
                code,
            )
            notebook.run_cell(0)
            page.wait_for_timeout(2000)

        def keys(code, slider=".widget-slider", count=15):
            show(code)
            handle = page.locator(f"{slider} .noUi-handle").first
            now, top = (float(handle.get_attribute(f"aria-value{n}")) for n in ("now", "max"))
            if code.startswith("from rosalab"):  # go the longer way, and stop at the end
                count = int(min(count, max(now, top - now) - 1))
            key = "ArrowLeft" if code.startswith("from rosalab") and now > top / 2 else "ArrowRight"
            handle.focus()
            return median_lap(page, lambda _: page.keyboard.press(key), count)

        def ours(call, name):
            return keys(f"from rosalab import *\nexplore.{call}", f".rosalab-control-{name}")

        def drag(name):
            show(f"from rosalab import *\ne = explore.{name}(n=200)\ne")
            point = notebook.python("e.X[0].tolist()").strip("[]").split(",")
            x, y = notebook.explorer().place(*notebook.fraction_of_picture("e", *point))
            page.mouse.move(x, y)
            page.mouse.down()
            lap_time = median_lap(page, lambda lap: page.mouse.move(x + 6 + 2 * lap, y), 15)
            page.mouse.up()
            assert notebook.python("e.settings['edits'][0][0]") == "'move'"
            return lap_time

        print(f"The floor, a slider that only changes a label: {keys(FLOOR):.0f} ms.\n")
        header("Slider", "rosalab, ms", "Peer, ms", "Times faster", "Goal")
        peer = keys(PEER.format(n=200))
        comparison("k, n = 200", ours("knn(n=200)", "k"), peer, 5)
        comparison("λ, n = 200", ours("kernel_rls(n=200)", "lam"), peer, 5)
        comparison("σ, n = 200", ours("kernel_rls(n=200, sigma=0.25)", "sigma"), peer, 5)
        comparison("σ of Parzen, n = 200", ours("parzen(n=200)", "sigma"), peer, 5)
        for name in ("knn", "parzen", "kernel_rls"):
            comparison(f"Dragging a point in `{name}`, n = 200", drag(name), peer, 3)
        for name, call in other_explorers():
            slider = main_slider(call)
            comparison(f"`{name}`: {slider}", ours(call, slider), peer, 3)
        peer = keys(PEER.format(n=2000), count=7)
        comparison("σ, n = 2,000", ours("kernel_rls(n=2000, sigma=0.25)", "sigma"), peer, 3)
        explorer = notebook.explorer()
        for _ in range(20):
            page.wait_for_timeout(30)
            page.keyboard.press("ArrowLeft")
        frames, start = explorer.frames, time.perf_counter()
        explorer.settle(frames)
        print(
            f"\nAt n = 2,000, after 20 quick key presses: {explorer.frames - frames} more frames, "
            f"and the sharp one after {time.perf_counter() - start:.1f} s."
        )


def other_explorers():
    for name in explore.__all__:
        if name == "custom":
            yield name, "custom(KNN(), {'k': range(1, 31)})"
        elif name.islower() and name not in ("log_steps", "knn", "parzen", "kernel_rls"):
            yield name, f"{name}()"


def main_slider(call):
    controls = eval(f"explore.{call}", {"explore": explore, "KNN": KNN})._controls.values()
    return next(c.name for c in controls if isinstance(c, Slider) and c.visible and not c.folded)
