"""Both errors of the rule for totals. Run this file to measure them on more tables."""

import sys

import numpy as np
import pandas as pd
import pytest

from lib.tables import summaries

CLEAN = {
    "counter and small counts": lambda r, n: [np.arange(1, n + 1), r.poisson(3, n)],
    "years and small counts": lambda r, n: [np.arange(2000, 2000 + n), r.poisson(3, n)],
    "counter and doubling": lambda r, n: [np.arange(n), r.poisson(2.0 ** np.arange(n))],
    "days and doubling": lambda r, n: [
        [f"day {k}" for k in range(n)],
        r.poisson(2.0 ** np.arange(n)),
    ],
    "growth": lambda r, n: [np.sort(r.integers(1, 99, n)), r.poisson(5 * 1.3 ** np.arange(n))],
    "small counts": lambda r, n: r.poisson(2, (3, n)),
    "many small counts": lambda r, n: r.poisson(3, (20, n)),
    "rare counts": lambda r, n: r.poisson(0.5, (2, n)),
    "skewed counts": lambda r, n: r.geometric(0.1, (2, n)),
    "ratings": lambda r, n: r.integers(1, 6, (3, n)),
    "one rating": lambda r, n: r.integers(1, 6, (1, n)),
    "half stars": lambda r, n: r.integers(1, 11, (2, n)) / 2,
    "two digits": lambda r, n: r.integers(10, 100, (2, n)),
    "measurements": lambda r, n: r.normal(50, 10, (2, n)).round(1),
    "both signs": lambda r, n: r.normal(0, 10, (2, n)).round(1),
}
PLACES = ["last", "first", "middle"]


def doubted(columns, keep=()):
    return summaries.find(pd.DataFrame(dict(enumerate(columns))), (), keep)


def refused(family, tables):
    rng = np.random.default_rng(0)
    return sum(bool(doubted(CLEAN[family](rng, rng.integers(4, 51)))) for _ in range(tables))


def missed(place, tables):
    """Only one column is summed, and the label says nothing."""
    rng, count = np.random.default_rng(0), 0
    for _ in range(tables):
        n, digits = rng.integers(3, 50), rng.integers(2, 6)
        terms = rng.integers(10 ** (digits - 1), 10**digits, n)
        k = {"last": n, "first": 0, "middle": rng.integers(3, n + 1)}[place]
        column = np.insert(terms, k, terms[: k or n].sum())
        names = np.insert(rng.choice(["Chile", "Kenya"], n), k, "World")
        columns = [names, column, rng.normal(60, 9, n + 1).round(1)]
        mistaken = set(doubted(columns)) - {k}  # these are asked about, and kept
        count += k not in doubted(columns, mistaken)
    return count


@pytest.mark.parametrize("family", CLEAN)
def test_at_most_one_clean_table_in_200_is_doubted(family):
    assert refused(family, 200) <= 1


@pytest.mark.parametrize("place", PLACES)
def test_an_exact_total_in_one_column_is_caught_under_any_label(place):
    assert missed(place, 60) == 0


if __name__ == "__main__":
    tables = int(sys.argv[1])
    for family in CLEAN:
        print(f"{family}: {refused(family, tables) / tables:.2%} doubted", flush=True)
    for place in PLACES:
        print(f"total {place}: {missed(place, tables)} missed", flush=True)
