import numpy as np
from scipy import integrate, stats

from prose_numbers.ties import Roughly
from prose_numbers.worked import Line, hand

N = 30
x = np.linspace(0, 10, N)
d = x - x.mean()
w = d / (d @ d)
unexplained = np.eye(N) - 1 / N - np.outer(d, w)


def coverage(covariance):
    """The percentage of 95% intervals that hold the true slope, with normal errors.

    One does when a quadratic form in the errors is negative. Imhof's integral gives that chance.
    """
    form = np.outer(w, w) - stats.t.ppf(0.975, N - 2) ** 2 * unexplained / (N - 2) / (d @ d)
    roots = np.linalg.eigvals(form @ covariance).real
    roots /= abs(roots).max()

    def wave(u):
        return np.sin(np.arctan(roots * u).sum() / 2) / u / np.prod(1 + (roots * u) ** 2) ** 0.25

    return 100 * (0.5 - integrate.quad(wave, 0, np.inf)[0] / np.pi)


def leaning(correlation):
    return correlation ** abs(np.subtract.outer(range(N), range(N)))


# An exponential has the skewness 2.
skewed = np.sum((np.random.default_rng(0).exponential(size=(200_000, N)) @ unexplained) ** 2, 1)
low, high = stats.chi2.interval(0.95, N - 2)
spread = np.exp(3 * d / 5)
drifting = Roughly(coverage(leaning(0.7)), 10)
confounded = 0.6 * 1 / 3  # the correlation, times σ over the standard deviation of x
shrink = 3**2 / (3**2 + 1.5**2)
share = 4**2 / (4**2 + 3**2)
lifted = Line(x, 1 + 2 * x + 3)
many = np.linspace(-5, 5, 1000)

TIES = {
    r"\hat\sigma^2 averages # and not 1": 1 + Line(x, 0.2 * d**2).mse,
    "normality: its coverage falls to about #%": 100 * np.mean((low <= skewed) & (skewed <= high)),
    "now follow # + #x. The slope gains 3 … answer = [#, #]": [lifted.b0, lifted.b1] * 2,
    "and coverage falls to about #%": coverage(np.diag(spread)),
    "Bids near 90%. It is about #%": drifting,
    "With 30 such points, … only about #% of the time. What will it cover with 300": drifting,
    "Still about #%": drifting,
    "narrow around #": 2 + confounded,
    "correlation of 0.6 the slope is too high by #": confounded,
    "two variances are # and #": (3**2, 1**2),
    r"from # parts to #, so the slope is 2 \cdot # / #. answer = #": (
        [3**2, 3**2 + 1] * 2,
        2 * 3**2 / (3**2 + 1),
    ),
    "3^2 / (3^2 + 1.5^2) = # at full strength, which turns 2 into #": (shrink, 2 * shrink),
    "At 0.95 that is #": 1 / (1 - 0.95**2),
    "has the weight #. Its y is recorded 5 too high": w[-1],
    r"grows by # \cdot 5. answer = #": (w[-1], round(w[-1], 4) * 5),
    "shrunk by # / (# + #) = #, so the true slope is about 1.6 / # = #": (
        4**2,
        4**2,
        3**2,
        share,
        share,
        1.6 / share,
    ),
    "Too high: nearly #%": coverage(leaning(-0.7)),
    "x = #, #, #, #, #, and one y is recorded 3": hand.x,
    "By 3w_i: #, # and #": 3 * hand.dx[[0, 2, -1]] / hand.sxx,
    "slope stays at # only because": Line(x, 1 + 2 * x + 0.2 * d**2).b1,
    "with 1,000 points the bias is only #": 5 * many[-1] / (many @ many),
}
GIVEN = [
    "mystery sample of 100 points",
    "close to 95%",
    "2,000 samples",
    "2,000 slopes",
    r"has 30 points … \sigma = 1, … from 0 to 10",
    "prediction at x = 10",
    "where x is 10",
    "mean stays 0, and their variance 1",
    "30 dice",
    "30 weighted errors",
    "adds up 30 errors",
    "reads 3 too high, so 3 is added",
    "cloud by 3",
    "slope gains 3 times",
    "Nearly 95%",
    "About 80%",
    "Ask 30 people … than 30 opinions. … of 300",
    "for 30 points and for 300",
    "so 30 points carry",
    "Are 300 copied … than 30",
    "true slope is 2. … deviation of 3, and the noise has one of 1",
    "Add 1 to one slope, and take 1",
    "At 1, no fit",
    "to point 15",
    "averages 5 and not 0",
    "in sample 3",
    "deviation of 4, … deviation is 3. The fitted slope is 1.6",
    # The numbers of assumptions.
    "| 1 Linear … | 2 … | 3 … | 4 … | 5 … | 6 … | 7 … | 8 … | 9 Reliable",
    "name 6, 7 and 9. Only 9 shows, and 1 joins",
]
