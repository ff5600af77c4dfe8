"""The labs share one shape, which students and `rosalab report` rely on."""

import re
from itertools import pairwise

import nbformat
import pytest

from tests.notebooks import LABS

NAMES = sorted(path.stem for path in LABS.glob("[0-9]*.ipynb"))
QUESTIONS = ("**Why?**", "**Plan.**", "**Conclude.**")
every_lab = pytest.mark.parametrize("name", NAMES)


def cells_of(name):
    return nbformat.read(LABS / f"{name}.ipynb", 4).cells


def tags(cell):
    return cell.metadata.get("tags", [])


@every_lab
def test_each_question_has_an_empty_cell_for_its_answer(name):
    for cell, following in pairwise(cells_of(name)):
        assert cell.source.startswith(QUESTIONS) == ("answer" in tags(following)), cell.source
        assert "**Answer.**" not in following.source


@every_lab
def test_a_prediction_comes_before_the_cell_to_run_and_its_explanation_is_folded(name):
    cells = cells_of(name)
    places = [i for i, cell in enumerate(cells) if "**Predict.**" in cell.source]
    assert len(places) >= 4
    for i in places:
        assert cells[i].source.split("\n\n")[-1].startswith("**Predict.**")
        assert cells[i + 1].cell_type == "code"
        text = next(cell.source for cell in cells[i + 1 :] if cell.cell_type == "markdown")
        assert text.startswith(("<details>", "**Why?**")), text


@every_lab
def test_a_fold_holds_markdown_and_hides_no_task(name):
    for cell in cells_of(name):
        if "details>" in cell.source:
            (inside,) = re.findall(r"</summary>\n\n(.*)\n\n</details>$", cell.source, re.S)
            assert not re.search(r"^#|details>|\*\*(Why\?|Predict\.|Write it\.)", inside, re.M)


@pytest.mark.parametrize("name", NAMES[1:])
def test_an_investigation_is_a_plan_an_experiment_and_a_conclusion(name):
    cells = cells_of(name)
    assert sum(cell.source.startswith("## Investigation: ") for cell in cells) == 1
    (i,) = [i for i, cell in enumerate(cells) if "experiment" in tags(cell)]
    assert cells[i].source == "# Your code here."
    assert cells[i - 2].source.startswith("**Plan.**")
    assert cells[i + 1].source.startswith("**Conclude.**")
