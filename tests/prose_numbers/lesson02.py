import sympy as sp

from prose_numbers.worked import Line, birds, hand

nudge = (hand.score(1, 0) - hand.score(-1, 0)) / 2  # exact, for a parabola
b, b0, b1 = sp.symbols("b b0 b1")
inner = sp.diff(5 - 4 * b, b)
intercept = 70 - 4 * 6

TIES = {
    "b_0^2 + 3 b_0 b_1, … in b_0 is # b_0 + # b_1": sp.Poly(
        sp.diff(b0**2 + 3 * b0 * b1, b0)
    ).coeffs(),
    "nudge says # and the formula +#": (nudge, -nudge),
    "For (5 - 4b)^2, the outer derivative is 2(5 - 4b) and the inner is #, which makes #(5 - 4b)": (
        inner,
        2 * inner,
    ),
    "Both give #.": nudge,
    "inner derivative is -3, and twice that is #": 2 * -3,
    r"at 4 marks each, is 70 - 4 \cdot 6. answer = #": intercept,
    "The line is # + 4x, and it passes through (6, 70)": intercept,
    "no flippers weighs # g": birds.b0,
    "run from # to # mm": (birds.x.min(), birds.x.max()),
    r"grows by 100, so \hat\beta_0 falls by #\hat\beta_1. … by #": (
        (hand.b0 - Line(hand.x + 100, hand.y).b0) / hand.b1,
        Line(hand.x, hand.y + 100).b0 - hand.b0,
    ),
    "#, by the first normal equation": -sum([2, -3, 1, 4]),
    "hand example has # points": hand.n,
}
GIVEN = [
    "the line 0 + 0x",
    "2 + 3x",
    "revise for 6 hours on average, and score 70 … is 4 marks",
    "to 0 hours",
    "From 6 hours",
    "for a slope of 0",
    "Add 100 to every x_i. … add 100 to every y_i",
    "line are 2, -3, 1 and 4",
    # The constants of a proved step, said in words.
    '"1", with the sign lost',
    "their derivatives are 0",
    "gives 2 times the residual, times -1",
    "(10) is -1",
    "The 2 and the -1",
    "(12) by -2",
    "factors 2 and b_0 … constant 3 b_1",
    "add 3b₁",
]
