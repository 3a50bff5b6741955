"""One fit of a learner's table, in HTML. Their words pass through `plain`, and never LaTeX."""

import math
import re

import numpy as np
from scipy.special import stdtrit

from lib.drawing.look import EXPLAINED, RESIDUAL, TOTAL
from lib.drawing.outputs import still
from lib.ols import fit
from lib.panel.plots import MOST_POINTS, diagnostics
from lib.tables import Reading
from lib.tables.body import stray_word
from lib.text import html_table, number, plain, tidy

MOST_PREDICTORS, MOST_IN_MATRIX = 50, 4


class Report:
    def __init__(self, reading: Reading, y: str, xs: list[str]) -> None:
        table = reading.table
        if not 0 < len(xs) <= MOST_PREDICTORS:
            raise ValueError(f"Choose at least one x, and at most {MOST_PREDICTORS}.")
        if y in xs:
            raise ValueError(f"{y!r} is chosen as both y and x. Change one of them.")
        self.names = [y, *xs]
        for name in self.names:
            if fault := stray_word(table[name], reading.heading):
                raise ValueError(fault)
        used = table[self.names].dropna()
        if used.empty:
            raise ValueError("No row has a value in all of the chosen columns.")
        self.model = fit(used[xs], used[y])
        self.rows, self.left_out = used.index.to_numpy(), table.index.difference(used.index)
        self.x, self.y = used[xs].to_numpy(float), used[y].to_numpy(float)
        for name, size in zip(self.names, np.abs(np.c_[self.y, self.x]).max(axis=0), strict=True):
            if size and not 1e-100 < size < 1e100:
                raise ValueError(
                    f"Column {name!r} is too large or too small to square. Rescale it."
                )
        # Far from x = 0 the equation's terms nearly cancel, so they need more digits.
        size = np.abs(self.model.coef[1:]) @ np.abs(self.x.mean(axis=0)) / (self.y.std() or 1)
        self.digits = 4 + min(12, int(math.log10(max(size, 1))))
        sizes = np.r_[1, np.abs(self.x).max(axis=0)]  # a term below y's rounding is zero
        scale = 1e-3 * np.abs(self.y).max()
        self.model.coef[:] = [
            tidy(b, scale / size) for b, size in zip(self.model.coef, sizes, strict=True)
        ]
        self.model.stderr[:] = [
            tidy(b, scale / size) for b, size in zip(self.model.stderr, sizes, strict=True)
        ]

    def html(self, path: str, options: dict[str, str]) -> str:
        figure = diagnostics(self.x, self.y, self.rows, self.model, self.names)
        plots = still(figure, "The fit, and its residuals.")
        source = [repr(path) if path else "datasets.PENGUINS"]
        source += [f"{name}={value!r}" for name, value in options.items()]
        code = f"<p>The same in code:</p><pre>{plain(self.code(', '.join(source)))}</pre>"
        return self.summary() + plots + self.derivation() + self.reading() + code

    def summary(self) -> str:
        (y, *xs), model = (f"<i>{plain(name)}</i>" for name in self.names), self.model
        terms = "".join(
            f" {'−' if b < 0 else '+'} {number(abs(b), self.digits)} × {x}"
            for b, x in zip(model.coef[1:], xs, strict=True)
        )
        rows = f"{len(self.y):,} rows are fitted."
        if count := len(self.left_out):
            listed = ", ".join(map(str, self.left_out[:8])) + (", …" if count > 8 else "")
            rows += f" Left out for a missing value: {count:,} (row{'s' * (count > 1)} {listed})."
        slope, same = model.coef[1], ", and the other predictors are the same" * (len(xs) > 1)
        reach = stdtrit(model.dof, 0.975) * model.stderr
        head = ["term", "estimate", "standard error", "95% interval"]
        body = (
            [name, number(b), number(se), "undefined" if np.isnan(r) else _interval(b, r)]
            for name, b, se, r in zip(
                ["intercept", *xs], model.coef, model.stderr, reach, strict=True
            )
        )
        return (
            f'<p>{rows}</p><p><b style="font-size:16px">fitted {y} = '
            f"{number(model.coef[0], self.digits)}{terms}</b></p>"
            f"<p>Where {xs[0]} is one unit higher{same}, {y} is on average {number(abs(slope))} "
            f"{'lower' if slope < 0 else 'higher'}. "
            "That describes these rows, and does not show a cause.</p>"
            f"{html_table(head, body)}"
        )

    def derivation(self) -> str:
        """The course's formulas with these numbers in them, as LaTeX."""

        def tex(value: float) -> str:
            text = number(value, self.digits).replace("−", "-").replace(",", "{,}")
            return re.sub(r"e\+?(-?)0*(\d+)$", r" \\times 10^{\1\2}", text)

        def matrix(rows: np.ndarray) -> str:
            body = r" \\ ".join(" & ".join(map(tex, np.atleast_1d(row))) for row in rows)
            return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"

        coef, (n, p) = self.model.coef, self.x.shape
        if p == 1:
            x_bar, y_bar = self.x.mean(), self.y.mean()
            d = self.x[:, 0] - x_bar
            sxx, sxy = tex(d @ d), tex(tidy(d @ (self.y - y_bar), (d @ d * self.model.sst) ** 0.5))
            lines = [
                (rf"\bar x = {tex(x_bar)}, \quad \bar y = {tex(y_bar)}", "(1.1), (1.2)"),
                (rf"S_{{xx}} = {sxx}, \quad S_{{xy}} = {sxy}", "(29), (31)"),
                (
                    rf"\hat\beta_1 = S_{{xy}} / S_{{xx}} = {sxy} \,/\, {sxx} = {tex(coef[1])}",
                    "(47)",
                ),
                (
                    rf"\hat\beta_0 = \bar y - \hat\beta_1 \bar x = {tex(y_bar)} - ({tex(coef[1])})"
                    rf"({tex(x_bar)}) = {tex(coef[0])}",
                    "(46)",
                ),
            ]
        else:
            normal = (
                r"\mathbf{X}^\top \mathbf{X} \hat{\boldsymbol\beta} = \mathbf{X}^\top \mathbf{Y}"
            )
            lines = [
                (normal, f"(4.14), where X has {n:,} rows and {p + 1} columns, the ones first")
            ]
            if p <= MOST_IN_MATRIX:
                X = np.column_stack([np.ones(n), self.x])
                lines.append(
                    (rf"\small {matrix(X.T @ X)} {matrix(coef)} = {matrix(X.T @ self.y)}", "")
                )
        return "".join(f"<div>\\({latex}\\) &emsp; {source}</div>" for latex, source in lines)

    def reading(self) -> str:
        """The three sums as a bar, and what to look for in the plots."""
        model = self.model
        share = 0 if np.isnan(model.r2) else round(100 * model.r2, 1)
        ssr, sse = (number(tidy(value, model.sst)) for value in (model.ssr, model.sse))
        fewer = (
            f"The plots show {MOST_POINTS:,} of the rows, with the largest residuals among them. "
            "The fit uses every row. "
        )
        swatch = '<span aria-hidden="true" style="color:{}">■</span>'.format
        return (
            f"<p>{fewer * (len(self.y) > MOST_POINTS)}Read the residuals as in the lab of lesson "
            "07. "
            "A bend points to assumption 1, a lopsided band to 2, a fan to 4, long runs by row to "
            "5, "
            "and a stray point to 9. A clean plot does not clear 3, 6 or 7.</p>"
            f'<div style="height:12px;background:{TOTAL}"></div>'
            f'<div style="height:12px;margin:2px 0;background:{RESIDUAL}"><div style="height:12px;'
            f"width:{share}%;background:{EXPLAINED};border-right:2px solid "
            'white;box-sizing:border-box"></div></div>'
            f"<p>{swatch(TOTAL)} SST {number(model.sst)} = {swatch(EXPLAINED)} SSR {ssr} + "
            f"{swatch(RESIDUAL)} SSE {sse}. R² is {number(tidy(model.r2, 1), 3)}.</p>"
        )

    def code(self, source: str) -> str:
        """`source` holds the arguments of `read_table`."""
        return (
            f"from lib import {'datasets, ' * source.startswith('datasets.')}fit, read_table\n\n"
            f"table = read_table({source})\n"
            f"y, xs = {self.names[0]!r}, {self.names[1:]!r}\n"
            "rows = table[[y, *xs]].dropna()\n"
            "model = fit(rows[xs], rows[y])\n"
            "model.coef, model.stderr"
        )


def _interval(estimate: float, reach: float) -> str:
    """With enough digits to tell the two ends apart."""
    digits = max(4, min(15, 2 + int(math.log10(max(abs(estimate) / (reach or math.inf), 1)))))
    return f"{number(estimate - reach, digits)} to {number(estimate + reach, digits)}"
