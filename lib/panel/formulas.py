"""The course's formulas, with a learner's numbers in them."""

import re

import numpy as np

from lib.arrays import Array
from lib.fitting.model import Model
from lib.text import number, tidy

MOST_IN_MATRIX = 4  # predictors


def formulas(x: Array, y: Array, model: Model, digits: int) -> str:
    def tex(value: float) -> str:
        text = number(value, digits).replace("−", "-").replace(",", "{,}")
        return re.sub(r"e\+?(-?)0*(\d+)$", r" \\times 10^{\1\2}", text)

    def matrix(rows: Array) -> str:
        body = r" \\ ".join(" & ".join(map(tex, np.atleast_1d(row))) for row in rows)
        return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"

    coef, (n, p) = model.estimates(), x.shape
    if p == 1:
        x_bar, y_bar, d = tex(x.mean()), tex(y.mean()), x[:, 0] - x.mean()
        sxx, sxy = tex(d @ d), tex(tidy(d @ (y - y.mean()), (d @ d * model.sst) ** 0.5))
        b0, b1 = map(tex, coef)
        lines = {
            rf"\bar x = {x_bar}, \quad \bar y = {y_bar}": "(1.1), (1.2)",
            rf"S_{{xx}} = {sxx}, \quad S_{{xy}} = {sxy}": "(29), (31)",
            rf"\hat\beta_1 = S_{{xy}} / S_{{xx}} = {sxy} \,/\, {sxx} = {b1}": "(47)",
            (
                rf"\hat\beta_0 = \bar y - \hat\beta_1 \bar x = {y_bar} - "
                rf"({b1})({x_bar}) = {b0}"
            ): "(46)",
        }
    else:
        normal = r"\mathbf{X}^\top \mathbf{X} \hat{\boldsymbol\beta} = \mathbf{X}^\top \mathbf{Y}"
        lines = {normal: f"(4.14), where X has {n:,} rows and {p + 1} columns, the ones first"}
        if p <= MOST_IN_MATRIX:
            X = np.column_stack([np.ones(n), x])
            lines[rf"\small {matrix(X.T @ X)} {matrix(coef)} = {matrix(X.T @ y)}"] = ""
    return "".join(rf"<p>\({latex}\) &emsp; {source}</p>" for latex, source in lines.items())
