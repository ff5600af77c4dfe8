"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "datasets/README.md", *sorted(ROOT.glob("docs/*.md"))]


def run_examples(page):
    import matplotlib.pyplot as plt

    made = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        exec(code, made)
    plt.close("all")
    return made


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_example_beats_guessing():
    made = run_examples("README.md")
    assert made["search"].best_error < 0.15


def test_the_new_explorer_draws_a_closer_fit_at_a_higher_degree():
    made = run_examples("docs/explorers.md")
    explorer, errors = made["Polynomials"](), []
    for degree in (1, 5):
        explorer.set(degree=degree)
        x, f = explorer.figure.axes[0].lines[-1].get_data()
        errors.append(np.mean((f - np.sin(2 * np.pi * x)) ** 2))
    assert errors[1] < errors[0] / 3
    assert made["explore"].custom(made["inverse_distance"]).result.test_error < 0.2


def test_the_new_learner_works_in_a_search():
    assert run_examples("docs/development.md")["search"].best_error < 0.15
