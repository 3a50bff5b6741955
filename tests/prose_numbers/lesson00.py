from prose_numbers.worked import hand

x, n = hand.x, hand.n

TIES = {
    "x are #, #, #, # and #, which add up to #": (x, x.sum()),
    r"three rules: 3 \cdot # + # \cdot 2 = #": (x.sum(), n, sum(3 * x + 2)),
    r"= 2 \cdot 30 - #. answer = #": (10 * 1, 2 * 30 - 10),
    r"# + # + # + # + # = #, and 2 \cdot # - # \cdot 3 = #": (
        2 * x - 3,
        sum(2 * x - 3),
        x.sum(),
        n,
        sum(2 * x - 3),
    ),
    "For x = #, #, #, #, #, work out … (2x_i - 3)": x,
    "For x = 1, 1 they are # and #": (1**2 + 1**2, (1 + 1) ** 2),
    "That divides by #": n,
}
GIVEN = [
    "3u_i + 2 the 2 is added once",
    "(3x_i + 2), found",
    "3 when n = 5?",
    '"3", because',
    "Add up 3x + 2",
    "Ten numbers add up to 30",
]
