"""The figures of a table: what they draw, and their numbers, against plain NumPy."""

import numpy as np
import pytest
import statsmodels.api as sm
from course import HAND
from figures.driving import (
    boxes,
    curve,
    drive,
    line,
    on_show,
    points,
    settings,
    shown,
    span,
    squares,
    sticks,
    to_figures,
    to_places,
    total,
)
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from lib import datasets, figures
from lib.drawing.explorer import Explorer
from lib.figures.lesson01_assumptions import least_absolute
from lib.figures.scene import MOST_POINTS, MOST_SHAPES, spaced
from lib.text import number

pytestmark = pytest.mark.filterwarnings("ignore:Glyph")
RNG = np.random.default_rng(0)
DATA = {
    "hand": (*HAND, ("x", "y")),
    "penguins": (
        *datasets.penguins("flipper_length_mm", "body_mass_g"),
        ("flipper (mm)", "body mass (g)"),
    ),
    "falling": (
        t := RNG.normal(0, 1e-4, 900),
        RNG.normal(-3e7 * t - 5e3, 2e3),
        ("$a_b$", "몸무게"),
    ),
}


class Table:
    def __init__(self, x, y):
        self.x, self.y, self.d = x, y, x - x.mean()
        self.b1, self.b0 = np.polyfit(x, y, 1)
        self.shown = spaced(x, MOST_POINTS)
        self.few = self.shown[spaced(x[self.shown], MOST_SHAPES)]
        self.mean = {"mean": points(x.mean(), y.mean())}

    def sse(self, b0, b1):
        return np.sum((self.y - b0 - b1 * self.x) ** 2)

    def pivoted(self, b1):
        return np.mean(self.y - b1 * self.x)

    def marks(self, b0, b1, lift=0):
        x, y = self.x[self.shown], (self.y + lift)[self.shown]
        return {
            "points": points(x, y),
            "line": line(b0, b1),
            "residuals": sticks(x, y, b0 + b1 * x),
        }

    def squares(self, start, end):
        return squares(*(v[self.few] for v in np.broadcast_arrays(self.x, start, end)))


def touching(f, at, step):
    """A parabola's slope at a point, and the checks of it, its tangent and the dot."""
    slope = total(np.array([f(at + step), -f(at - step)])) / (2 * step)
    tangent = curve(lambda b: f(at) + slope * (b - at))
    return slope, {"parabola": curve(f), "tangent": tangent, "dot": points(at, f(at))}


def sums(y, fitted):
    sst, ssr, sse = (np.sum(v**2) for v in (y - y.mean(), fitted - y.mean(), y - fitted))
    bars = {"SST": (0, sst), "SSR": (0, ssr), "SSE": (ssr, ssr + sse), "gap": (ssr + sse, sst)}
    gap = total(np.array([sst, -ssr, -sse]))
    numbers = {"SST": sst, "SSR": ssr, "SSE": sse, "SST − SSR − SSE": gap}
    return numbers, {f"{name} bar": span(0, *ends) for name, ends in bars.items()}


def warm_up(t, height):
    return {"Sum of squared misses": t.sse(height, 0)}, t.marks(height, 0)


def fit_by_hand(t, b0, b1, reveal):
    best = t.sse(t.b0, t.b1)
    goal = float(f"{1.06 * best:.3g}")
    equation = f"{number(t.b0)} + {number(t.b1)}x".replace("+ −", "− ")
    numbers = {
        "Your SSE": t.sse(b0, b1),
        "Goal": f"below {number(goal)}",
        "Best (dashed)": equation if reveal else "hidden",
        "Its SSE": best if reveal else "hidden",
    }
    return numbers, t.marks(b0, b1) | {
        "squares": t.squares(t.y, b0 + b1 * t.x),
        "handles": curve(lambda x: b0 + b1 * x),
        "SSE": span(1, 0, t.sse(b0, b1)),
        "goal": points(0.48, goal),
        **({"best": line(t.b0, t.b1)} if reveal else {}),
    }


