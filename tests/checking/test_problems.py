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
from lib.checking.pencil import Pencil, worked_out
from lib.exercises import EXERCISES, PROBLEMS
from lib.text import read_number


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
    if "reject" in problem.answers:
        test = peer.t_test(([0, 1], problem.given["claim"]))
        key |= {"t": test.tvalue.item(), "reject": "yes" if test.pvalue < 0.05 else "no"}
    return {name: key[name] for name in problem.answers}


@pytest.mark.parametrize("kind", PROBLEMS)
@given(seed=st.text(max_size=9))
def test_the_key_is_right(kind, seed):
    problem = practice(kind, seed)
    key = by_statsmodels(problem)
    assert problem.answers == pytest.approx(key)
    assert problem.x.mean() % 1 == problem.y.mean() % 1 == 0
    fractions = {
        name: value if name == "reject" else str(Fraction(value).limit_denominator(10**12))
        for name, value in key.items()
    }
    assert problem.check(**fractions).correct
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
        (1.133, 17 / 15, True),
        (1.132, 17 / 15, False),
        (1.1, 17 / 15, False),
        (1.14, 17 / 15, False),
        (1.46, 22 / 15, False),
        (200, 201, False),
        (12.2, 12.25, True),
        (12.3, 12.25, True),
        ([7, ...], [7, 11], None),
        ((1, 5), 1.5, False),
    ],
)
def test_pencil_work_is_exact_or_has_three_figures(answer, exact, verdict):
    assert Pencil(exact, "").judge(answer).correct is verdict


@pytest.mark.parametrize(
    ("kind", "seed", "answers", "mark", "words"),
    [
        ("prediction", 9, {"low": -12.0, "high": 18.0}, "✓", ""),
        ("anova", 60, {"MSE": 12.0}, "✓", ""),
        ("anova", 60, {"MSE": 35.9}, "✗", "SSE itself"),
        ("anova", 60, {"SSR": -84.1}, "✗", "never negative"),
        ("sums", 1, {"R2": 0.71}, "✗", "three significant figures"),
        ("anova", 12, {"SSE": 32.1}, "✗", "That is close"),
        ("prediction", 4, {"guess": 3.48}, "✗", "That is close"),
        ("sums", 1, {"R2": 0.4}, "✗", "Work this one out again."),
    ],
)
def test_rounding_is_mentioned_only_for_a_near_miss(kind, seed, answers, mark, words):
    lines = practice(kind, seed).check(**answers).lines
    assert {line.mark for line in lines} == {mark} and words in lines[-1].note


def test_the_cut_offs_are_those_of_the_tables_and_both_decisions_occur():
    assert "= 3.182." in practice("t test", 1)._repr_html_()
    assert "= 10.13." in practice("anova", 1)._repr_html_()
    problem = practice("standard error", 1)
    assert "That is σ̂" in problem.check(SE=problem.answers["MSE"] ** 0.5).message
    decisions = [practice("test a slope", seed).answers["reject"] for seed in range(40)]
    assert 10 < decisions.count("yes") < 30
    assert practice("test a slope", 1).check(reject="no").correct is False


@pytest.mark.parametrize(
    ("typed", "value"),
    [("3/2", 1.5), ("1e-2", 0.01), ("1,5", 1.5), ("50%", 0.5), (" −4 ", -4), ("1,234.5", 1234.5)]
    + [("0,125", 0.125), ("1,234,567", 1234567), ("１２", 12), (Fraction(1, 4), 0.25)],
)
def test_a_typed_number(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize("typed", ["1,500", "", "nan", "1/0", "1/", "5%%", "1.2.3", True, None])
def test_what_is_not_one_number_is_refused(typed):
    with pytest.raises(ValueError, match="two ways|not a number"):
        read_number(typed)


@pytest.mark.parametrize("name", [name for name, e in EXERCISES.items() if isinstance(e, Pencil)])
def test_each_slip_in_pencil_work_gets_its_own_message(name):
    for message, slip in EXERCISES[name].mistakes.items():
        assert check(name, worked_out(slip).exact).message == f"Not yet. {message}"
    for odd in ("abc", None, [[1], [2, 3]], 1e400, {}, 1j, [], 12345):
        assert check(name, odd).correct is False
