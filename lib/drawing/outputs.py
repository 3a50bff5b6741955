"""What a cell shows of ours: a still that outlives the kernel, and widgets that do not pile up."""

import base64
import html
from collections.abc import Callable

import ipywidgets as widgets
from IPython import get_ipython

from lib.drawing import render
from lib.drawing.look import WIDTH
from lib.drawing.plot import Picture

TO_REVIVE = "choose Run → Run All Cells"  # running its cell alone would lack the imports


def still(picture: Picture, description: str) -> str:
    """HTML that even a notebook that is not trusted may show."""
    drawing = render.svg(picture.marks(), picture.height)
    drawing = drawing.replace("style='", "style='background:#fff;", 1)
    source = f"data:image/svg+xml;base64,{base64.b64encode(drawing.encode()).decode()}"
    size = f'width="{WIDTH}" style="max-width:100%"'
    return f'<img alt="{html.escape(description)}" {size} src="{source}">'


def close_all(widget: widgets.Widget) -> None:
    """Close a widget, and all that it holds."""
    held = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in {*getattr(widget, "children", ()), *filter(None, held)}:
        close_all(part)
    widget.close()


_open: dict[str, list[tuple[str, Callable[[], None]]]] = {}  # cell → (run, how to close)


def close_on_rerun(close: Callable[[], None]) -> None:
    """Free what this cell made on earlier runs: ipywidgets keeps a widget until it is closed."""
    request = getattr(get_ipython(), "parent_header", {})
    if cell := request.get("metadata", {}).get("cellId"):
        run, made = request["header"]["msg_id"], _open.setdefault(cell, [])
        while made and made[0][0] != run:
            made.pop(0)[1]()
        made.append((run, close))
