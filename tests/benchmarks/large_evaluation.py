"""`evaluate` with k-NN, RLS and kernel RLS on 20,000 rows, each table in a process of its own."""

import subprocess
import sys

from tests.benchmarks.table import header, row

TABLES = {
    "A quantity, 10 features": "make_friedman1(20_000, noise=1, random_state=0)",
    "5 classes, 30 features": "make_classification(20_000, 30, n_informative=8, n_classes=5, "
    "random_state=0)",
}
RUN = """
import time
from sklearn.datasets import make_classification, make_friedman1
from rosalab import KNN, RLS, KernelRLS, analysis
data, start = {}, time.process_time()
report = analysis.evaluate([KNN(), RLS(), KernelRLS()], data)
peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
errors = (f"{{outcome.test_error:.3g}}" for outcome in report.values())
print(f"{{time.process_time() - start:.0f}}", f"{{peak / 1e6:.0f}}", *errors)
"""


def main():
    header("20,000 rows", "CPU seconds", "Peak, MB", "k-NN", "RLS", "Kernel RLS", "Baseline")
    for name, table in TABLES.items():
        printed = subprocess.check_output([sys.executable, "-c", RUN.format(table)], text=True)
        row(name, *printed.splitlines()[-1].split())
