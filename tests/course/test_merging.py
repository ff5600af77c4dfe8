"""A correction reaches a notebook that has been worked in, and the work survives."""

import copy
import json
import random

import nbformat
import pytest

from rosalab.cli import main
from rosalab.course.merging import merged
from rosalab.course.notebooks import as_notebook
from rosalab.course.sources import Cell, read_cells
from tests.notebooks import LABS


def cells(*texts):
    return as_notebook([Cell("code", text) for text in texts], "lab").cells


def sources(cells):
    return ["".join(cell["source"]) for cell in cells]


def test_a_correction_and_an_answer_in_one_cell_are_both_kept():
    old = cells("def f(x):\n    # Double it.\n    gap\n\n\nchek(f)")
    new = cells(old[0].source.replace("chek", "check"))
    mine = [old[0] | {"source": old[0].source.replace("gap", "return 2 * x")}]
    assert sources(merged(old, mine, new)) == [new[0].source.replace("gap", "return 2 * x")]


def test_a_correction_of_the_students_own_line_is_shown_and_never_run():
    old, new = cells("rate = 1 # slow"), cells("rate = 2 # slow")
    note, kept = merged(old, [old[0] | {"source": "rate = 3"}], new)
    assert note["cell_type"] == "markdown" and "rate = 2 # slow" in note["source"]
    assert kept["source"] == "rate = 3"


def test_answers_stay_with_their_questions_when_one_is_added():
    old = cells("Why a?", "Your answer", "Why b?", "Your answer")
    mine = copy.deepcopy(old)
    mine[1].source, mine[3].source = "As a.", "As b."
    new = cells("Why not z?", "Your answer", *sources(old))
    assert sources(merged(old, mine, new)) == ["Why not z?", "Your answer", *sources(mine)]


def test_a_dropped_cell_goes_unless_it_holds_work_and_a_deleted_one_stays_away():
    old = cells("one", "two", "three", "four")
    mine = [old[0], old[1], old[2] | {"source": "mine"}]
    assert sources(merged(old, mine, cells("one", "four"))) == ["one", "mine"]


@pytest.mark.parametrize("seed", range(10))
def test_any_run_of_corrections_arrives_and_loses_no_work(seed):
    rng = random.Random(seed)
    lab = read_cells(LABS / "src/01_local_methods.py")
    old = as_notebook(lab, "lab")
    mine, work = copy.deepcopy(old), []
    for turn in range(3):
        for cell in rng.sample(mine.cells, 5):
            work.append(f"work {len(work)}.")
            cell.source += f"\n{work[-1]}"
        work.append(f"work {len(work)}.")
        mine.cells.insert(rng.randrange(20), nbformat.v4.new_markdown_cell(work[-1]))
        lab.insert(rng.randrange(20), lab.pop(rng.randrange(20)))
        del lab[rng.randrange(20)]
        lab[turn] = Cell(lab[turn].kind, f"fix {turn}\n{lab[turn].text}")
        lab.insert(rng.randrange(20), Cell("code", f"added {turn}"))
        new = as_notebook(lab, "lab")

        mine.cells = merged(old.cells, mine.cells, new.cells)
        mine, old = nbformat.reads(json.dumps(mine), 4), new
        nbformat.validate(mine)
        text = "\n".join(sources(mine.cells))
        assert all(text.count(piece) == 1 for piece in work)
        assert all(line in text for cell in lab for line in cell.text.splitlines())


def test_a_damaged_notebook_is_left_as_it_is(tmp_path):
    lab, mine = LABS / "00_start.ipynb", tmp_path / "mine"
    mine.write_text("{")
    assert main(["course", "merge", str(lab), str(mine), str(lab)]) == 0
    assert mine.read_text() == "{"


def test_a_notebook_that_lost_its_ids_is_matched_by_its_text():
    old = cells("a first cell", "then a secnod cell")
    mine = [{k: v for k, v in cell.items() if k != "id"} for cell in [*old, *cells("mine")]]
    new = cells("a first cell", "then a second cell")
    assert sources(merged(old, mine, new)) == [*sources(new), "mine"]
