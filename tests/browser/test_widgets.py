"""What goes wrong with notebook widgets, and must not here."""

from playwright.sync_api import expect

KERNEL_RLS = "from rosalab import explore\ne = explore.kernel_rls(n=200)\ne"
KNN = "from rosalab import explore\ne = explore.knn(edits=[('add', 0.5, 1.5, 1)])\ne"

# On every screen frame, note the explorer's height and whether its picture is blank.
WATCH = """root => {
    const canvas = root.querySelector("canvas");
    window.seen = {heights: new Set(), blank: 0};
    document.addEventListener("pointerup", () => seen.atRelease = +canvas.dataset.frame, true);
    (function look() {
        const context = canvas.getContext("2d");
        const [r, g, b, a] = context.getImageData(canvas.width / 4, canvas.height / 5, 1, 1).data;
        seen.blank += a < 255 || r + g + b > 760;
        seen.heights.add(root.offsetHeight);
        requestAnimationFrame(look);
    })();
}"""


def drag_slider(explorer, name, to, steps):
    mouse, track = explorer.page.mouse, explorer.control(name).locator(".noUi-base").bounding_box()
    explorer.control(name).locator(".noUi-handle").hover()
    mouse.down()
    mouse.move(track["x"] + to * track["width"], track["y"], steps=steps)
    mouse.up()


def assert_equals_a_fresh_picture(notebook, explorer, name):
    """The page ends on the slider's value, and on a picture that was never dragged."""
    page = explorer.page
    while float(notebook.python(f"e.settings['{name}']")) != float(explorer.value(name)):
        page.wait_for_timeout(100)
    page.wait_for_timeout(600)
    explorer.settle()
    dragged = explorer.pixels()
    with explorer.changing():
        notebook.python("e._memory.clear(), setattr(e, '_stage', None), e.set()")
    assert explorer.pixels() == dragged


def test_a_fast_drag_neither_flashes_nor_jumps_nor_lags(run):
    notebook = run(KERNEL_RLS)
    explorer = notebook.explorer()
    explorer.root.evaluate(WATCH)
    with explorer.changing():
        drag_slider(explorer, "sigma", to=1.05, steps=60)
    notebook.page.wait_for_timeout(1500)
    seen = notebook.page.evaluate("({...seen, heights: [...seen.heights]})")
    assert seen["blank"] == 0 and len(seen["heights"]) == 1
    assert explorer.frames - seen["atRelease"] <= 2
    assert explorer.value("sigma") == "20"
    assert_equals_a_fresh_picture(notebook, explorer, "sigma")


def test_drafts_are_small_and_the_picture_at_rest_is_sharp(run):
    notebook = run(KERNEL_RLS, density=2)
    explorer = notebook.explorer()
    notebook.python(
        "(drafts := []), e._view.canvas.observe("
        "lambda c: c.new['draft'] and drafts.append(len(e._view.canvas.image)), 'frame')"
    )
    explorer.press("lam", "ArrowLeft")
    assert explorer.canvas.evaluate("c => c.width / c.clientWidth") == 2
    assert notebook.python("e._view.canvas.image[1:4]") == "b'PNG'"
    assert 10_000 < int(notebook.python("max(drafts)")) < 100_000


def test_dragging_while_another_cell_runs_waits_and_catches_up(run, server):
    flag = server.folder / "go"
    flag.touch()
    busy = f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.05)"
    notebook = run(KERNEL_RLS, busy)
    flag.unlink()
    explorer = notebook.explorer()
    notebook.run_cell(1, wait=False)
    picture = explorer.pixels()
    with explorer.changing():
        drag_slider(explorer, "lam", to=0.2, steps=20)
        expect(explorer.notice).to_contain_text("Waiting for Python", timeout=60_000)
        assert explorer.pixels() == picture
        flag.touch()
    expect(explorer.notice).to_be_empty()
    assert_equals_a_fresh_picture(notebook, explorer, "lam")


