"""Every figure goes to both ends of every control. Its numbers are checked against plain NumPy."""

import gc
from urllib.request import urlopen

import matplotlib.style
import numpy as np
import pytest
from course import HAND
from figures.driving import drive, ends, settings, shown
from matplotlib.text import Text
from PIL import Image
from scipy.optimize import linprog

from lib import datasets, figures
from lib.drawing.sample import SEED
from lib.simulation import ASSUMPTIONS, Samples

PENGUINS = datasets.penguins("flipper_length_mm", "body_mass_g")
RNG = np.random.default_rng(0)
DATA = {
    "hand": (*HAND, ("x", "y")),
    "penguins": (*PENGUINS, ("flipper (mm)", "body mass (g)")),
    "falling": (
        t := RNG.normal(0, 1e-4, 900),
        RNG.normal(-3e7 * t - 5e3, 2e3),
        ("$a_b$", "몸무게"),
    ),
}


def sse(x, y, b0, b1):
    return np.sum((y - b0 - b1 * x) ** 2)


def sums(y, fitted):
    sst, ssr, sse = (np.sum(v**2) for v in (y - y.mean(), fitted - y.mean(), y - fitted))
    return {"SST": sst, "SSR": ssr, "SSE": sse, "SST − SSR − SSE": sst - ssr - sse}


def warm_up(x, y, height):
    return {"Sum of squared misses": sse(x, y, height, 0)}


def fit_by_hand(x, y, b0, b1, reveal):
    best = np.polyfit(x, y, 1, full=True)[1][0]
    return {"Your SSE": sse(x, y, b0, b1), "Its SSE": best if reveal else "hidden"}


def why_squares(x, y, b1):
    e = y - y.mean() - b1 * (x - x.mean())
    return {"Sum of residuals": 0, "Sum of absolute values": abs(e).sum(), "Sum of squares": e @ e}


def parabola(x, y, b0, b1):
    derivative = (sse(x, y, b0 + 1, b1) - sse(x, y, b0 - 1, b1)) / 2
    return {
        "SSE": sse(x, y, b0, b1),
        "Tangent's slope": derivative,
        "Sum of residuals": sum(y - b0 - b1 * x),
    }


def pivot(x, y, b1):
    low, here, high = (sse(x - x.mean(), y, y.mean(), b1 + step) for step in (-1, 0, 1))
    return {
        "SSE": here,
        "Tangent's slope": (high - low) / 2,
        "Intercept, by (18)": np.mean(y - b1 * x),
    }


def bowl(x, y, b0, b1):
    e = y - b0 - b1 * x
    return {"SSE": e @ e, "Left side of (13)": e.sum(), "Left side of (21)": x @ e}


def three_sums(x, y, b1, lift):
    numbers = sums(y, y.mean() + lift + b1 * (x - x.mean()))
    cross = b1 * len(x) * (np.cov(x, y, bias=True)[0, 1] - b1 * x.var()) - len(x) * lift**2
    return numbers | {"SST − SSR − SSE": 2 * cross}


def no_intercept(x, y, lift):
    y = y + lift
    fitted = x * np.linalg.lstsq(x[:, None], y)[0]
    numbers = sums(y, fitted)
    return numbers | {
        "Sum of residuals": sum(y - fitted),
        "R²": 1 - numbers["SSE"] / numbers["SST"],
    }


ORACLES = [warm_up, fit_by_hand, why_squares, parabola, pivot, bowl, three_sums, no_intercept]


@pytest.fixture(params=DATA)
def data(request):
    x, y, names = DATA[request.param]
    return np.array(x, dtype=float), np.array(y, dtype=float), names


@pytest.mark.parametrize("oracle", ORACLES)
def test_a_figure_of_data(oracle, data):
    x, y, names = data
    explorer = getattr(figures, oracle.__name__)(x, y, names)
    if "measured from its mean" in explorer.readout.value:
        assert names[0].startswith("flipper")
        x = x - x.mean()
    drive(explorer, lambda **setting: oracle(x, y, **setting))


def test_outlier(data):
    x, y, names = data
    explorer = figures.outlier(x, y, names)
    drawn = explorer.figure.axes[0].lines[0]
    before = drawn.get_xydata().copy()
    explorer.set(lift=ends(explorer.controls["lift"])[1])
    [moved] = before[drawn.get_ydata() != before[:, 1]]
    explorer.reset()

    def expected(lift):
        lifted = y + lift * (
            np.arange(len(x)) == np.flatnonzero((x == moved[0]) & (y == moved[1]))[0]
        )
        # The dual of the linear programme for least absolute values.
        dual = linprog(-lifted, A_eq=[np.ones(len(x)), x / x.std()], b_eq=[0, 0], bounds=(-1, 1))
        absolute = -dual.eqlin.marginals[1] / x.std()
        return {"Slope, squares": np.polyfit(x, lifted, 1)[0], "Slope, absolute values": absolute}

    drive(explorer, expected)


def test_rectangles(data):
    xs, ys, names = data
    explorer = figures.rectangles(xs, ys, names)

    def expected(point, x, y):
        xs[point], ys[point] = x, y  # a point stays where it was put
        (sxx, sxy), _ = np.cov(xs, ys) * (len(xs) - 1)
        slope = np.polyfit(xs, ys, 1)[0] if np.ptp(xs) else "undefined"
        return {"Sxx": sxx, "Sxy": sxy, "Slope, Sxy / Sxx": slope}

    drive(explorer, expected)


