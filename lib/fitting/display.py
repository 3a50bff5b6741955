"""A model's two tables, as text and as HTML."""

from typing import TYPE_CHECKING

import numpy as np

from lib.text import html_table, number, p_value, plain, span, text_table, tidy

if TYPE_CHECKING:
    from lib.fitting.model import Model

Table = list[list[str]]  # its heading, and then its rows


def as_text(model: "Model") -> str:
    return "\n\n".join([text_table(_terms(model)), text_table(_anova(model)), _footnote(model)])


def as_html(model: "Model") -> str:
    html = ""
    for head, *rows in (_terms(model), _anova(model)):
        html += html_table(head, [[plain(name), *cells] for name, *cells in rows])
    return f"{html}<p>{_footnote(model)}</p>"


def _terms(model: "Model") -> Table:
    terms = [name.label for name in model.geometry.names[:-1]]
    if model.has_intercept:
        terms.insert(0, "intercept")
    stderr = 0 * model.stderr if model.is_exact else model.stderr  # an undefined one stays so
    t_star = model.t_star()
    table = [["term", "estimate", "standard error", "t", "p", "95% interval"]]
    for term, b, se, p in zip(terms, model.estimates(), stderr, model.p, strict=True):
        t, interval = b / (se or np.nan), span(b - t_star * se, b + t_star * se)
        table.append([term, number(b), number(se), number(t), p_value(p), interval])
    return table


def _anova(model: "Model") -> Table:
    table, sources = [["source", "sum of squares", "df", "mean square", "F", "p"]], model.anova()
    for row in sources:
        row = row._replace(squares=tidy(row.squares, 1e-10 * sources[-1].squares))
        test = [number(model.f), p_value(model.f_p)] if row.name == "regression" else ["", ""]
        mean_square = "" if row.name == "total" else number(row.mean_square)
        table.append([row.name, number(row.squares), f"{row.dof:,}", mean_square, *test])
    return table


def _footnote(model: "Model") -> str:
    note = f"{len(model.fitted):,} rows. R² is {number(tidy(model.r2, 1), 3)}."
    if model.anova()[-1].dof == len(model.fitted):
        note += " With no intercept, the table measures y from 0, and R² from its mean."
    return note
