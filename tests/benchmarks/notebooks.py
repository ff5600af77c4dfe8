"""Each notebook's time and memory in a real kernel, and memory over a long afternoon (Linux)."""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from jupyter_client.manager import start_new_kernel

from tests.benchmarks.table import header, row
from tests.notebooks import LABS

# Presses each preset, and moves each slider over its range, resting as on a high-density screen.
PLAY = """
from rosalab.explore import cells as _cells
for _view in [view for _, views in _cells._shown.values() for view in views]:
    for _name in _view.explorer.presets:
        _view.explorer.preset(_name)
    for _slider in [widget.input for widget in _view.controls.values() if widget._steps]:
        _start, _last = _slider.index, len(_slider.options) - 1
        for _index in [0, _last // 3, 2 * _last // 3, _last, _start]:
            _slider.index = min(_index, len(_slider.options) - 1)
            _view._receive({"type": "rest", "width": 1000, "density": 2})
"""
EXPLORER = "from rosalab import explore\ne = explore.kernel_rls(n=200)\ne"
MOVES = """
for _i in range({}):
    e._view.controls["sigma" if _i % 2 else "lam"].input.index = _i // 2 % 50
    if _i % 25 == 0:
        e._view._receive({{"type": "rest", "width": 1000, "density": 2}})
"""


class Kernel:
    def __init__(self, manager, client):
        self.pid, self.client = manager.provisioner.pid, client

    def run(self, code):
        reply = self.client.execute_interactive(code, output_hook=lambda _: None)["content"]
        assert reply["status"] == "ok", reply

    def megabytes(self, field):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return round(int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6)


@contextmanager
def one_core_kernel():
    with tempfile.TemporaryDirectory() as folder:
        manager, client = start_new_kernel(cwd=folder, extra_arguments=["--log-level=ERROR"])
        kernel = Kernel(manager, client)
        os.sched_setaffinity(kernel.pid, {min(os.sched_getaffinity(0))})
        try:
            yield kernel
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def main():
    header("Notebook, with solutions", "Seconds on one core", "Peak MB, run and played with")
    for path in [*sorted(LABS.glob("solutions/*.ipynb")), LABS / "lecture.ipynb"]:
        with one_core_kernel() as kernel:
            start = time.perf_counter()
            for cell in nbformat.read(path, as_version=4).cells:
                if cell.cell_type == "code":
                    kernel.run(cell.source)
            seconds = time.perf_counter() - start
            kernel.run(PLAY)
            row(path.stem, f"{seconds:.1f}", kernel.megabytes("VmHWM"))

    print()
    header("`kernel_rls`, n = 200", "MB before", "MB half way", "MB after")
    with one_core_kernel() as kernel:
        for code in [EXPLORER] * 3 + [MOVES.format(100)]:  # fills the bounded caches
            kernel.run(code)
        for work, half in [
            ("1,000 slider moves", [MOVES.format(500)]),
            ("50 reruns", [EXPLORER] * 25),
        ]:
            sizes = [kernel.megabytes("VmRSS")]
            for _ in range(2):
                for code in half:
                    kernel.run(code)
                sizes.append(kernel.megabytes("VmRSS"))
            row(work, *sizes)