def test_an_upright_stack_has_no_slope():
    explorer = figures.rectangles(*HAND)
    for point in range(5):
        explorer.set(point=point, x=4.0)
    assert shown(explorer)["Slope, Sxy / Sxx"] == "undefined"


def test_projection():
    explorer = figures.projection([1, 2, 3], [-1, 4, 3])

    def expected(turn):
        *_, fitted, residual, _ = (
            np.diff(line.get_xydata(), axis=0)[0] for line in explorer.figure.axes[1].lines[1:]
        )
        drawn = np.degrees(np.arctan2(*residual[::-1]) - np.arctan2(*-fitted[::-1])) % 360
        angle = round(min(drawn, 360 - drawn))
        assert (angle == 90) == (turn == 90)
        return {"Angle at Ŷ, as drawn": angle, "Squared length of e": 6}

    drive(explorer, expected)


def test_groups_end_at_the_slope_of_the_fit_with_dummies():
    x, y, species = datasets.penguins("bill_length_mm", "bill_depth_mm", "species")
    within = np.column_stack([x, *(species == name for name in set(species))])
    slopes = {0: np.polyfit(x, y, 1)[0], 100: np.linalg.lstsq(within, y)[0][0]}
    drive(figures.groups(x, y, species), lambda percent: {"Slope": slopes[percent]})


def test_nine_assumptions():
    def expected(assumption, percent):
        sample = Samples(assumption, ASSUMPTIONS[assumption].strong * percent / 100, seed=SEED)
        columns = [np.ones((30, 1)), sample.x] + [sample.second] * (assumption == 8)
        coef = np.linalg.lstsq(np.hstack(columns), sample.y)[0].ravel()
        return {"Fitted intercept (true: 1)": coef[0], "Fitted slope (true: 2)": coef[1]}

    drive(figures.nine_assumptions(), expected)


def test_squares_are_square_on_the_screen_and_their_areas_are_the_residuals_squared():
    explorer = figures.fit_by_hand(*HAND)
    explorer.set(b0=2.0, b1=1.0)
    axes = explorer.figure.axes[0]
    paths = axes.collections[0].get_paths()
    sizes = np.array([np.ptp(axes.transData.transform(p.vertices), axis=0) for p in paths])
    assert sizes[:, 0] == pytest.approx(sizes[:, 1])
    assert [np.ptp(p.vertices[:, 1]) ** 2 for p in paths] == [1, 4, 1, 25, 0]


def test_the_bottom_of_the_bowl_can_be_reached():
    explorer = figures.bowl(*HAND)
    for control, label in zip(explorer.controls.values(), ["2.467", "1.133"], strict=True):
        control.label = label
    assert shown(explorer) == {"SSE": 25.47, "Left side of (13)": 0, "Left side of (21)": 0}


@pytest.mark.parametrize("name", [o.__name__ for o in ORACLES] + ["outlier", "rectangles"])
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 3], [2, 8]),
        ([1, 2, 4], [0.1] * 3),
        (np.add(HAND[0], 1.7e9), HAND[1]),
        ([-1, 0, 1], [0, 0, 0]),
    ],
    ids=["two points", "flat", "timestamps", "zeros"],
)
def test_odd_data_still_draw(name, x, y):
    explorer = getattr(figures, name)(x, y)
    for _ in settings(explorer):
        assert "nan" not in explorer.readout.value and "inf" not in explorer.readout.value
    explorer.close()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: figures.pivot([1, 1, 1], [1, 2, 3]), "does not vary"),
        (lambda: figures.pivot(np.eye(4)[:, :2], range(4)), "one predictor"),
        (lambda: figures.pivot(*HAND, names="xy"), "a pair"),
        (lambda: figures.groups(*HAND, "abc"), "one label"),
        (lambda: figures.projection(*HAND), "3 observations, not 5"),
        (lambda: figures.projection([1, 2, 3], [2, 4, 6]), "no angle"),
    ],
)
def test_what_cannot_be_drawn_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_names_stay_text_and_move_beside_the_picture_when_the_font_lacks_them():
    explorer = figures.pivot(*HAND, names=(r"$\oops$ é", "<b>몸무게"))
    drawn = [text.get_text() for text in explorer.figure.findobj(Text)]
    assert r"$\oops$ é" in drawn and not any("몸" in text for text in drawn)
    assert "y is &lt;b&gt;몸무게" in explorer.readout.value


def test_the_learners_matplotlib_settings_neither_leak_in_nor_change():
    plain = bytes(figures.pivot(*HAND).image.value)
    with matplotlib.style.context("dark_background"):
        settings = dict(matplotlib.rcParams.copy())
        assert bytes(figures.pivot(*HAND).image.value) == plain
        assert matplotlib.rcParams["text.color"] == settings["text.color"] == "white"


def test_moves_leave_nothing_behind():
    explorer = figures.fit_by_hand(*HAND)

    def objects_after_moves():
        for k in range(100):
            explorer.controls["b0"].index = k % 50
        gc.collect()
        return len(gc.get_objects())

    assert -objects_after_moves() + objects_after_moves() < 100
    assert Image.open(urlopen(bytes(explorer.image.value).decode())).size == (2 * 760, 2 * 340)
