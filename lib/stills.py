"""An output of ours has two faces: a widget while its kernel lives, and a still ever after."""

from typing import Any

STILL = "least_squares_still"  # the metadata that marks such an output
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop our outputs' references to widgets, which mean nothing once the kernel has gone."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(STILL):
                output["data"].pop(WIDGET_VIEW, None)
