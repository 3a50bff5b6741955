"""A Jupyter Server extension: saved lessons reopen with pictures, and uploads get through.

Every Jupyter server in the environment loads it, and there `lib` may be another project's. So it
has a name of its own, and finds the course's code by its path.
"""

import runpy
from pathlib import Path
from typing import Any

keep_stills = runpy.run_path(str(Path(__file__).parent / "lib" / "stills.py"))["keep_stills"]


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(app: Any) -> None:
    app.contents_manager.register_pre_save_hook(_before_save)
    # By default a message over 10 MiB closes the connection without a word. Let a file that is
    # too large reach the kernel too, where it is refused with a reason.
    app.web_app.settings.setdefault("websocket_max_message_size", 250_000_000)