def why_squares(t, b1):
    scores = {
        "Sum of residuals": lambda b: 0,
        "Sum of absolute values": lambda b: abs(t.y - t.y.mean() - b * t.d).sum(),
        "Sum of squares": lambda b: t.sse(t.pivoted(b), b),
    }
    marks = t.marks(t.pivoted(b1), b1) | t.mean
    for name, f in scores.items():
        marks |= {name: points(b1, f(b1)), f"{name} curve": curve(f)}
    return {name: f(b1) for name, f in scores.items()}, marks


def parabola(t, b0, b1):
    slope, marks = touching(lambda b: t.sse(b, b1), b0, t.y.std())
    e = t.y - b0 - b1 * t.x
    marks |= {"above": span(1, 0, e[e > 0].sum()), "below": span(1, 0, -e[e < 0].sum())}
    numbers = {"SSE": e @ e, "Tangent's slope": slope, "Sum of residuals": total(e)}
    return numbers, marks | t.marks(b0, b1) | t.mean


def pivot(t, b1):
    slope, marks = touching(lambda b: t.sse(t.pivoted(b), b), b1, t.b1)
    b0 = t.pivoted(b1)
    numbers = {"SSE": t.sse(b0, b1), "Tangent's slope": slope, "Intercept, by (18)": b0}
    return numbers, marks | t.marks(t.pivoted(b1), b1) | t.mean


def bowl(t, b0, b1):
    def rings(_plot, xy):
        levels = np.array([t.sse(*at) for at in xy]).reshape(6, -1)[:, :-1]
        assert np.ptp(levels, axis=1) == pytest.approx(0, abs=1e-9 * levels.max())

    def solves(column):
        def check(_plot, xy):
            assert np.ptp(xy, axis=0).any()
            for a, b in xy:
                assert column @ (t.y - a - b * t.x) == pytest.approx(
                    0, abs=1e-9 * abs(column) @ abs(t.y)
                )

        return check

    e = t.y - b0 - b1 * t.x
    marks = {"rings": rings, "first": solves(t.x**0), "second": solves(t.x), "dot": points(b0, b1)}
    numbers = {"SSE": e @ e, "Left side of (13)": total(e), "Left side of (21)": total(t.x * e)}
    return numbers, marks | t.marks(b0, b1)


def three_sums(t, b1, lift):
    fitted = t.y.mean() + lift + b1 * t.d
    numbers, marks = sums(t.y, fitted)
    return numbers, marks | {
        "points": t.marks(0, 0)["points"],
        "mean": line(t.y.mean(), 0),
        "line": line(t.pivoted(b1) + lift, b1),
        "SST squares": t.squares(t.y, t.y.mean()),
        "SSR squares": t.squares(fitted, t.y.mean()),
        "SSE squares": t.squares(t.y, fitted),
    }


def triangle(t, b1):
    numbers = sums(t.y, t.y.mean() + b1 * t.d)[0]
    a, b = b1 * t.d, t.y - t.y.mean() - b1 * t.d
    angle = np.degrees(np.arccos(-a @ b / np.linalg.norm(a) / np.linalg.norm(b)))

    def square(area):
        def check(plot, xy):
            assert plot.pixel[0] == pytest.approx(plot.pixel[1])
            sides = np.diff(xy[0], axis=0, append=xy[0, :1])
            assert (sides**2).sum(axis=1) == pytest.approx([area] * 4)
            assert sides[0] @ sides[1] == pytest.approx(0)

        return check

    marks = {name: square(numbers[name] / numbers["SST"]) for name in ("SST", "SSR", "SSE")}
    if angle == pytest.approx(90):
        marks["corner"] = lambda _, xy: np.testing.assert_almost_equal(
            np.dot(*np.diff(xy, axis=0)), 0
        )
    return numbers | {"Angle at the top": to_places(angle, 1)}, marks | t.marks(
        t.pivoted(b1), b1
    ) | t.mean


