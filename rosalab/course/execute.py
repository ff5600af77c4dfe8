"""Run a notebook in a real kernel."""

import tempfile
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient


class OwnKernel(KernelSpecManager):
    """Offers this interpreter as "python3", even if the user has another kernel of that name."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def execute(path: Path) -> nbformat.NotebookNode:
    """The notebook with its outputs. What it saves goes to a temporary folder."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, timeout=600, store_widget_state=False)
        client.km = AsyncKernelManager(kernel_spec_manager=OwnKernel(), transport_encryption="auto")
        return client.execute(cwd=folder, cleanup_kc=True)
