"""`fit`, `simulate`, `check` and `read_table`, called from Python."""

import itertools
import tracemalloc

import numpy as np
import pandas as pd
import statsmodels.api as sm
from checking.routes import ROUTES

from benchmarks import race, row
from lib import check, fit, read_table, simulate
from lib.panel import Panel
from lib.panel.choices import Choices
from lib.panel.design import Design
from lib.panel.findings import Checks
from lib.tables import Reading

RNG = np.random.default_rng()


def measure(folder):
    fitting()
    predicting()
    simulating()
    checking()
    reading(folder)
    for groups in (0, 3):
        for n, p in [(12, 1), (30, 1), (30, 3), (300, 1), (300, 5)]:
            share = 100 * false_alarms(n, p, 1000, groups)
            what = f"false alarms, n = {n}, p = {p}, {groups} groups"
            row(what, share, 5, "%", "one in twenty", 1)


def fitting():
    for n, p, most in [(30, 1, 1), (3000, 4, None), (10**6, 1, 1 / 3), (10**5, 10, 1 / 3)]:
        x, y = RNG.normal(size=(n, p)), RNG.normal(size=n)
        design = sm.add_constant(x)
        ours, peer = race(
            lambda x=x, y=y: fit(x, y).stderr,
            lambda design=design, y=y: sm.OLS(y, design).fit().bse,
            rounds=201 if n < 10**4 else 21,
        )
        row(f"`fit`, n = {n:,}, p = {p}", ours, peer, "ms", "statsmodels", most)
    table = pd.DataFrame(RNG.normal(size=(30, 2)), columns=["x", "y"])
    for kind, x, y in [("lists", *table.T.values.tolist()), ("pandas", table.x, table.y)]:
        times = race(
            lambda x=x, y=y: fit(x, y).stderr,
            lambda x=x, y=y: sm.OLS(y, sm.add_constant(x)).fit().bse,
            rounds=201,
        )
        row(f"`fit`, n = 30, from {kind}", *times, "ms", "statsmodels, with `add_constant`", 1)
    x, y = RNG.normal(size=(2, 10**7))
    calls = [lambda n=n: fit(x[:n], y[:n]) for n in (10**7, 10**6)]
    row("`fit`, n = 10,000,000", *race(*calls, rounds=3), "ms", "a tenth the size")
    peaks = []
    for call in calls:
        tracemalloc.start()
        call()
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    row("its peak memory", *peaks, "MB", "a tenth the size")


def simulating():
    design, seeds = sm.add_constant(np.linspace(0, 10, 30)), itertools.count()

    def loop():
        return [
            sm.OLS(design @ [1, 2] + RNG.normal(size=30), design).fit().bse for _ in range(2000)
        ]

    ours = [lambda k=k: simulate(k, 0.5, seed=next(seeds)) for k in range(1, 10)]
    *times, large, peer = race(*ours, lambda: simulate(5, 0.5, 20_000), loop, rounds=5)
    slowest = 1 + int(np.argmax(times))
    row(
        f"`simulate`, slowest (assumption {slowest})",
        max(times),
        peer,
        "ms",
        "statsmodels loop",
        1 / 50,
    )
    row("`simulate`, 20,000 samples", large, times[4], "ms", "a tenth the size")


def predicting():
    x, y, new = RNG.normal(size=(1000, 3)), RNG.normal(size=1000), RNG.normal(size=(10**6, 3))
    model, peer, design = fit(x, y), sm.OLS(y, sm.add_constant(x)).fit(), sm.add_constant(new)

    def both_intervals():
        ahead = peer.get_prediction(design)
        return ahead.conf_int(), ahead.conf_int(obs=True)

    row(
        "`predict`, 1,000,000 rows",
        *race(lambda: model.predict(new), both_intervals),
        "ms",
        "statsmodels",
        1,
    )


