"""Explorers when Python is busy, restarted or gone, and when the browser is slow."""

import base64
import io
import json

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from rosalab import explore
from tests.browser.test_widgets import KNN, assert_is_exact

PRESETS = (
    "from rosalab import explore\n"
    "e = explore.knn(presets={'Many': {'k': 9, 'n': 60}})\n"
    "e.patience = 60  # a busy test machine must not pass for a slow model\ne"
)
# Every view's requests, as Python hears them.
SPY = "(heard := []), e.widget.on_msg(lambda _, request, __: heard.append(request))"

# The first widget's module takes 3 s to load, where anywidget allows 2.
STALL = """const make = URL.createObjectURL; let isFirst = true;
URL.createObjectURL = (blob) => {
    if (isFirst && blob.type === "text/javascript" && blob.size > 20000) {
        isFirst = false;
        for (const start = Date.now(); Date.now() - start < 3000;);
        const pause = "await new Promise((go) => setTimeout(go, 500));";  // lets its alarm ring
        return make(new Blob([pause, blob], {type: blob.type}));
    }
    return make(blob);
};"""


def with_frames_in_hand(notebook):
    explorer = notebook.explorer()
    notebook.python(SPY)
    explorer.press("k", "ArrowRight")
    count = None
    while count != (count := notebook.python("len(heard)")):  # until it has stopped asking
        notebook.page.wait_for_timeout(1500)
    return explorer


def assert_answers_alone(explorer):
    pictures = {explorer.pixels()}
    for _ in range(3):
        explorer.press("k", "ArrowRight")
        pictures.add(explorer.pixels())
    with explorer.changing():
        explorer.button("Many").click()
    assert len(pictures | {explorer.pixels()}) == 5 and explorer.value("k") == "9"


def test_while_a_cell_runs_frames_in_hand_answer_and_the_rest_catches_up(run):
    notebook = run(PRESETS)
    explorer = with_frames_in_hand(notebook)
    with notebook.busy():
        assert_answers_alone(explorer)
        explorer.button("More ▾").click()
        explorer.slider("noise").press("ArrowRight")
        expect(explorer.status).to_contain_text("Waiting for Python", timeout=60_000)
        assert explorer.canvas.get_attribute("data-exact") == "false"
    expect(explorer.status).to_be_empty(timeout=60_000)
    assert_is_exact(notebook, explorer, "k")
    assert notebook.python("e.settings['n'], e.settings['noise']") == "(60, 0.22)"


def test_when_the_kernel_is_ended_frames_in_hand_answer_and_a_line_says_what_to_do(run, server):
    explorer = with_frames_in_hand(run(PRESETS))
    server.end_kernels()
    assert_answers_alone(explorer)
    explorer.button("New sample").click()
    expect(explorer.status).to_contain_text("Run All Cells", timeout=60_000)
    with explorer.changing():
        explorer.button("Reset").click()
    explorer.press("k", "End")


def test_after_a_restart_one_click_brings_the_edits_back(run):
    notebook = run(PRESETS)
    explorer = with_frames_in_hand(notebook)
    explorer.control("tool").locator("select").select_option(label="adds y = +1")
    with explorer.changing():
        notebook.page.mouse.click(*explorer.place("sample", 0.2, 0.2))
    notebook.wait_for("len(e.y) == 21")
    explorer.settle()
    picture = explorer.pixels()
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(explorer.status).to_contain_text("Run All Cells", timeout=60_000)
    assert explorer.pixels() == picture
    notebook.wait_until_idle()
    notebook.run_all()
    explorer = notebook.explorer()
    with explorer.changing():
        explorer.button("Restore my changes").click()
    assert notebook.python("len(e.y), e.settings['k']") == "(21, 2)"


def test_a_saved_lab_shows_its_picture_as_it_was_left_in_another_browser(run, server):
    notebook = run(KNN)
    explorer, name = notebook.explorer(), notebook.name
    expect(notebook.page.locator(".rosalab-still")).to_be_hidden()
    explorer.press("k", "End")
    expect(notebook.page.locator(".rosalab-still")).to_contain_text(
        explorer.root.locator(".rosalab-readout span").nth(1).text_content(), timeout=60_000
    )
    notebook.command("docmanager:save")
    notebook.page.reload()  # with the same kernel, it is live
    assert notebook.explorer().value("k") == "21"
    notebook.page.close()
    server.end_kernels()

    saved = json.loads((server.folder / name).read_text("utf-8"))["cells"][0]["outputs"][-1]
    left = explore.knn(edits=[("add", 0.5, 1.5, 1)], k=21)._repr_mimebundle_()
    pixels = [
        np.asarray(Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("L"), float)
        for data in (saved["data"], left)
    ]
    assert np.abs(pixels[0] - pixels[1]).mean() < 1

    notebook = run(name, runs=False)
    expect(notebook.page.locator(".rosalab-still img")).to_be_visible()
    notebook.page.wait_for_timeout(3000)  # JupyterLab looks for the widget for 2 s
    text = notebook.page.locator(".jp-OutputArea").inner_text()
    assert "Run All Cells" in text and "widget" not in text
    notebook.run_all()
    explorer = notebook.explorer()
    with explorer.changing():
        explorer.button("Restore my changes").click()
    assert explorer.value("k") == "21"


def test_a_stalled_page_on_a_throttled_processor_gets_a_working_explorer(run):
    notebook = run(KNN, script=STALL, runs=False)
    processor = notebook.page.context.new_cdp_session(notebook.page)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    notebook.run_all()
    notebook.explorer()
    notebook.wait_for("e._renewals > 0")
    notebook.page.wait_for_timeout(2000)
    explorer = notebook.explorer()
    with explorer.changing():
        explorer.button("New sample").click()
    expect(explorer.status).to_be_empty()
    expect(notebook.page.locator(".rosalab-explorer")).to_have_count(1)


def test_answers_that_a_bad_link_loses_are_made_good(run):
    notebook = run(KNN)
    explorer = notebook.explorer()
    notebook.python("setattr(e.widget, 'send', lambda reply: None)")
    with explorer.changing():
        explorer.button("New sample").click()
        expect(explorer.status).to_contain_text("Waiting for Python", timeout=60_000)
        notebook.python("delattr(e.widget, 'send')")
    expect(explorer.status).to_be_empty(timeout=60_000)
    assert notebook.python("e.settings['seed']") == "15"
    assert_is_exact(notebook, explorer, "k")


def test_nothing_is_asked_ahead_out_of_view_or_of_a_slow_model(run):
    notebook = run(
        "import time\nfrom rosalab import explore\ncalls = set()\n"
        "def slow(X, y, queries, k):\n"
        "    calls.add(k), time.sleep(0.15)\n"
        "    return queries[:, 0] - k / 10\n"
        "explore.custom(slow, {'k': range(1, 9)})",
        "print(200 * '\\n')",
        f"e = explore.knn()\ndisplay(e)\n{SPY}",
        runs=False,
    )
    notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    notebook.wait_for("'heard' in globals()")
    notebook.explorer(0).press("k", "ArrowRight")
    notebook.python("heard.clear(), e.set(k=3, seed=5)")
    notebook.page.wait_for_timeout(2000)
    assert notebook.python("calls") == "{1, 2}"
    assert notebook.python("[r for r in heard if r['type'] == 'ahead']") == "[]"
    notebook.explorer(1)
    notebook.wait_for("any(r['type'] == 'ahead' for r in heard)")
