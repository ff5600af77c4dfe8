"""`rosalab report` on a class of 120, beside merely parsing the same files."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.table import header, row
from tests.made_up_class import hand_in

PICTURE_BYTES = 2_500_000  # in each notebook: about what a lab holds once it has been run
REPORT = """
from rosalab.cli.commands import main
assert main(["report", "homes", "--csv", "class.csv"]) == 0
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        hand_in(folder / "homes", 120, PICTURE_BYTES)
        files = list(folder.rglob("*.ipynb"))
        start = time.perf_counter()
        peak = subprocess.check_output([sys.executable, "-c", REPORT], cwd=folder).split()[-1]
        middle = time.perf_counter()
        for file in files:
            json.loads(file.read_bytes())
        end = time.perf_counter()
        size = sum(file.stat().st_size for file in files)
        header("Work", "Seconds", "json.loads alone, s", "Peak, MB", "Page, MB")
        row(
            f"Report on 120 students: {len(files):,} notebooks, {size / 1e9:.1f} GB",
            f"{middle - start:.1f}",
            f"{end - middle:.1f}",
            f"{int(peak) * 1024 / 1e6:.0f}",
            f"{(folder / 'report.html').stat().st_size / 1e6:.1f}",
        )
