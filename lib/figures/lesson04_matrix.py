"""Lesson 04: the fit as a shadow."""

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from lib.arrays import Array
from lib.drawing.controls import Slider, round_values
from lib.drawing.explorer import Explorer, Numbers
from lib.drawing.look import DATA, GUIDE, LINE, RESIDUAL
from lib.drawing.plot import Picture
from lib.figures.scene import Names, Scene
from lib.text import tidy


def seen(points: ArrayLike, turn: float) -> Array:
    """Where points in space fall on the page. At a turn of 90 the plane is seen edge on."""
    spin, tip = np.radians((90 - turn) * np.array([-0.33, 0.33]))
    right = [np.cos(spin), -np.sin(spin), 0]
    up = [np.sin(tip) * np.sin(spin), np.sin(tip) * np.cos(spin), np.cos(tip)]
    return np.asarray(points) @ np.transpose([right, up])


def projection(x: ArrayLike, y: ArrayLike, names: Names = ("x", "y")) -> Explorer:
    """Three observations are one point in space. Turn it until the right angle shows."""
    data, picture = Scene(x, y, names), Picture()
    if data.n != 3:
        raise ValueError(f"Space has room for 3 observations, not {data.n}. Pass x[:3] and y[:3].")
    fitted, e, size = data.model.fitted, data.model.residuals, float(norm(data.y))
    if not tidy(float(norm(e)), size) or not tidy(float(norm(fitted)), size):
        raise ValueError("These three points give no angle to see: e or Ŷ is zero. Take others.")

    # Coordinates along Ŷ, across the plane, and along e, in which Y has length 1.
    along, up = fitted / norm(fitted), e / norm(e)
    across = np.cross(up, along)
    across *= -1 if across.sum() > 0 else 1  # with 1 on the near side
    frame = np.array([along, across, up]) / size
    ones, column = (frame @ v * min(1, 0.7 * size / norm(v)) for v in (np.ones(3), data.x))
    top, foot, origin = frame @ data.y, frame @ fitted, np.zeros(3)
    sheet = np.array([[-0.12, -0.42, 0], [1.05, -0.42, 0], [1.05, 0.22, 0], [-0.12, 0.22, 0]])
    corner = foot + min(0.06, top[2] / 2) * np.array([[-1, 0, 0], [-1, 0, 1], [0, 0, 1]])
    arrows = [  # name, colour, from, to, how far along the name stands, and its nudge
        ("1", GUIDE, origin, ones, 1, (0, -22)),
        ("x", GUIDE, origin, column, 1, (0, -22)),
        ("Ŷ", LINE, origin, foot, 1, (8, -24)),
        ("e", RESIDUAL, foot, top, 0.5, (15, -5)),
        ("Y", DATA, origin, top, 1, (0, 9)),
    ]

    plot = data.plot(picture, (64, 215))
    plot.key(("the usual picture", DATA))
    data.line(plot, data.b0, data.b1)
    data.points(plot)
    turns = round_values(0, 90, 45)
    reach = np.vstack([seen([*sheet, top, ones, column], turn) for turn in turns])
    room = np.array([455, 290])
    half = 0.59 * room * max(np.ptp(reach, axis=0) / room)
    middle = (reach.min(axis=0) + reach.max(axis=0)) / 2
    xlim, ylim = zip(middle - half, middle + half, strict=True)
    space = picture.plot((240, 695), xlim, ylim, up=(10, 300))
    space.key(("the same numbers as arrows", DATA), ("▱ the plane of 1 and x", GUIDE))

    def draw(turn: float) -> Numbers:
        space.shapes("plane", [seen(sheet, turn)], GUIDE, fill=0.12)
        if turn > 80:
            across, up = seen(corner, turn).T
            space.curve("corner", across, up, DATA, 1.2)
        for name, colour, start, end, along, nudge in arrows:
            tail, tip = seen([start, end], turn)
            back = (tail - tip) / (norm(tail - tip) or 1) * 12 * space.pixel
            side = 0.4 * back[::-1] * [1, -1]
            space.curve(name, [tail[0], tip[0]], [tail[1], tip[1]], colour)
            head = [tip, tip + back + side, tip + back - side]
            space.shapes(f"{name} head", [head], colour, fill=1)
            space.words(f"{name} label", name, tail + along * (tip - tail), nudge, colour, size=17)
        a, b = seen(-foot, turn), seen(top - foot, turn)
        angle = np.degrees(np.arccos(a @ b / norm(a) / norm(b)))
        return {"Angle at Ŷ, as drawn": f"{angle:.0f}°", "Squared length of e": data.model.sse}

    description = (
        "Three data points with their line, and the same numbers as arrows in space. Y rises out "
        "of the plane that holds 1 and x, Ŷ is its shadow in the plane, and e joins the two."
    )
    controls = {"turn": Slider("turn the view", turns, 0)}
    return Explorer(picture, draw, controls, description, data.note)
