"""Take a figure to both ends of every control, and read it as a learner would."""

import itertools
import re
from numbers import Real

import ipywidgets as widgets
import pytest


def shown(explorer):
    """The numbers as the learner reads them."""
    found = dict(re.findall(r"<div>([^<]*?): <b>(.*?)</b>", explorer.readout.value))
    for label, text in found.items():
        if re.fullmatch(r"[−\d,.e+]+[%°]?", text):
            found[label] = float(text.replace("−", "-").replace(",", "").rstrip("%°"))
    return found


def ends(control):
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    values = [value for _, value in control.options]
    return [values[0], values[-1]] if isinstance(control, widgets.SelectionSlider) else values


def settings(explorer):
    """Set every combination of ends in turn, with the opening position first."""
    yield {name: control.value for name, control in explorer.controls.items()}
    for values in itertools.product(*(ends(c)[:9] for c in explorer.controls.values())):
        explorer.set(**(setting := dict(zip(explorer.controls, values, strict=True))))
        yield setting


def assert_in_frame(figure):
    """No label is cut off or overlaps another, and no point or shape leaves its axes."""
    boxes = []
    for axes in figure.axes:
        labels = [*axes.texts, axes.xaxis.label, axes.yaxis.label]
        for axis, (low, high) in (
            (axes.xaxis, sorted(axes.get_xlim())),
            (axes.yaxis, sorted(axes.get_ylim())),
        ):
            ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False)
            labels += [label for at, label in ticks if low <= at <= high]
        boxes += [
            (t.get_text(), t.get_window_extent())
            for t in labels
            if t.get_text() and t.get_visible()
        ]
        points = [line.get_xydata() for line in axes.lines if line.get_marker() == "o"]
        points += [p.vertices for c in axes.collections if c.get_animated() for p in c.get_paths()]
        for xy in filter(len, points):
            place = axes.transLimits.transform(xy)
            assert place.min() > -0.01 and place.max() < 1.01, axes.get_xlabel()
    for text, box in boxes:
        assert figure.bbox.padded(1).count_contains(box.corners()) == 4, text
    for (a, one), (b, other) in itertools.combinations(boxes, 2):
        assert not one.padded(-2).overlaps(other.padded(-2)), (a, b)


def drive(explorer, expected):
    limits, opening = (
        [axes.viewLim.bounds for axes in explorer.figure.axes],
        bytes(explorer.image.value),
    )
    for setting in settings(explorer):
        numbers = shown(explorer)
        for label, value in expected(**setting).items():
            if isinstance(value, Real):
                value = pytest.approx(value, rel=1e-3, abs=1e-5)
            assert numbers[label] == value, label
        assert_in_frame(explorer.figure)
        assert len(explorer.image.value) < 200_000
    assert [axes.viewLim.bounds for axes in explorer.figure.axes] == limits
    explorer.reset_button.click()
    assert bytes(explorer.image.value) == opening
    for name, control in explorer.controls.items():
        pictures = set()
        for value in ends(control) if isinstance(control, widgets.SelectionSlider) else []:
            control.value = value
            pictures.add(bytes(explorer.image.value))
        assert len(pictures) in (0, 2), name
    explorer.close()
