"""Record the README's pictures in the real JupyterLab:  python -m tests.browser.record"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser.jupyterlab import Notebook, chromium, serving

DOCS = Path(__file__).resolve().parents[2] / "docs"
CELL = "from rosalab import explore\nexplore.kernel_rls(n=100, flip=0.1, seed=2, lam=1e-7)"


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as server,
        chromium() as browser,
    ):
        notebook = Notebook(browser, server, "00_start.ipynb")
        notebook.run_all()
        for _ in range(14):
            notebook.explorer(0).press("k", "ArrowRight")
        notebook.page.screenshot(path=DOCS / "screenshot.png")

        notebook = Notebook(browser, server, server.write(CELL))
        notebook.run_all()
        explorer, frames = notebook.explorer(), []
        moves = [("lam", "ArrowRight", 15), ("sigma", "ArrowLeft", 9), ("sigma", "ArrowRight", 20)]
        for name, key, count in moves:
            for _ in range(count):
                explorer.press(name, key)
                explorer.press(name, key)
                frames.append(Image.open(io.BytesIO(explorer.root.screenshot())).convert("RGB"))
    palette = frames[10].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "sliders.gif", save_all=True, append_images=rest, duration=180, loop=0)


if __name__ == "__main__":
    main()
