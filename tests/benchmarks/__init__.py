"""`make bench`: each feature beside its peer, in the same run. Nothing here passes or fails."""

import statistics
import time


def row(what, ours, peer, unit, peer_name, most=None):
    """Print a line of the table. `most` is the largest ratio of ours to the peer's that will do."""
    ratio = ours / peer
    target = f"≤ {most:.3g}: {'met' if ratio <= most else 'MISSED'}" if most else ""
    cells = [
        what,
        f"{_figure(ours)} {unit}",
        f"{_figure(peer)} {unit}, {peer_name}",
        f"{ratio:.2g}" if ratio < 1 else f"{ratio:.1f}",
        target,
    ]
    print("|", " | ".join(cells), "|", flush=True)


def _figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def race(*runners, rounds=7):
    """The median milliseconds of each. They take turns, so a busy moment falls on all alike."""
    times = [[] for _ in runners]
    for _ in range(rounds + 1):
        for runner, record in zip(runners, times, strict=True):
            start = time.perf_counter()
            own = runner()  # a runner may time itself, in seconds
            record.append(own if type(own) is float else time.perf_counter() - start)
    return [1000 * statistics.median(record[1:]) for record in times]
