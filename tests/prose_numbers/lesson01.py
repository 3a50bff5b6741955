from prose_numbers.worked import Line, birds, hand

three = Line([0, 1, 2], [1, 4, 3])
mean_point = hand.x_bar, hand.y_bar
height = 2 + 5
miss = 12 - height

TIES = {
    "- a. # - b. # - c. # - d. #": (miss, -miss, height, miss**2),
    "height is 2 + 5 = #, so the residual is 12 - # = #": (height, height, miss),
    "at 2 + 5 = # and the point is at 12, which is # above": (height, miss),
    "at the three points are #, # and #": 2 + three.x,
    "are 1 - #, 4 - # and 3 - #. Each has the square #. answer = #": (
        2 + three.x,
        max(three.misses(2, 1) ** 2),
        three.score(2, 1),
    ),
    "data set: # penguins": birds.n,
    "slope is about # grams": birds.b1,
    "and get #. It looks plausible beside the best SSE of #": (
        hand.misses(2, 1).sum() ** 2,
        hand.sse,
    ),
    "squares are #, #, #, # and #, which make #. The best line scores #": (
        hand.misses(2, 1) ** 2,
        hand.score(2, 1),
        hand.sse,
    ),
    r"(\bar x, \bar y) is (#, #)": mean_point,
    "For x = #, #, #, #, # and y = #, #, #, #, #, compute": (hand.x, hand.y),
    "flat line at height # on the hand example. Then try # - x": (hand.y_bar, sum(mean_point)),
    "flat line at 7 has residuals #, #, #, #, #.": hand.misses(7, 0),
    "11 - x slopes the wrong way, and has #, #, #, #, #. Both lists add up to #": (
        hand.misses(11, -1),
        hand.misses(11, -1).sum(),
    ),
    "both lines pass through (#, #)": mean_point,
    "residuals are #, #, #, #, # and #, #, #, #, #, so the SSEs are # and #": (
        hand.misses(3, 1),
        hand.misses(1, 1.5),
        hand.score(3, 1),
        hand.score(1, 1.5),
    ),
    "Both plain sums are #": hand.misses(3, 1).sum(),
}
GIVEN = [
    "a sample of 30 points",
    "get below 27",
    "line 2 + x",
    "of the point (5, 12)",
    "of the line at x = 5",
    "Three points are (0, 1), (1, 4) and (2, 3)",
    "lies 300 g above",
    "error is 300 g",
    "residual is 300 g",
    "score exactly 0",
    "the lines 3 + x and 1 + 1.5x",
    "a miss of +5 beside a miss of -5",
    # The numbers of assumptions.
    "Show only 1, 4 and 3",
    "Show 3 and 6",
    "a fan for 4, a stray point for 9. Others leave none. Under 3 and 6",
    "(a) 5: a warm day … 1 as well. (b) 4: … (c) 7:",
]
