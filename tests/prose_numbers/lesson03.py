import numpy as np

from prose_numbers.worked import Line, birds, hand, homework

x, y, dx, dy = hand.x, hand.y, hand.dx, hand.dy
table = np.column_stack([x, y, dx, dy, dx**2, dy**2, dx * dy])
height = 2 + hand.x_bar
penalties = 10 * (-2) ** 2, 50 * 0.2**2
four = sum([-4, -1, 0, 2])

TIES = {
    "or # from joining the end points": (y[-1] - y[0]) / (x[-1] - x[0]),
    "with its bottom at #": hand.b1,
    "That is #/# = #": (x @ dy, x @ dx, hand.b1),
    r"from \bar x = # and \bar y = #": (hand.x_bar, hand.y_bar),
    "--:|" + " | # | # | # | # | # | # | # |" * 6: (table, table.sum(axis=0)),
    "# and # again: the top": (hand.sxy, hand.sxx),
    "third point, (#, #)": (x[2], y[2]),
    "deviation is #, so its product is # at any height": (dx[2], dx[2] * dy[2]),
    "deviations add up to #": dx.sum(),
    "deviations added up to #": dy.sum(),
    r"\bar x times #": dy.sum(),
    "just as # = 7 - 3 + 3": 7 - 3 + 3,
    "The four add up to #, … answer = #": (four, -four),
    r"line is # + #x, or exactly \frac{#}{15} + \frac{#}{15}x": (
        hand.b0,
        hand.b1,
        15 * hand.b0,
        15 * hand.b1,
    ),
    "The slope is #, with flippers": birds.b1,
    "weighs # g for each": birds.b1,
    "by 1 mm, and it gains # g": birds.b1,
    "1 mm longer are, on average, # g": birds.b1,
    "200 mm flippers weigh # kg": 200 * birds.b1 / 1000,
    r"at \bar x = # is #, so m = # - # = #. And s = 1 - # = #": (
        hand.x_bar,
        height,
        height,
        hand.y_bar,
        height - hand.y_bar,
        hand.b1,
        1 - hand.b1,
    ),
    "2 + x, whose SSE was #": hand.score(2, 1),
    r"It is 12 + 10 \cdot (-2)^2 + 50 \cdot 0.2^2 = 12 + # + #. answer = #": (
        penalties,
        12 + sum(penalties),
    ),
    "slope of y on x is #": hand.b1,
    'One over that, #." It is #': (1 / hand.b1, Line(y, x).b1),
    "The product is #": hand.b1 * Line(y, x).b1,
    "Those are the # and the # of": (hand.sxy, hand.sxx),
    "hand example has # points": hand.n,
    "fit a line to x = #, #, #, #, # and y = #, #, #, #, #": (homework.x, homework.y),
    r"\bar x = #, \bar y = #, S_{xx} = # and S_{xy} = #, so the line is # + #x": (
        homework.x_bar,
        homework.y_bar,
        homework.sxx,
        homework.sxy,
        homework.b0,
        homework.b1,
    ),
    "residuals are #, #, #, #, #. They add up to #": (homework.e, homework.e.sum()),
    "hand example, # - # = #": (x @ y, hand.n * hand.x_bar * hand.y_bar, hand.sxy),
}
GIVEN = [
    "Guesses near 1",
    "a list are -4, -1, 0 and 2",
    "the line 2 + x",
    "n = 10 and S_{xx} = 50, … SSE of 12. A rival passes 2 below … steeper by 0.2",
    "m = -2 and s = 0.2. Add both penalties to 12",
    "took 47 equations",
    # The constants of a proved step, said in words.
    '"-1" again',
    "the factor -2",
    "both sides by -2",
    "reads 0 = 0",
    "would multiply to 1",
    "between -1 and 1",
    "It reaches 1 only",
    r"r^2 \le 1",
]
