"""The limits of containers and hubs, on made-up copies of Linux's files."""

import os
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from rosalab import KernelRLS
from rosalab._core import free_memory as limits

MB = 10**6


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "_MEMBERSHIPS", tmp_path / "cgroup")
    monkeypatch.setattr(limits, "_GROUPS", tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=64_000 * MB))
    monkeypatch.delenv("MEM_LIMIT", raising=False)
    monkeypatch.delenv("JPY_PARENT_PID", raising=False)


def group(folder, limit, used, cached=0, version=2):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ("memory.max" if version == 2 else "memory.limit_in_bytes")).write_text(f"{limit}\n")
    (folder / ("memory.current" if version == 2 else "memory.usage_in_bytes")).write_text(f"{used}")
    prefix = "" if version == 2 else "total_"
    (folder / "memory.stat").write_text(f"anon 5\n{prefix}inactive_file {cached}\n")


def test_with_no_limit_the_machine_decides(tmp_path):
    assert limits.free_memory() == 64_000 * MB
    (tmp_path / "cgroup").write_text("0::/\n")
    group(tmp_path, "max", 5 * MB)
    assert limits.free_memory() == 64_000 * MB


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("limited", ["", "hub", "hub/student"])
def test_a_limit_on_any_group_around_us_counts(version, limited, tmp_path):
    line = "0::/hub/student" if version == 2 else "4:memory:/hub/student"
    (tmp_path / "cgroup").write_text(f"7:cpu,cpuacct:/\n{line}\n")
    root = tmp_path if version == 2 else tmp_path / "memory"
    group(root / "hub/student", "max" if version == 2 else 2**63 - 4096, 0, version=version)
    group(root / limited, 1000 * MB, 400 * MB, 100 * MB, version)
    assert limits.free_memory() == 700 * MB


def test_a_container_that_other_kernels_have_filled_refuses_a_small_matrix(tmp_path):
    (tmp_path / "cgroup").write_text("0::/\n")
    group(tmp_path, 8000 * MB, 7990 * MB)
    with pytest.raises(MemoryError, match="0.01 GB is free. Nystrom"):
        KernelRLS().fit(np.arange(1500), np.ones(1500))


def test_a_hubs_stated_limit_counts_and_so_do_the_servers_other_kernels(monkeypatch):
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: SimpleNamespace(rss=100 * MB))
    monkeypatch.setenv("MEM_LIMIT", str(1000 * MB))
    with pytest.raises(MemoryError, match="takes 3.20 GB.* 0.90 GB is free. Nystrom"):
        KernelRLS().fit(np.arange(20_000), np.ones(20_000))
    monkeypatch.setenv("JPY_PARENT_PID", str(os.getppid()))
    monkeypatch.setattr(psutil.Process, "children", lambda *_, **__: [psutil.Process()])
    assert limits.free_memory() == 800 * MB
