"""The notebooks match their sources, and run cleanly in a real kernel."""

import ast
import re

import nbformat
import pytest

from labs.src import build
from rosalab.course.execute import execute
from tests.notebooks import LABS

NOTEBOOKS = sorted([*LABS.glob("*.ipynb"), *LABS.glob("solutions/*.ipynb")])
VERDICT = re.compile(r"[✓○✗] .+?: (correct|not attempted|not right yet)\.")

SOURCE = """\
# %% [markdown]
# [Next](b.ipynb#top), [live](lecture.ipynb), [answers](solutions/a.ipynb), [docs](../docs/x.md),
# [web](https://example.org/b.ipynb), [here](#top), `f[0](x)` and $[f](x)$.

# %%
def double(x):
    # BEGIN SOLUTION
    secret = 2

    return secret * x
    # END SOLUTION

# %% [markdown] tags=["solution"]
# The secret is two.

# %% tags=["solution"]
print("secret")

# %%
double

# %%
double
"""


def short_name(path):
    return path.relative_to(LABS).as_posix()


def test_the_notebooks_are_those_that_their_sources_give():
    wanted = {
        path: text for name in build.lab_names() for path, text in build.generate(name).items()
    }
    assert wanted and sorted(wanted) == NOTEBOOKS, "run python labs/src/build.py"
    drifted = [short_name(path) for path in wanted if path.read_text("utf-8") != wanted[path]]
    assert not drifted, "run python labs/src/build.py"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=short_name)
def test_relative_links_lead_somewhere(path):
    for cell in nbformat.read(path, 4).cells:
        links = build.LINK.finditer(cell.source) if cell.cell_type == "markdown" else []
        assert [
            m["path"] for m in links if m["path"] and not (path.parent / m["path"]).exists()
        ] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=short_name)
def test_a_notebook_runs_cleanly(path):
    expected = "correct" if path.parent.name == "solutions" else "not attempted"
    for cell in execute(path).cells:
        if cell.cell_type != "code":
            continue
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr", output
        calls = [node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Call)]
        checks = [call for call in calls if ast.unparse(call.func) == "check"]
        texts = [output.get("data", {}).get("text/plain", "") for output in cell.outputs]
        verdicts = [match[1] for match in map(VERDICT.match, texts) if match]
        assert verdicts == [expected] * len(checks), (cell.source, texts)


@pytest.fixture
def labs(tmp_path):
    (tmp_path / "src").mkdir()
    for name in ("a", "lecture"):
        (tmp_path / "src" / f"{name}.py").write_text(SOURCE)
    return tmp_path


def test_only_the_solution_holds_the_answers(labs):
    paths = build.build([], labs)
    assert paths == [labs / "a.ipynb", labs / "solutions/a.ipynb", labs / "lecture.ipynb"]
    student, solution = (nbformat.read(path, 4) for path in paths[:2])
    assert "secret" not in paths[0].read_text()
    assert (
        student.cells[1].source
        == "def double(x):\n    # Your code here.\n    raise NotImplementedError"
    )
    assert solution.cells[1].source == "def double(x):\n    secret = 2\n\n    return secret * x"
    assert (len(student.cells), len(solution.cells)) == (4, 6)
    for notebook in student, solution:
        nbformat.validate(notebook)
        assert notebook.metadata == {"kernelspec": build.KERNEL}


def test_links_work_from_the_solutions_folder(labs):
    build.build(["a"], labs)
    assert nbformat.read(labs / "solutions/a.ipynb", 4).cells[0].source == (
        "[Next](b.ipynb#top), [live](../lecture.ipynb), [answers](a.ipynb), "
        "[docs](../../docs/x.md),\n"
        "[web](https://example.org/b.ipynb), [here](#top), `f[0](x)` and $[f](x)$."
    )


def test_cell_ids_survive_an_insertion(labs):
    def ids():
        return [cell.id for cell in nbformat.read(build.build(["a"], labs)[1], 4).cells]

    before = ids()
    (labs / "src/a.py").write_text("# %%\nnew = 1\n\n" + SOURCE)
    assert ids()[1:] == before
    assert len(set(before)) == 6


@pytest.mark.parametrize("name", ["a.ipynb", "solutions/a.ipynb"])
def test_a_notebook_that_was_worked_in_is_not_overwritten(labs, name):
    build.build([], labs)
    notebook = nbformat.read(labs / name, 4)
    notebook.cells[-1].outputs = [nbformat.v4.new_output("stream", text="mine")]
    nbformat.write(notebook, labs / name)
    with pytest.raises(ValueError, match=f"worked in .*{name}"):
        build.build([], labs)
    assert nbformat.read(labs / name, 4) == notebook


@pytest.mark.parametrize("marker", ["    # END SOLUTION", "    # BEGIN SOLUTION"])
def test_an_unpaired_marker_cannot_leak_an_answer(labs, marker):
    (labs / "src/a.py").write_text(SOURCE.replace(marker, ""))
    with pytest.raises(ValueError, match="In a.py, pair each"):
        build.build(["a"], labs)


def test_an_unknown_lab_lists_the_known(labs):
    with pytest.raises(ValueError, match="a, lecture"):
        build.build(["b"], labs)
