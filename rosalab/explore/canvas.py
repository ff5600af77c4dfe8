"""The picture on the page. It paints frames, and reports clicks and drags; see canvas.js."""

from pathlib import Path

import anywidget
import traitlets as t

_HERE = Path(__file__).parent


class Canvas(anywidget.AnyWidget):
    # As traits: given plain attributes, anywidget would keep every canvas alive for reloading.
    _esm = t.Unicode((_HERE / "canvas.js").read_text(encoding="utf-8")).tag(sync=True)
    _css = t.Unicode((_HERE / "style.css").read_text(encoding="utf-8")).tag(sync=True)

    # To the page. Being state, these come back when the page is reloaded.
    image = t.Bytes().tag(sync=True)
    frame = t.Dict().tag(sync=True)  # number, draft, readout, error
    hint = t.Unicode().tag(sync=True)

    # From the page. As state, quick changes merge while the kernel is busy; messages would queue.
    drag = t.Dict().tag(sync=True, echo_update=False)