def no_intercept(t, lift):
    y = t.y + lift
    [b1] = np.linalg.lstsq(t.x[:, None], y)[0]
    numbers, marks = sums(y, b1 * t.x)
    numbers |= {"Sum of residuals": total(y - b1 * t.x), "R²": 1 - numbers["SSE"] / numbers["SST"]}
    return numbers, marks | t.marks(0, b1, lift) | {
        "mean": line(y.mean(), 0),
        "origin": points(0, 0),
    }


ORACLES = [
    warm_up,
    fit_by_hand,
    why_squares,
    parabola,
    pivot,
    bowl,
    three_sums,
    triangle,
    no_intercept,
]


@pytest.fixture(params=DATA)
def data(request):
    x, y, names = DATA[request.param]
    return np.array(x, dtype=float), np.array(y, dtype=float), names


def assert_notes(explorer: Explorer, x: np.ndarray) -> None:
    """The numbers in the sentences below the readouts."""
    notes = on_show(explorer)
    marks = {name: mark for plot in explorer.picture.plots for name, mark in plot.marks.items()}
    if "from its mean" in notes:
        assert f"from its mean ({number(x.mean())})" in notes
    if (drawn := len(marks["points"].get_xydata())) < len(x):
        assert f"{drawn} of {len(x):,} points are drawn" in notes
    if "squares are drawn" in notes:
        drawn = len(marks.get("squares", marks.get("SSE squares")).get_paths())
        assert f"Only {drawn} squares" in notes


@pytest.mark.parametrize("oracle", ORACLES)
def test_a_figure_of_data(oracle, data):
    x, y, names = data
    explorer = getattr(figures, oracle.__name__)(x, y, names)
    table = Table(x - x.mean() if "measured from its mean" in on_show(explorer) else x, y)
    assert np.ptp(y) > 0.5 * np.ptp(
        next(p for p in explorer.picture.plots if "points" in p.marks).ylim
    )
    assert_notes(explorer, x)
    drive(explorer, lambda **setting: oracle(table, **setting))


def by_linear_program(x, y):
    """The dual of least absolute values: its multipliers are the line, and its value the score."""
    dual = linprog(-y, A_eq=[np.ones(len(x)), x / x.std()], b_eq=[0, 0], bounds=(-1, 1))
    return -dual.eqlin.marginals / [1, x.std()], -dual.fun


@pytest.mark.parametrize(
    "table", [*DATA.values(), ([1, 2, 3], [1, 1, 3]), ([1, 2, 3, 4], [1, 2, 3, 4])]
)
def test_outlier(table):
    x, y = np.array(table[:2], dtype=float)
    explorer = figures.outlier(*table)
    ringed = explorer.picture.plots[0].marks["ring"].get_xydata()[0]
    [k, *_] = np.flatnonzero((x == ringed[0]) & (y == ringed[1]))

    def oracle(lift):
        t = Table(x, y + lift * (np.arange(len(x)) == k))
        # Several lines can tie for the least absolute values. The drawn one must be among them.
        b1, b0 = np.polyfit(*explorer.picture.plots[0].marks["absolute"].get_data(), 1)
        least = by_linear_program(x, t.y)[1]
        assert abs(t.y - b0 - b1 * x).sum() == pytest.approx(least, abs=1e-7)
        marks = t.marks(t.b0, t.b1) | {"ring": points(x[k], t.y[k]), "absolute": line(b0, b1)}
        del marks["residuals"]
        return {"Slope, squares": t.b1, "Slope, absolute values": b1}, marks

    drive(explorer, oracle)


@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(-9, 9)), min_size=1, max_size=9),
    st.sampled_from([10, 10**4]),
)
def test_least_absolute_values_with_ties_and_a_far_x(pairs, far):
    x, y = np.array([*pairs, (far, 3)], dtype=float).T
    b0, b1 = least_absolute(x, y)
    assert abs(y - b0 - b1 * x).sum() == pytest.approx(by_linear_program(x, y)[1], abs=1e-5)


