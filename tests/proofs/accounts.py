"""Equations inside sentences that need more than their sentence gives, by their LaTeX."""

# Proved, from these reasons in place of the sentence's own.
FOLLOWS = {
    r"\bar y = \hat\beta_0 + \hat\beta_1 \bar x": "(18)",
    r"\sum y_i - \sum \hat\beta_0 - \sum \hat\beta_1 x_i = 0": "(13)",
    r"\sum_{i=1}^n y_i = n \bar y": "(1.2)",
    r"\sum_{i=1}^n x_i = n\bar x": "(1.1)",
    r"S_{yy} = \mathrm{SSE}(\hat\beta_0, \hat\beta_1) + S_{xx} \hat\beta_1^2"
    r" \ge S_{xy}^2 / S_{xx}": "(1.1), (1.2), (46), (47)",
    r"\mathbf{e} = (\mathbf{I} - \mathbf{H})\mathbf{Y}": "(4.7), (4.24)",
    r"\mathbf{H}\mathbf{e} = (\mathbf{H} - \mathbf{H}\mathbf{H})\mathbf{Y} = \mathbf{0}": "(4.17)",
    r"\mathbf{H} \mathbf{e} = \mathbf{0}": "(4.17)",
    r"F = r^2 (n - 2) / (1 - r^2)": "(5.11)",
    r"\hat\beta_1 = \sum x_i (y_i - \bar y) \,/\, \sum x_i (x_i - \bar x)": "(27)",
    r"\sum c_i x_i = x_0": "(1.1), (6.2), (6.3)",
    r"\mathrm{E}[\hat y_0] = \beta_0 + \beta_1 x_0": "(10.2), (6.11), (6.6), assumption 3",
}

# What is put for a symbol before the proof: the case that the sentence is about, or a letter
# that has the right shape.
ZEROS = {r"\mathbf{0}": r"0 \mathbf{Y}"}
READ_AS = {
    r"\mathbf{A} (\mathbf{u} + \mathbf{v}) = \mathbf{A} \mathbf{u} + \mathbf{A} \mathbf{v}": {
        "{u}": "{b}",
        "{v}": "{c}",
    },
    r"(\mathbf{A} \mathbf{B}) \mathbf{u} = \mathbf{A} (\mathbf{B} \mathbf{u})": {"{u}": "{q}"},
    r"\mathbf{A}^{-1} \mathbf{A} = \mathbf{I}": {"{A}": "{M}"},
    r"\mathbf{X}^\top \mathbf{X} = n": {"{X}": "{1}"},
    r"\mathbf{X}^\top \mathbf{Y} = \sum_{i=1}^n y_i": {"{X}": "{1}"},
    r"\mathbf{H}\mathbf{e} = (\mathbf{H} - \mathbf{H}\mathbf{H})\mathbf{Y} = \mathbf{0}": ZEROS,
    r"\mathbf{H} \mathbf{e} = \mathbf{0}": ZEROS,
    r"2 \sum_{i=1}^n x_i - n \cdot 1 = 2 \cdot 30 - 10": {r"\sum_{i=1}^n x_i": "30", "n ": "10 "},
    r"F = r^2 (n - 2) / (1 - r^2)": {"r^2": "R^2"},  # by (5.14)
    r"\mathrm{SSE} = S_{yy}": {r"\mathrm{SSE}": r"\mathrm{SSE}(\bar y, 0)"},
}

# Wrong on purpose. Each must fail on data that satisfy these citations.
FALSE = {
    r"\sum y_i - n \hat\beta_0 - n \hat\beta_1 \sum x_i = 0": "(13)",
    r"\bar y - \hat\beta_0 - \hat\beta_1 \sum x_i = 0": "(13), (1.2)",
    r"(2 + 3)^2 = 2^2 + 3^2": "",
    r"\hat\beta_1 = \sum (y_i - \bar y) \,/\, \sum (x_i - \bar x)": "(28)",
}

# Neither proved nor refuted, and why.
LISTED = {
    r"\hat\beta_1 = 0 / 0": "wrong on purpose, and it has no value to compare",
    r"b_0 = \bar y": "a case: where the last term vanishes",
    r"x_i = \bar x": "a case: a point at the mean",
    r"x = \bar x": "a case: a point at the mean",
    r"y = 2x": "an example of a line",
    r"x = \frac{1}{2}y": "that line, backwards",
    r"z = x + 2": "an example of a redundant predictor",
    r"\sum_{i=1}^n x_i y_i = b_1 \sum_{i=1}^n x_i^2": "a condition on b₁, tested by itself",
    r"n m^2 = b_1 (S_{xy} - b_1 S_{xx})": "a condition on the line, tested by itself",
    r"5\hat\beta_0 + 20\hat\beta_1 = 35": "of the hand example, tested by itself",
    r"20\hat\beta_0 + 110\hat\beta_1 = 174": "of the hand example, tested by itself",
    r"30\hat\beta_1 = 34": "of the hand example, tested by itself",
    r"\mathbf{Y} = \mathbf{X} \boldsymbol\beta + \boldsymbol\varepsilon": "the model, (4.9)",
    r"\hat y_i = \hat\beta_0 + \hat\beta_1 x_{i1} + \cdots + \hat\beta_p x_{ip}": "drawn with dots",
    r"y_i = \beta_0 + \beta_1 x_i + z_i + \varepsilon_i": "a model that an exercise supposes",
}
