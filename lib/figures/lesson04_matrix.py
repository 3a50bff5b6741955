"""Lesson 04: the fit as a shadow."""

from typing import Any

import numpy as np

from lib.arrays import Array
from lib.drawing import style
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.scene import Names, Scene
from lib.drawing.style import DATA, GUIDE, LINE, RESIDUAL, canvas, key, panel, slider, styled
from lib.text import tidy


@styled
def projection(x: Any, y: Any, names: Names = ("x", "y")) -> Explorer:
    """Three observations are one point in space. Turn it until the right angle shows."""
    data = Scene(x, y, names)
    if data.n != 3:
        raise ValueError(f"Space has room for 3 observations, not {data.n}. Pass x[:3] and y[:3].")
    fitted, e = data.model.fitted, data.model.residuals
    size, height = float(np.linalg.norm(data.y)), tidy(float(np.linalg.norm(e)), data.rise)
    if not height or not tidy(float(np.linalg.norm(fitted)), size):
        raise ValueError("These three points give no angle to see: e or Ŷ is zero. Take others.")

    # Coordinates along Ŷ, across the plane, and along e, in which Y has length 1.
    along, up = fitted / np.linalg.norm(fitted), e / height
    across = np.cross(up, along)
    across *= -1 if across.sum() > 0 else 1  # with 1 on the near side
    frame = np.array([along, across, up]) / size
    ones, column = (
        frame @ v * min(1, 0.7 * size / np.linalg.norm(v)) for v in (np.ones(3), data.x)
    )
    top, foot, origin = frame @ data.y, frame @ fitted, np.zeros(3)
    sheet = np.array([[-0.12, -0.42, 0], [1.05, -0.42, 0], [1.05, 0.22, 0], [-0.12, 0.22, 0]])
    side = min(0.06, top[2] / 2)
    corner = foot + side * np.array([[-1, 0, 0], [-1, 0, 1], [0, 0, 1]])

    def seen(points: Any, turn: float) -> Array:
        spin, tip = np.radians((90 - turn) * np.array([-0.33, 0.33]))
        depth = np.array([np.sin(spin), np.cos(spin), 0])
        view = [[np.cos(spin), -np.sin(spin), 0], np.sin(tip) * depth + [0, 0, np.cos(tip)]]
        return np.array(view) @ np.transpose(points)

    turns = style.grid(0, 90, 45)
    figure = canvas()
    axes = data.panel(figure, (68, 230), fitted)
    key(axes, ("the usual picture", DATA))
    data.line(axes)(data.b0, data.b1)
    reach = np.hstack([seen([*sheet, top, ones, column], turn) for turn in turns])
    half = max(np.ptp(reach[0]) / 490, np.ptp(reach[1]) / 294) * 0.6 * np.array([490, 294])
    middle = (reach.min(axis=1) + reach.max(axis=1)) / 2
    xlim, ylim = zip(middle - half, middle + half, strict=True)
    space = panel(figure, (265, 755), xlim, ylim, up=(10, 304))
    space.set_frame_on(False)
    key(space, ("the same numbers as arrows;", DATA), ("▱ the plane of 1 and x", GUIDE))
    plane = style.boxes(space, GUIDE, facecolor="#eeeeee")
    square = style.moving(space, DATA, lw=1)
    arrows = [  # name, colour, from, to, where along it the name stands, and how far off
        ("1", GUIDE, origin, ones, 1, (0, -0.055)),
        ("x", GUIDE, origin, column, 1, (0, -0.055)),
        ("Ŷ", LINE, origin, foot, 1, (0.02, -0.06)),
        ("e", RESIDUAL, foot, top, 0.5, (0.05, 0)),
        ("Y", DATA, origin, top, 1, (0, 0.055)),
    ]
    shafts = [style.moving(space, arrow[1], marker="o", markevery=[1], ms=5) for arrow in arrows]
    look: dict[str, Any] = {"ha": "center", "va": "center", "size": 13, "animated": True}
    labels = [space.text(0, 0, name, color=colour, **look) for name, colour, *_ in arrows]

    def draw(turn: float) -> Numbers:
        plane.set_verts([seen(sheet, turn).T])
        square.set(data=seen(corner, turn), visible=turn > 80)
        for shaft, label, (_, _, start, end, where, off) in zip(
            shafts, labels, arrows, strict=True
        ):
            shaft.set_data(*seen([start, end], turn))
            label.set_position(tuple(seen(start + where * (end - start), turn) + off))
        return {
            "Angle at Ŷ, as drawn": f"{_angle(seen(-foot, turn), seen(top - foot, turn)):.0f}°",
            "Squared length of e": data.model.sse,
        }

    description = (
        "Three data points with their line, and the same numbers as arrows in space. Y rises out "
        "of the plane that holds 1 and x, Ŷ is its shadow in the plane, and e joins the two."
    )
    controls = {"turn": slider("turn the view", turns, 0)}
    return Explorer(figure, draw, controls, description, data.note)


def _angle(a: Array, b: Array) -> float:
    return float(np.degrees(np.arccos(a @ b / np.linalg.norm(a) / np.linalg.norm(b))))