def test_rectangles(data):
    xs, ys, names = data
    explorer, t = figures.rectangles(xs, ys, names), Table(xs.copy(), ys.copy())

    def oracle(point, x, y):
        xs[point], ys[point] = x, y  # a point stays where it was put
        (sxx, sxy), _ = np.cov(xs, ys) * (len(xs) - 1)
        slope, x_bar, y_bar = sxy / sxx if np.ptp(xs) else np.nan, xs.mean(), ys.mean()
        signs = np.sign((xs - x_bar) * (ys - y_bar))[t.few]
        adding, taking = (
            boxes(x_bar, y_bar, xs[t.few[signs == s]], ys[t.few[signs == s]]) for s in (1, -1)
        )
        return {"Sxx": sxx, "Sxy": sxy, "Slope, Sxy / Sxx": slope if np.ptp(xs) else "undefined"}, {
            "adding": adding,
            "taking": taking,
            "means": lambda _, xy: np.testing.assert_allclose(
                [xy[:2, 1], xy[3:, 0]], [[y_bar] * 2, [x_bar] * 2]
            ),
            "line": line(y_bar - slope * x_bar, slope),
            "points": points(xs[t.shown], ys[t.shown]),
            "ring": points(x, y),
        }

    drive(explorer, oracle)


def test_projection():
    explorer, t = (
        figures.projection([1, 2, 3], [-1, 4, 3]),
        Table(np.array([1, 2, 3]), np.array([-1, 4, 3])),
    )

    def oracle(turn):
        marks = explorer.picture.plots[1].marks
        tip = {name: marks[name].get_xydata()[1] for name in "1xŶeY"}
        a, b = -tip["Ŷ"], tip["Y"] - tip["Ŷ"]
        angle = round(np.degrees(np.arccos(a @ b / np.linalg.norm(a) / np.linalg.norm(b))))
        assert (angle == 90) == (turn == 90)
        if turn == 90:  # seen edge on, lengths are true: Ŷ = (0, 2, 4) and e = (−1, 2, −1)
            assert [a @ a, b @ b] == pytest.approx([20 / 26, 6 / 26])
        tip["x"] = (
            (tip["Ŷ"] + 2 * tip["1"]) / 2 * 0.7 * (26 / 14) ** 0.5
        )  # Ŷ = −2·1 + 2x, shortened
        checks = {name: points(*np.transpose([(0, 0), tip[name]])) for name in "1xŶY"}
        checks["e"] = points(*np.transpose([tip["Ŷ"], tip["Y"]]))
        for name in tip:
            checks[f"{name} head"] = lambda plot, xy, at=tip[name]: points(*at)(plot, xy[0, 0])
        checks["plane"] = lambda _, xy: np.testing.assert_equal(
            np.ptp(xy[0, :, 1]) < 1e-9, turn == 90
        )
        if turn == 90:
            checks["corner"] = lambda _, xy: np.testing.assert_almost_equal(
                np.dot(*np.diff(xy, axis=0)), 0
            )
        return {"Angle at Ŷ, as drawn": angle, "Squared length of e": 6}, checks | t.marks(-2, 2)

    drive(explorer, oracle)


def test_groups():
    x, y, species = datasets.penguins("bill_length_mm", "bill_depth_mm", "species")
    members = [species == name for name in sorted(set(species))]
    slopes = {
        0: np.polyfit(x, y, 1)[0],
        100: np.linalg.lstsq(np.column_stack([x, *members]), y)[0][0],
    }

    def oracle(percent):
        marks = {"line": line(np.mean(y - slopes[percent] * x), slopes[percent])}
        for k, inside in enumerate(members):
            moved = (v[inside] + percent / 100 * (v.mean() - v[inside].mean()) for v in (x, y))
            marks[f"group {k}"] = points(*moved)
        return {"Slope": slopes[percent]}, marks

    korean = np.select(members, ["가마우지", "나" * 40, "다람쥐"], "")
    drive(figures.groups(x, y, species), oracle)
    assert "가마우지" in figures.groups(x, y, korean).front.value


