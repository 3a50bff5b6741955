"""One fit of a learner's table, in HTML. Their words pass through `plain`, and never LaTeX."""

import math

import numpy as np

from lib.diagnostics import tied_to_first
from lib.drawing.outputs import still
from lib.fitting.ols import fit
from lib.panel.design import Design
from lib.panel.findings import Checks
from lib.panel.formulas import formulas
from lib.panel.plots import MOST_POINTS, diagnostics
from lib.text import alert, folded, listed, number, plain, span

PLOTS = "The data with their fit, the residuals by fitted value, and the residuals by row."
PREDICTION = "10_prediction.ipynb"


class Report:
    def __init__(self, design: Design) -> None:
        self.design, self.model = design, fit(design.x, design.y)
        self.checks = Checks(design, self.model)
        self.findings = self.checks.findings
        self.x, self.y = design.x.to_numpy(float), design.y.to_numpy(float)
        self.names = [str(term) for term in (design.response, *design.terms)]
        rows = design.rows.index.to_numpy()
        self.picture = diagnostics(self.x, self.y, rows, self.model, self.names)
        # Far from x = 0 the equation's terms nearly cancel, so they need more digits.
        size = np.abs(self.model.coef[1:]) @ np.abs(self.x.mean(axis=0)) / (self.y.std() or 1)
        self.digits = 4 + min(12, int(math.log10(max(size, 1))))

    def html(self) -> str:
        """The plot, the line, one sentence and any alarms. The rest is folded."""
        try:
            prediction = self.prediction() if self.design.choices.predict.strip() else ""
        except ValueError as trouble:
            prediction = alert(plain(trouble))
        alarms = "".join(_alarm(f.title, f.text, f.lesson) for f in self.findings)
        tests = self.model._repr_html_()
        if self.checks.robust is not None:
            tests += "<p>These use the usual standard errors, and not the robust ones.</p>"
        worked = formulas(self.x, self.y, self.model, self.digits)
        return (
            still(self.picture, PLOTS)
            + f'<p style="font-size:16px;overflow-wrap:anywhere"><b>{self.equation()}</b></p>'
            + f"<p>{plain(self.sentence())}</p>{self.notes()}{prediction}{alarms}"
            + folded("Tests and the ANOVA table", tests)
            + folded("What was checked", f"<p>{self.checked()}</p>")
            + folded("The formulas, with these numbers", worked)
        )

    def equation(self) -> str:
        (y, *xs), (b0, *slopes) = (f"<i>{plain(n)}</i>" for n in self.names), self.model.estimates()
        terms = [
            f" {'−' if b < 0 else '+'} {_whole(number(abs(b), self.digits))} × {x}"
            for b, x in zip(slopes, xs, strict=True)
        ]
        return f"fitted {y} = {_whole(number(b0, self.digits))}{''.join(terms)}"

    def sentence(self) -> str:
        """What the first slope means, in its own units."""
        design, response = self.design, self.design.response
        if self.checks.numeric and (tied := tied_to_first(self.x[:, self.checks.numeric])):
            return (
                "In these data, some predictors cannot change one at a time: "
                f"{listed([design.terms[j] for j in tied])}. So no slope of theirs can be read "
                "alone. To see what they do together, predict at two sets of values."
            )
        step, where = self._step()
        if len({term.column for term in design.terms}) > 1:
            where += ", and the other predictors are the same"
        change = step * np.array([self.model.estimates()[1], *self.checks.interval(0)])
        usually, unit = "on average", ""
        if response.log:
            with np.errstate(over="ignore"):
                change, usually, unit = 100 * np.expm1(change), "typically", "%"
        elif response.column in design.per_cent:
            change, unit = 100 * change, " percentage points"
        (size, low, high), kind = change, "95%" if self.checks.robust is None else "robust 95%"
        said = f"Where {where}, {response.column} is {usually} {_shift(size, unit)}"
        if self.model.is_exact or np.isnan(low):
            return f"{said}. These rows can give no interval. A slope does not show a cause."
        ends = f"{span(*sorted(np.abs([low, high])))}{unit} {'lower' if low < 0 else 'higher'}"
        if low < 0 < high:
            ends = f"{_shift(low, unit)} to {_shift(high, unit)}, so the direction is in doubt"
        return (
            f"{said} ({kind} interval: {ends}). The interval is for the population or process "
            f"behind these {len(self.y):,} rows. A slope does not show a cause."
        )

    def _step(self) -> tuple[float, str]:
        """A change in the first predictor that is no larger than the data's, and its words."""
        column, log, group = self.design.terms[0]
        if group is not None:
            return 1, f"{column} is {group} and not {self.design.baselines[column]}"
        if log:
            return math.log(1.01), f"{column} is 1% higher"
        if column in self.design.per_cent:
            return 0.01, f"{column} is one percentage point higher"
        step = min(1, 10.0 ** math.floor(math.log10(np.ptp(self.x[:, 0]))))
        return step, f"{column} is {'one unit' if step == 1 else number(step)} higher"

    def notes(self) -> str:
        design = self.design
        said = [f"The baseline of {name} is {word}." for name, word in design.baselines.items()]
        if names := sorted(design.per_cent - set(design.baselines)):
            said.append(f"In the equation and the plots, 80% is 0.8 for {listed(names)}.")
        for why, rows in [("for a missing value", design.incomplete), ("by you", design.dropped)]:
            if len(rows):
                said.append(f"Left out {why}: {len(rows):,} (row {listed(list(rows[:9]))}).")
        return f"<p>{plain(' '.join(said))}</p>" if said else ""

    def prediction(self) -> str:
        design, row, (y, log, _) = self.design, self.design.new_row(), self.design.response
        x_new = design.predictors(row)
        scale, unit = (100, "%") if y in design.per_cent else (1, "")
        with np.errstate(over="ignore"):
            ahead = [np.exp(part) if log else part for part in self.model.predict(x_new)]
        value, mean, new = (scale * part[0] for part in ahead)
        at = ", ".join(f"{name} = {self._written(name, row[name].iloc[0])}" for name in row)
        said = f"At {at}, the predicted {y} is {number(value, self.digits)}{unit}."
        if not self.model.is_exact:
            said += f" The 95% interval for the {'typical value' if log else 'mean'} is "
            said += f"{span(*mean)}{unit}, and for one new case {span(*new)}{unit}."
        html = f"<p>{plain(said)}</p>"
        there = x_new.to_numpy(float)[0]
        outside = (there < self.x.min(axis=0)) | (there > self.x.max(axis=0))
        if outside.any() or self.model.leverage(x_new)[0] > self.checks.leverage.max() + 1e-9:
            text = "It lies beyond the data, and assumes that the line goes on."
            html += _alarm("That is extrapolation.", text, PREDICTION)
        if any(finding.spoils_prediction for finding in self.findings):
            text = "They rest on assumptions that the alarms below put in doubt."
            html += _alarm("These two intervals cannot be trusted.", text, PREDICTION)
        elif new[0] < 0 <= design.rows[y].min() and not self.model.is_exact:
            text = f"If {y} cannot be negative, its errors are not normal, so do not trust it."
            html += _alarm("The interval for a new case reaches below 0.", text, PREDICTION)
        return html

    def _written(self, name: str, value: str | float) -> str:
        if isinstance(value, str):
            return value
        return f"{number(100 * value, 12)}%" if name in self.design.per_cent else number(value, 12)

    def checked(self) -> str:
        said = "No check was made: these rows are too few, or fit too exactly, to tell. "
        if self.checks.made:
            said = f"The fit was checked for: {listed(self.checks.made)}. "
            said += "" if self.findings else "None of these stands out. "
        if len(self.y) > MOST_POINTS:
            said += f"The plots show {MOST_POINTS:,} of the rows, with the largest residuals. "
        return said + "No residual can show a confounder, a shifted scale, or noise in x."


def _alarm(title: str, text: str, lesson: str) -> str:
    link = f'<a href="{lesson}"><u>Lesson {lesson[:2]}</u></a>'
    return alert(f"<b>{plain(title)}</b> {plain(text)} {link} explains.")


def _shift(change: float, unit: str) -> str:
    if not change:
        return "no different"
    return f"{number(abs(change))}{unit} {'lower' if change < 0 else 'higher'}"


def _whole(text: str) -> str:
    return f'<span style="white-space:nowrap">{text}</span>'
