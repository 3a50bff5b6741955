"""Fresh numbers, and pencil work."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from lib import check, practice
from lib.checking.pencil import Pencil, agrees
from lib.exercises import EXERCISES, PROBLEMS


def by_statsmodels(problem):
    x, y = problem.x, problem.y
    peer = sm.OLS(y, sm.add_constant(x)).fit()
    (sxx, sxy), _ = 4 * np.cov(x, y)
    key = {"x_bar": x.mean(), "y_bar": y.mean(), "Sxx": sxx, "Sxy": sxy}
    key |= {"intercept": peer.params[0], "slope": peer.params[1], "R2": peer.rsquared}
    key["score"] = np.sum((y - 1 - 2 * x) ** 2)
    key |= {"SST": peer.centered_tss, "SSR": peer.ess, "SSE": peer.ssr}
    key |= {
        "MSR": peer.mse_model,
        "MSE": peer.mse_resid,
        "F": peer.fvalue,
        "SE": peer.bse[1],
        "t": peer.tvalues[1],
    }
    ahead = peer.get_prediction([1, x.max() - 0.5])
    [guess], [error] = ahead.predicted_mean, ahead.se_obs
    key |= {
        "guess": guess,
        "SE_new": error,
        "low": guess - 3.182 * error,
        "high": guess + 3.182 * error,
    }
    return {name: key[name] for name in problem.answers}


@pytest.mark.parametrize("kind", PROBLEMS)
@given(seed=st.text(max_size=9))
def test_the_key_is_right_and_rounding_passes(kind, seed):
    problem = practice(kind, seed)
    key = by_statsmodels(problem)
    assert problem.answers == pytest.approx(key)
    assert problem.x.mean() % 1 == problem.y.mean() % 1 == 0
    assert problem.check(**{name: round(value, 2) for name, value in key.items()}).correct
    assert problem.check(
        **{name: str(Fraction(v).limit_denominator(9999)) for name, v in key.items()}
    ).correct
    for name, value in key.items():
        assert (
            problem.check(**key | {name: 1.1 * value + 0.1 * np.sign(value or 1)}).correct is False
        )
    assert problem.check(**dict.fromkeys(key, ...)).correct is None


def test_a_seed_gives_the_same_problem_after_a_restart_and_no_seed_a_new_one():
    code = "from lib import practice; print(practice('line', ' KIM  민지').y)"
    assert subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", code], text=True
    ).strip() == str(practice("line", "Kim 민지").y)
    assert len({repr(practice("line")) for _ in range(5)}) > 1
    assert "<b>x" not in practice("line", "<b>x")._repr_html_()


def test_an_early_slip_is_named_and_not_blamed_twice():
    problem = practice("line", 1)
    x, y, key = problem.x, problem.y, by_statsmodels(problem)
    slope = key["Sxy"] / (x @ x)
    feedback = problem.check(
        **key | {"Sxx": x @ x, "slope": slope, "intercept": y.mean() - slope * x.mean()}
    )
    assert [line.mark for line in feedback.lines] == [*"✓✓✗✓→→"]
    assert (
        feedback.message
        == "Not yet. Start with Sxx: That squares x itself. Subtract the mean first."
    )
    assert "x and y are swapped" in problem.check(slope=np.polyfit(y, x, 1)[0]).message
    assert problem.check(x_bar=x.mean()).message == "Right so far. Next is y_bar."
    assert (
        "not a number" in problem.check(Sxx=[1]).message
        and "has no 'b'" in problem.check(b=1).message
    )


@pytest.mark.parametrize(
    ("answer", "exact", "verdict"),
    [
        (1.13, 17 / 15, True),
        (1.1, 17 / 15, True),
        (1, 17 / 15, False),
        (0.6, 0.6021, True),
        (200, 201, False),
        (30, 30.4, False),
        (1.15, 17 / 15, False),
    ],
)
def test_sensible_rounding(answer, exact, verdict):
    assert agrees(answer, exact) is verdict


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if isinstance(e, Pencil)])
def test_each_slip_in_pencil_work_gets_its_own_message(name):
    for message, slip in EXERCISES[name].mistakes.items():
        assert check(name, slip).message == f"Not yet. {message}"
    for odd in ("abc", None, [[1], [2, 3]], 1e400, {}, 1j, [], 12345):
        assert check(name, odd).correct is False
