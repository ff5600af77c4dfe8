import functools
import json
import os
import signal
import subprocess
import sys

import psutil
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook

from rosalab.cli import main
from rosalab.course import export
from rosalab.course.pages import notebook_html
from tests.browser.conftest import require
from tests.browser.jupyterlab import CHROMIUM, chromium
from tests.hub import until

LAB = r"""
# %% [markdown]
# # A & B
#
# $\sigma^2$ and [the first](a.ipynb#Top), ![a plot](data/plot.svg)
#
# <details><summary>Explanation</summary>
#
# $$f(x) = \frac{\sum_i w_i y_i}{\sum_i w_i} + \lambda \|f\|^2 - \text{something else}, \qquad
# w_i = \left(a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q\right)$$
#
# </details>

# %%
open("saved.csv", "w").close()
print("<b>", open("data/plot.svg").read(4), "long" * 40)

# %%
from ipywidgets import interact

shown = interact(lambda k=6: print("interact gives", 7 * k))

# %% tags=["folded"]
from rosalab import explore

explore.knn(n=20, presets={"Few": {"k": 1}, "Other data": {"k": 9, "seed": 5}})
"""


@pytest.fixture
def site(course, monkeypatch):
    """Exports the course, and returns its pages."""
    monkeypatch.setattr(export, "WELCOME", {})

    def run(*options, status=0):
        assert main(["export", str(course.out), "--course", str(course.folder), *options]) == status
        return {p.stem: BeautifulSoup(p.read_bytes(), "html.parser") for p in course.out.iterdir()}

    return run


def rendered(text):
    notebook = new_notebook(cells=[new_markdown_cell(text)])
    return BeautifulSoup(notebook_html(notebook, [], {}), "html.parser")


def test_formulas_become_mathml_and_code_stays_code():
    page = rendered(r"$$\begin{aligned} a &= \text{x<b} \\ c &< d \end{aligned}$$ and `$5 or $6`")
    assert [row.text for row in page.select(".formula mtr")] == ["a=x<b", "c<d"]
    assert page.code.text == "$5 or $6"
    assert rendered(r"$x^{2}^{<3}$").code.text == "x^{2}^{<3}"


def test_a_formula_may_break_only_between_its_terms():
    page = rendered(r"$$y = -(a + b)^2 + c, \qquad c \le 1$$")
    phrases = [[piece.text for piece in phrase("math")] for phrase in page.select(".formula > *")]
    assert phrases == [["y", "=−(a+b)2", "+c,"], ["c", "≤1"]]


@pytest.mark.slow
def test_the_site_is_live_on_a_phone_with_no_network(course, tmp_path):
    require(CHROMIUM, "chromium")
    course.write("b.py", LAB)
    course.write("data/plot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="900"/>')
    course.set(labs=["b", "a"], files=["data"], title="<Summer>")
    assert main(["export", str(course.out), "--course", str(course.folder)]) == 0
    assert sorted(os.listdir(course.out)) == ["a.html", "b.html", "index.html"]
    assert not list(tmp_path.rglob("saved.csv"))
    with chromium() as browser:
        use_the_site(browser.new_page(viewport={"width": 390, "height": 800}), course.out)


def use_the_site(page, folder):
    asked, errors = [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", errors.append)

    def changes(figure, action):
        figure.scroll_into_view_if_needed()
        canvas = figure.locator("canvas[data-frame]").first
        before = canvas.evaluate("canvas => canvas.toDataURL()")
        action(figure)
        until(lambda: canvas.evaluate("canvas => canvas.toDataURL()") != before, 20)

    page.goto((folder / "index.html").as_uri())
    assert page.locator("h1").inner_text() == "<Summer>"
    for figure, name in zip(range(3), ["k", "sigma", "lam"], strict=True):
        page.locator(".output").nth(figure).scroll_into_view_if_needed()
        slider = f".rosalab-control-{name} input[type=range]"
        changes(page.locator(".output").nth(figure), lambda f, s=slider: f.locator(s).press("End"))
    page.get_by_role("link", name="A & B").click()

    assert page.locator(".output").first.inner_text().startswith("<b> <svg long")
    assert page.locator(".output").nth(1).inner_text().strip() == "interact gives 42"
    assert page.get_by_role("link", name="the first").get_attribute("href") == "a.html#Top"
    assert page.locator(".folded .highlight").is_hidden()
    changes(page.locator(".output").last, lambda figure: figure.get_by_text("Other data").click())
    assert page.locator(".formula").is_hidden()
    page.get_by_text("Explanation").click()
    edges = "all => all.map(piece => piece.getBoundingClientRect().right)"
    until(lambda: max(page.locator("math").evaluate_all(edges)) <= 390, 20)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert not errors and all(url.startswith(("file:", "blob:", "data:")) for url in asked)


@pytest.mark.slow
def test_the_students_site_has_no_solution_and_no_page_of_a_dropped_lab(course, site):
    course.set(labs=["a", "c"], solutions=["a"])
    assert "The secret is two" in site()["a"].select_one(".solution").text
    (course.out / "mine.html").write_text("mine")
    course.set(labs=["a"])
    pages = site("--students")
    assert sorted(pages) == ["a", "index", "mine"]
    assert "secret" not in str(pages["a"]) and "double-click here" not in str(pages["a"])


def test_export_replaces_only_its_own_pages(course, site, capsys):
    course.out.mkdir()
    (course.out / "index.html").write_text("my home page")
    assert site(status=1)["index"].text == "my home page"
    assert "index.html was not written by rosalab" in capsys.readouterr().err
    assert main(["export", str(course.out / "index.html")]) == 1
    assert "is a file" in capsys.readouterr().err


@pytest.mark.slow
def test_export_names_a_lab_that_fails(course, site, capsys):
    course.edit("b.py", "6 * 7", "1 / 0")
    course.set(labs=["b"])
    assert not site(status=1)
    message = capsys.readouterr().err
    assert "b.py failed" in message and "ZeroDivisionError" in message


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("moment", ["starting", "running"])
def test_ctrl_c_ends_the_export_and_its_kernel_quietly(course, tmp_path, moment):
    begun = tmp_path / "begun"
    course.edit(
        "b.py", "6 * 7", f"open({json.dumps(str(begun))}, 'w')\n__import__('time').sleep(90)"
    )
    course.set(labs=["b"])
    command = [sys.executable, "-m", "rosalab", "export", course.out, "--course", course.folder]
    # A job in the background, as CI may be, passes on that it ignores Ctrl-C.
    heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with psutil.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        try:
            kernels = until(process.children)
            until(lambda: moment == "starting" or begun.exists())
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
    assert not psutil.wait_procs(kernels, 10)[1] and not os.listdir(course.out)
