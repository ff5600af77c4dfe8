import os
from pathlib import Path

import pytest

os.environ.setdefault("MPLBACKEND", "Agg")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data and users' files, which belong to others."""
    if not (SHARED / "reference").is_dir():
        pytest.skip("the reference files are not in ../shared")
    return SHARED
