"""An output of ours has two faces: a widget while its kernel lives, and a still ever after."""

from typing import Any

STILL = "least_squares_still"  # the metadata that marks such an output
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
GONE = "A widget was here. To bring it back, choose Run → Run All Cells."


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the references to widgets that would mean nothing once the kernel has gone.

    Those are all of ours, and any other whose state is not saved in the notebook.
    """
    saved = notebook.get("metadata", {}).get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            faces = output.get("data", {})
            if WIDGET_VIEW not in faces:
                continue
            is_ours = output.get("metadata", {}).get(STILL)
            if is_ours or faces[WIDGET_VIEW].get("model_id") not in saved:
                del faces[WIDGET_VIEW]
                if set(faces) <= {"text/plain"}:  # no still, only the widget's repr
                    faces["text/plain"] = GONE