def test_quartet():
    def oracle(which):
        t = Table(*datasets.anscombe()[which - 1])
        marks = {"residuals": points(t.x, t.y - t.b0 - t.b1 * t.x), "zero": line(0, 0)}
        values = {"Intercept": t.b0, "Slope": t.b1, "R²": np.corrcoef(t.x, t.y)[0, 1] ** 2}
        numbers = {label: to_figures(value, 2) for label, value in values.items()}
        assert list(numbers.values()) == [3, 0.5, 0.67]  # the same for all four
        return numbers, t.marks(t.b0, t.b1) | marks

    drive(figures.quartet(), oracle)


def test_a_vertical_stack_has_no_slope():
    explorer = figures.rectangles(*HAND)
    for point in range(5):
        explorer.set(point=point, x=4.0)
    assert shown(explorer)["Slope, Sxy / Sxx"] == "undefined"


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", [o.__name__ for o in ORACLES] + ["outlier", "rectangles"])
def test_odd_data_give_a_picture_or_a_plain_error(name):
    x, y = np.array(HAND, dtype=float)
    tables = [([1, 3], [2, 8]), ([1, 2, 4], [0.1] * 3), (x + 1.7e9, y), ([-1, 0, 1], [0, 0, 0])]
    tables += [(x * 10.0**a, y * 10.0**b) for a in (-300, -40, 40) for b in (-40, 40, 300)]
    tables += [(x, y + 1e9), (x + 1e15, y), (x, y * 0 + 1e30)]
    for table in tables:
        try:
            explorer = getattr(figures, name)(*table)
        except ValueError as error:
            assert any(words in str(error) for words in ("to draw", "too little", "flat")), error
            assert max(np.abs(table[0])) > 1e9 or min(np.abs(table[0])) < 1e-9 or name == "triangle"
            continue
        for _ in settings(explorer):
            assert "nan" not in on_show(explorer) and "inf" not in on_show(explorer)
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


ENGEL = sm.datasets.engel.load_pandas().data.to_numpy().T


def test_leave_one_out():
    x, y = ENGEL
    peer = sm.OLS(y, sm.add_constant(x)).fit()
    influence = peer.get_influence()
    cook = influence.cooks_distance[0]

    def oracle(rank):
        k = x.argsort()[rank - 1]
        b1, b0 = np.polyfit(np.delete(x, k), np.delete(y, k), 1)
        marks = {"all": line(*peer.params), "line": line(b0, b1), "points": points(x, y)}
        marks |= {
            "ring": points(x[k], y[k]),
            "distances": points(x, cook),
            "dot": points(x[k], cook[k]),
        }
        return {
            "Slope of all": peer.params[1],
            "Slope without it": b1,
            "Its leverage": to_figures(influence.hat_matrix_diag[k], 2),
            "Its Cook's distance": to_places(cook[k], 2),
        }, marks

    drive(figures.leave_one_out(x, y), oracle)


def test_straighten():
    def oracle(percent):
        x, y = ((v - v.min()) / np.ptp(v) for v in (np.log(ENGEL) if percent else ENGEL))
        peer = sm.OLS(y, sm.add_constant(x)).fit()
        marks = {"line": line(*peer.params), "points": points(x, y), "zero": line(0, 0)}
        marks["residuals"] = points(x, peer.resid / abs(peer.resid).max())
        return {
            "Largest Cook's distance": to_figures(peer.get_influence().cooks_distance[0].max(), 2),
            "Robust SE ÷ usual SE": to_figures(peer.HC3_se[1] / peer.bse[1], 2),
        }, marks

    drive(figures.straighten(*ENGEL), oracle)


@pytest.mark.parametrize(
    "data", [HAND, ([1, 2, 4, 5, 8], [9, 7, 4, 5, -3]), ([181, 190, 210, 230], [3, 4, 4, 6])]
)
def test_the_line_fitted_by_hand_never_leaves_the_plot(data):
    explorer = figures.fit_by_hand(*data)
    plot = explorer.picture.plots[0]
    for setting in settings(explorer):
        along = np.linspace(*plot.to_pixels.transform(plot.marks["line"].get_xydata()), 1000)
        share_on_show = plot.box.count_contains(along) / 1000
        assert share_on_show * np.hypot(*(along[-1] - along[0])) > 40, setting  # pixels
    explorer.close()