def checking():
    factors = itertools.count(3)  # a new answer each time, so that nothing is cached

    def page(count):
        """A proof, in new multiples of its own lines."""
        route = next(route for route in ROUTES if route.title == "the calculator forms")
        lines = [line for line in route.lines if line.count("=") == 1 and line[0] != "="]
        multiples = zip(itertools.cycle(lines), itertools.islice(factors, count))
        return "\n".join(f"{k} ({line.replace('=', f') = {k} (')})" for line, k in multiples)

    code, step, whole, longest = race(
        lambda: check("slope", lambda x, y: x[0]),
        lambda: check(
            "expand the square", f"SSR + SSE + {next(factors)} Sum(e_i (y_hat_i - y_bar))"
        ),
        lambda: check("derive the slope", page(12)),
        lambda: check("derive the slope", page(80)),
    )
    row("`check`, a wrong function", code, 100, "ms", "a noticeable wait", 1)
    row("`check`, a wrong step", step, 100, "ms", "a noticeable wait", 1)
    row("`check`, a page of twelve lines", whole, 100, "ms", "a noticeable wait", 1)
    row("`check`, the longest page", longest, 1000, "ms", "a second", 1)


def false_alarms(n, p, runs, groups=0):
    """The share of healthy fits in which the form finds fault. A group has two rows or more."""
    rng, names, alarms = np.random.default_rng(0), [f"x{j}" for j in range(p)], 0
    for _ in range(runs):
        table = pd.DataFrame(rng.normal(size=(n, p)), columns=names)
        table["y"] = table.sum(axis=1) * rng.choice([0, 0.3, 2]) + rng.normal(size=n)
        if groups:
            codes = rng.choice(groups, n, p=rng.dirichlet(np.ones(groups)))
            codes[: 2 * groups] = np.arange(2 * groups) % groups
            table["group"] = [f"g{code}" for code in codes]
            table["y"] += rng.normal(size=groups)[codes]
        design = Design(Reading(table, 0, {}), Choices("y", list(table.columns.drop("y"))))
        alarms += bool(Checks(design, fit(design.x, design.y)).findings)
    return alarms / runs


def reading(folder):
    paths = {}
    for rows in (300, 80_000, 800_000):
        table = pd.DataFrame(RNG.normal(50, 9, (rows, 3)).round(3), columns=list("abc"))
        table.insert(0, "g", RNG.choice(["u", "v"], rows))
        table.to_csv(paths.setdefault(rows, folder / f"{rows}.csv"), index=False)
        if rows == 80_000:
            table.to_csv(folder / "de.csv", index=False, sep=";", decimal=",")
            table[:20_000].to_excel(folder / "book.xlsx", index=False)
    times = {}
    for rows, path in paths.items():
        times[rows] = race(lambda p=path: read_table(p), lambda p=path: pd.read_csv(p), rounds=3)
        size = f"{rows:,} rows, {path.stat().st_size / 1e6:.2g} MB"
        row(f"`read_table`, {size}", *times[rows], "ms", "`read_csv`")
    german = race(
        lambda: read_table(folder / "de.csv"),
        lambda: pd.read_csv(folder / "de.csv", sep=";", decimal=","),
        rounds=3,
    )
    row("`read_table`, 80,000 rows, decimal commas", *german, "ms", "`read_csv`, told so")
    book = folder / "book.xlsx"
    times = race(lambda: read_table(book), lambda: pd.read_excel(book, engine="openpyxl"), rounds=1)
    row("`read_table`, 20,000 rows, xlsx", *times, "ms", "`read_excel`")

    large, small = Panel(), Panel()
    large.controls.path.value = str(paths[800_000])
    turns = [itertools.cycle(pair) for pair in (["b", "c"], ["bill_length_mm", "body_mass_g"])]
    moves = [
        lambda p=p, t=t: p.controls.y.set_trait("value", next(t))
        for p, t in zip((large, small), turns, strict=True)
    ]
    row("lesson 08's form, a new y in 800,000 rows", *race(*moves), "ms", "the penguins")
