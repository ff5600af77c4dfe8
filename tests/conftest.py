import os
from pathlib import Path

import pytest

os.environ.setdefault("MPLBACKEND", "Agg")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # more only slow small matrices down

SHARED = Path(__file__).resolve().parents[2] / "shared"
# All of these are slow. Elsewhere, a test says so itself with @pytest.mark.slow.
SLOW = (
    "tests/browser/",
    "tests/labs/",
    "tests/test_docs.py::test_the_",
    "tests/test_install.py",
    "tests/test_notebooks.py::test_a_notebook_runs_cleanly",
)


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data and users' files, which belong to others."""
    if not (SHARED / "reference").is_dir():
        pytest.skip("the reference files are not in ../shared")
    return SHARED