def test_an_error_shows_as_text_and_the_explorer_recovers(run):
    notebook = run(
        "from rosalab import KNN, explore\n"
        "def fussy(X, y, queries, k):\n"
        "    assert k != 2, '<b>not two</b>'\n"
        "    return KNN(k).fit(X, y).predict(queries)\n"
        "explore.custom(fussy, {'k': range(1, 5)})"
    )
    explorer = notebook.explorer()
    picture = explorer.pixels()
    explorer.press("k", "ArrowRight")
    expect(explorer.notice).to_contain_text("AssertionError: <b>not two</b>\nIn fussy, line 3")
    assert explorer.pixels() == picture
    explorer.press("k", "ArrowRight")
    expect(explorer.notice).to_be_empty()
    assert explorer.pixels() != picture


def test_after_a_restart_the_picture_stays_and_says_what_to_do(run):
    notebook = run(KNN)
    explorer = notebook.explorer()
    picture = explorer.pixels()
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(explorer.notice).to_contain_text("Run All Cells", timeout=60_000)
    assert explorer.pixels() == picture
    notebook.wait_until_idle()
    notebook.run_all()
    notebook.explorer().press("k", "ArrowRight")
    expect(explorer.notice).to_be_empty()


def test_when_the_kernel_is_ended_the_picture_stays_and_says_what_to_do(run, server):
    explorer = run(KNN).explorer()
    picture = explorer.pixels()
    server.end_kernels()
    explorer.control("k").locator(".noUi-handle").press("ArrowRight")
    expect(explorer.notice).to_contain_text("Run All Cells", timeout=60_000)
    assert explorer.pixels() == picture


def test_a_reloaded_page_shows_the_same_picture_and_still_works(run):
    notebook = run(KNN)
    notebook.explorer().press("k", "ArrowRight")
    picture = notebook.explorer().pixels()
    notebook.command("docmanager:save")
    notebook.page.reload()
    explorer = notebook.explorer()
    assert explorer.value("k") == "2" and explorer.pixels() == picture
    explorer.press("k", "ArrowRight")
    assert explorer.pixels() != picture


def test_running_a_cell_again_leaves_one_explorer_and_no_old_widgets(run):
    notebook = run(KNN)
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    widgets = notebook.python(count)
    for _ in range(4):
        notebook.run_cell(0)
    notebook.explorer().press("k", "End")
    expect(notebook.page.locator(".rosalab-explorer")).to_have_count(1)
    assert notebook.python(count) == widgets
    outputs = "sum(get_ipython().history_manager.outputs.values(), [])"
    assert notebook.python(f"sum('image/png' in output.bundle for output in {outputs})") == "1"
    assert notebook.python("Out[1]._stage, Out[1].settings['k']") == "(None, 1)"


def test_a_point_follows_the_mouse_and_the_keyboard(run):
    notebook = run(KNN)
    explorer, mouse = notebook.explorer(), notebook.page.mouse
    across, down = notebook.fraction_of_picture("e", 0.5, 1.5)
    with explorer.changing():
        mouse.move(*explorer.place(across, down))
        mouse.down()
        mouse.move(*explorer.place(*notebook.fraction_of_picture("e", -1, -1)), steps=15)
        mouse.up()
    assert notebook.python("e.X[-1].round(1).tolist(), len(e.y)") == "([-1.0, -1.0], 21)"
    with explorer.changing():
        explorer.canvas.press("ArrowRight")
        explorer.canvas.press("Enter")
    assert "f at ✕" in explorer.readout()


def test_a_slider_reaches_the_end_of_a_range_that_has_grown(run):
    notebook = run(KNN)
    explorer = notebook.explorer()
    explorer.root.locator(".rosalab-fold").click()
    explorer.press("n", "ArrowRight")
    explorer.press("k", "End")
    assert notebook.python("e.settings['k'], e.settings['n']") == "(30, 30)"


def test_play_and_step_advance_the_iterations(run):
    notebook = run("from rosalab import explore\ne = explore.early_stopping(steps=1)\ne")
    explorer = notebook.explorer()
    with explorer.changing():
        explorer.root.locator(".rosalab-step").click()
    assert explorer.value("steps") == "2"
    explorer.root.locator(".rosalab-play button").first.click()
    while int(notebook.python("e.settings['steps']")) < 6:
        notebook.page.wait_for_timeout(100)
    assert int(explorer.value("steps")) >= 6
