"""One fit of a learner's table, in HTML. Their words pass through `plain`, and never LaTeX."""

import math

import numpy as np

from lib.drawing.outputs import still
from lib.ols import fit
from lib.panel.design import Design
from lib.panel.findings import FEWEST_DOF, findings
from lib.panel.formulas import formulas
from lib.panel.plots import MOST_POINTS, diagnostics
from lib.text import alert, folded, listed, number, plain, span

PLOTS = "The data with their fit, the residuals by fitted value, and the residuals by row."


class Report:
    def __init__(self, design: Design) -> None:
        self.design, self.model = design, fit(design.x, design.y)
        self.findings = list(findings(design, self.model))
        self.x, self.y = design.x.to_numpy(float), design.y.to_numpy(float)
        self.names = [str(term) for term in (design.response, *design.terms)]
        self.picture = diagnostics(
            self.x, self.y, design.rows.index.to_numpy(), self.model, self.names
        )
        # Far from x = 0 the equation's terms nearly cancel, so they need more digits.
        size = np.abs(self.model.coef[1:]) @ np.abs(self.x.mean(axis=0)) / (self.y.std() or 1)
        self.digits = 4 + min(12, int(math.log10(max(size, 1))))

    def html(self) -> str:
        """The plot, the line, one sentence and any alarms. The rest is folded."""
        alarms = "".join(
            alert(
                f'<b>{title}</b> {plain(text)} <a href="{lesson}"><u>Lesson '
                f"{lesson[:2]}</u></a> explains."
            )
            for title, text, lesson in self.findings
        )
        try:
            prediction = self.prediction()
        except ValueError as trouble:
            prediction = alert(plain(trouble))
        return (
            still(self.picture, PLOTS)
            + f'<p style="font-size:16px;overflow-wrap:anywhere"><b>{self.equation()}</b></p>'
            + f"<p>{plain(self.sentence())}</p>{self.left_out()}{prediction}{alarms}"
            + folded("Tests and the ANOVA table", self.model._repr_html_())
            + folded("What was checked", f"<p>{self.checked()}</p>")
            + folded(
                "The formulas, with these numbers",
                formulas(self.x, self.y, self.model, self.digits),
            )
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
        term, response = self.design.terms[0], self.design.response
        step, size = math.log(1.01) if term.log else 1.0, abs(self.model.coef[1])
        if response.log and not term.log and term.group is None and size > 2:
            step = 10.0 ** -math.ceil(math.log10(size))  # a whole unit would be astronomical
        change = step * np.array([self.model.estimates()[1], *self.model.interval()[1]])
        if response.log:
            with np.errstate(over="ignore"):
                change = 100 * np.expm1(change)
        if term.group is not None:
            where = f"is {term.group} and not {self.design.baselines[term.column]}"
        else:
            where = (
                "is 1% higher"
                if term.log
                else f"is {'one unit' if step == 1 else number(step)} higher"
            )
        if len(self.design.choices.x) > 1:
            where += ", and the other predictors are the same"
        sign, direction = (-1, "lower") if change[0] < 0 else (1, "higher")
        usually, unit = ("typically", "%") if response.log else ("on average", "")
        interval = (
            "" if self.model.is_exact else f" (95% interval {span(*sorted(sign * change[1:]))})"
        )
        return (
            f"Where {term.column} {where}, "
            f"{response.column} is {usually} {number(abs(change[0]))}{unit} "
            f"{direction}{interval}. That describes these {len(self.y):,} rows, "
            "and does not show a cause."
        )

    def left_out(self) -> str:
        said = [
            f"The baseline of {name} is {word}." for name, word in self.design.baselines.items()
        ]
        for why, rows in [
            ("for a missing value", self.design.incomplete),
            ("by you", self.design.dropped),
        ]:
            if len(rows):
                said.append(f"Left out {why}: {len(rows):,} (row {listed(list(rows[:9]))}).")
        return f"<p>{plain(' '.join(said))}</p>" if said else ""

    def prediction(self) -> str:
        if not self.design.choices.predict.strip():
            return ""
        row = self.design.new_row()
        x_new, response = self.design.predictors(row), self.design.response
        with np.errstate(over="ignore"):
            value, mean, new = (
                np.exp(v[0]) if response.log else v[0] for v in self.model.predict(x_new)
            )
        values = row.iloc[0].to_dict()
        at = ", ".join(
            f"{k} = {v if isinstance(v, str) else number(v, 12)}" for k, v in values.items()
        )
        said = (
            f"At {at}, the predicted {response.column} is {number(value, self.digits)}. "
            "The 95% interval "
            f"for the {'typical value' if response.log else 'mean'} is {span(*mean)}, "
            f"and for one new case {span(*new)}."
        )
        furthest = self.model.leverage(self.design.x).max()
        there = x_new.to_numpy(float)[0]
        outside = (there < self.x.min(axis=0)) | (there > self.x.max(axis=0))
        html = f"<p>{plain(said)}</p>"
        if outside.any() or self.model.leverage(x_new)[0] > furthest * (1 + 1e-9):
            html += alert(
                "<b>That is extrapolation.</b> It lies beyond the data, "
                "and both intervals assume that "
                'the line goes on. <a href="10_prediction.ipynb"><u>Lesson 10</u></a> explains.'
            )
        return html

    def checked(self) -> str:
        if self.model.dof < FEWEST_DOF or self.model.is_exact:
            return (
                "Nothing: these rows are too few, or fit too exactly, for their residuals to tell."
            )
        said = (
            "The residuals were searched for one row that steers the fit, unequal spread, "
            "a bend and "
            "runs, and the predictors for multicollinearity. "
        )
        if not self.findings:
            said += "None of these stands out. "
        if len(self.y) > MOST_POINTS:
            said += (
                f"The plots show {MOST_POINTS:,} of the rows, "
                "with the largest residuals among them. "
            )
        return said + "No residual can show a confounder, a shifted scale, or noise in x."


def _whole(text: str) -> str:
    return f'<span style="white-space:nowrap">{text}</span>'
