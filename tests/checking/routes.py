"""Right routes through each blank page, as textbooks and students take them.

Letters in the margin mark the lines that carry the argument. Without all the lines that share a
letter, what is left is no proof.
"""

from typing import NamedTuple

INTERCEPT = "derive the intercept"
SLOPE = "derive the slope"
THEOREM = "derive the theorem"
MATRICES = "derive the theorem with matrices"

WRITTEN = {}

WRITTEN[INTERCEPT] = {
    "term by term": """
          | Sum(y_i - b0 - b1 x_i) = 0
          | Sum(y_i) - Sum(b0) - Sum(b1 x_i) = 0
        a | Sum(y_i) - n b0 - b1 Sum(x_i) = 0
        a | y_bar - b0 - b1 x_bar = 0
          | b0 = y_bar - b1 x_bar
    """,
    "from the derivative": """
          | SSE = Sum((y_i - b0 - b1 x_i)^2)
          | dSSE/db0 = -2 Sum(y_i - b0 - b1 x_i)
          | -2 Sum(y_i - b0 - b1 x_i) = 0
        a | Sum(y_i) = n b0 + b1 Sum(x_i)
        a | n b0 = Sum(y_i) - b1 Sum(x_i)
          | b0 = y_bar - b1 x_bar
    """,
    "square first, and then differentiate": """
          | SSE = Sum((y_i - b1 x_i)^2) - 2 b0 Sum(y_i - b1 x_i) + n b0^2
        a | dSSE/db0 = -2 Sum(y_i - b1 x_i) + 2 n b0
        a | -2 Sum(y_i - b1 x_i) + 2 n b0 = 0
        a | 2 n b0 = 2 n y_bar - 2 n b1 x_bar
          | b0 = y_bar - b1 x_bar
    """,
    "divide by n first": """
          | (1/n) Sum(y_i - b0 - b1 x_i) = 0
          | (1/n) Sum(y_i) - (1/n) Sum(b0) - (1/n) Sum(b1 x_i) = 0
        a | (1/n) Sum(y_i) - b0 - b1 (1/n) Sum(x_i) = 0
        a | y_bar - b0 - b1 x_bar = 0
          | b0 = y_bar - b1 x_bar
    """,
    "take the intercept across": """
          | Sum(b0) = Sum(y_i - b1 x_i)
        a | n b0 = Sum(y_i - b1 x_i)
        a | b0 = Sum(y_i)/n - b1 Sum(x_i)/n
        a | = y_bar - b1 x_bar
          | b0 = y_bar - b1 x_bar
    """,
    "one chain from zero": """
          | 0 = Sum(y_i - b0 - b1 x_i)
        a | = Sum(y_i) - n b0 - b1 Sum(x_i)
        a | = n y_bar - n b0 - n b1 x_bar
        a | y_bar = b0 + b1 x_bar
          | y_bar - x_bar b1 = b0
    """,
    "each total is n times a mean": """
          | Sum(x_i) = n x_bar
          | Sum(y_i) = n y_bar
        a | Sum(y_i) - n b0 - b1 Sum(x_i) = 0
        a | n y_bar - n b0 - b1 n x_bar = 0
        a | n (y_bar - b0 - b1 x_bar) = 0
          | b0 = y_bar - b1 x_bar
    """,
    "through the fitted values": """
          | Sum(e_i) = 0
          | Sum(y_i - y_hat_i) = 0
          | Sum(y_i) = Sum(y_hat_i)
          | Sum(y_i) = Sum(b0 + b1 x_i)
        a | n y_bar = n b0 + n b1 x_bar
          | b0 = y_bar - b1 x_bar
    """,
    "centre the data": """
          | Sum((y_i - y_bar) - b1 (x_i - x_bar) + (y_bar - b0 - b1 x_bar)) = 0
        a | Sum(y_i - y_bar) - b1 Sum(x_i - x_bar) + n (y_bar - b0 - b1 x_bar) = 0
          | Sum(y_i - y_bar) = 0
          | Sum(x_i - x_bar) = 0
        a | n (y_bar - b0 - b1 x_bar) = 0
          | b0 = y_bar - b1 x_bar
    """,
}

WRITTEN[SLOPE] = {
    "add and take away the mean": """
          | Sum(x_i (y_i - b0 - b1 x_i)) = 0
          | Sum(x_i y_i) - b0 Sum(x_i) - b1 Sum(x_i^2) = 0
        a | Sum(x_i y_i) - (y_bar - b1 x_bar) Sum(x_i) - b1 Sum(x_i^2) = 0
        a | Sum(x_i (y_i - y_bar)) = b1 Sum(x_i (x_i - x_bar))
          | Sum(y_i - y_bar) = 0
          | Sum(x_i - x_bar) = 0
        a | Sxy + x_bar Sum(y_i - y_bar) = b1 (Sxx + x_bar Sum(x_i - x_bar))
        a | Sxy = b1 Sxx
          | b1 = Sxy/Sxx
    """,
    "the calculator forms": """
        a | Sum(x_i y_i) = b0 Sum(x_i) + b1 Sum(x_i^2)
          | b0 = y_bar - b1 x_bar
        a | Sum(x_i y_i) = (y_bar - b1 x_bar) n x_bar + b1 Sum(x_i^2)
        a | Sum(x_i y_i) - n x_bar y_bar = b1 (Sum(x_i^2) - n x_bar^2)
          | b1 = (Sum(x_i y_i) - n x_bar y_bar)/(Sum(x_i^2) - n x_bar^2)
          | = Sxy/Sxx
    """,
    "replace the intercept inside the sum": """
          | Sum(x_i (y_i - (y_bar - b1 x_bar) - b1 x_i)) = 0
          | Sum(x_i ((y_i - y_bar) - b1 (x_i - x_bar))) = 0
        a | Sum(x_i (y_i - y_bar)) - b1 Sum(x_i (x_i - x_bar)) = 0
        a | b1 = Sum(x_i (y_i - y_bar))/Sum(x_i (x_i - x_bar))
          | b1 = Sum((x_i - x_bar) (y_i - y_bar))/Sum((x_i - x_bar)^2)
          | = Sxy/Sxx
    """,
    "subtract the first normal equation": """
          | Sum(x_i (y_i - b0 - b1 x_i)) - x_bar Sum(y_i - b0 - b1 x_i) = 0
          | Sum((x_i - x_bar) (y_i - b0 - b1 x_i)) = 0
          | Sum((x_i - x_bar) (y_i - y_bar - b1 (x_i - x_bar))) = 0
        a | Sum((x_i - x_bar) (y_i - y_bar)) - b1 Sum((x_i - x_bar)^2) = 0
        a | Sxy - b1 Sxx = 0
          | b1 = Sxy/Sxx
    """,
    "eliminate, as in school": """
          | n b0 + b1 Sum(x_i) = Sum(y_i)
          | b0 Sum(x_i) + b1 Sum(x_i^2) = Sum(x_i y_i)
          | n b0 Sum(x_i) + b1 Sum(x_i)^2 = Sum(x_i) Sum(y_i)
          | n b0 Sum(x_i) + n b1 Sum(x_i^2) = n Sum(x_i y_i)
        a | b1 (n Sum(x_i^2) - Sum(x_i)^2) = n Sum(x_i y_i) - Sum(x_i) Sum(y_i)
        a | b1 = (n Sum(x_i y_i) - Sum(x_i) Sum(y_i))/(n Sum(x_i^2) - Sum(x_i)^2)
        a | = (n Sxy)/(n Sxx)
          | b1 = Sxy/Sxx
    """,
    "from the derivative": """
          | SSE = Sum((y_i - b0 - b1 x_i)^2)
          | dSSE/db1 = -2 Sum(x_i (y_i - b0 - b1 x_i))
          | -2 Sum(x_i (y_i - b0 - b1 x_i)) = 0
          | Sum(x_i y_i) - n b0 x_bar - b1 Sum(x_i^2) = 0
        a | Sum(x_i y_i) - n x_bar y_bar + n b1 x_bar^2 - b1 Sum(x_i^2) = 0
        a | Sxy - b1 Sxx = 0
          | b1 = Sxy/Sxx
    """,
    "the lemmas first": """
          | Sxy = Sum(x_i (y_i - y_bar)) - x_bar Sum(y_i - y_bar)
          | = Sum(x_i (y_i - y_bar))
          | Sxx = Sum(x_i (x_i - x_bar)) - x_bar Sum(x_i - x_bar)
          | = Sum(x_i (x_i - x_bar))
          | Sum(x_i (y_i - y_bar + b1 x_bar - b1 x_i)) = 0
        a | Sum(x_i (y_i - y_bar)) = b1 Sum(x_i (x_i - x_bar))
        a | Sxy = b1 Sxx
          | b1 = Sxy/Sxx
    """,
    "in averages": """
          | Sum(x_i y_i)/n - b0 x_bar - b1 Sum(x_i^2)/n = 0
        a | Sum(x_i y_i)/n - (y_bar - b1 x_bar) x_bar - b1 Sum(x_i^2)/n = 0
        a | Sum(x_i y_i)/n - x_bar y_bar = b1 (Sum(x_i^2)/n - x_bar^2)
        a | Sxy/n = b1 Sxx/n
          | b1 = Sxy/Sxx
    """,
    "one chain from zero": """
          | 0 = Sum(x_i e_i)
          | = Sum(x_i (y_i - b0 - b1 x_i))
          | = Sum(x_i (y_i - y_bar + b1 x_bar - b1 x_i))
        a | = Sum(x_i (y_i - y_bar)) - b1 Sum(x_i (x_i - x_bar))
        a | = Sxy - b1 Sxx
          | b1 = Sxy/Sxx
    """,
}

WRITTEN[THEOREM] = {
    "one chain": """
        a  | SST = Sum((e_i + y_hat_i - y_bar)^2)
        a  | = SSR + SSE + 2 Sum(e_i (y_hat_i - y_bar))
        ab | = SSR + SSE + 2 Sum(e_i y_hat_i) - 2 y_bar Sum(e_i)
        ab | = SSR + SSE + 2 b0 Sum(e_i) + 2 b1 Sum(x_i e_i) - 2 y_bar Sum(e_i)
        a  | = SSR + SSE
           | SST = SSR + SSE
    """,
    "name the cross term": """
          | C = Sum(e_i (y_hat_i - y_bar))
        a | SST = SSR + SSE + 2 C
        b | C = Sum(e_i (b0 + b1 x_i - y_bar))
        b | = b0 Sum(e_i) + b1 Sum(x_i e_i) - y_bar Sum(e_i)
          | = 0
          | SST = SSR + SSE
    """,
    "the lemmas first": """
          | Sum(e_i) = 0
          | Sum(x_i e_i) = 0
        a | Sum(e_i y_hat_i) = b0 Sum(e_i) + b1 Sum(x_i e_i) = 0
        b | SST - SSR - SSE = 2 Sum(e_i y_hat_i) - 2 y_bar Sum(e_i)
        b | = 0
          | SST = SSE + SSR
    """,
    "start from one point": """
          | y_i - y_bar = (y_i - y_hat_i) + (y_hat_i - y_bar)
          | (y_i - y_bar)^2 = e_i^2 + (y_hat_i - y_bar)^2 + 2 e_i (y_hat_i - y_bar)
        a | SST = Sum(e_i^2) + Sum((y_hat_i - y_bar)^2) + 2 Sum(e_i (y_hat_i - y_bar))
        b | Sum(e_i (y_hat_i - y_bar)) = (b0 - y_bar) Sum(e_i) + b1 Sum(e_i x_i) = 0
          | SST = SSR + SSE
    """,
    "centre the line": """
          | b0 = y_bar - b1 x_bar
          | y_hat_i - y_bar = b1 (x_i - x_bar)
        a | SST = SSR + SSE + 2 Sum(e_i (y_hat_i - y_bar))
        b | Sum(e_i (y_hat_i - y_bar)) = b1 Sum(e_i (x_i - x_bar))
        b | = b1 Sum(x_i e_i) - b1 x_bar Sum(e_i)
          | = 0
          | SST = SSR + SSE
    """,
    "through Sxx and Sxy": """
          | b0 = y_bar - b1 x_bar
          | Sum(x_i (y_i - y_bar - b1 (x_i - x_bar))) = 0
          | Sxy - b1 Sxx = 0
          | b1 = Sxy/Sxx
          | SSR = Sum((b1 (x_i - x_bar))^2) = b1^2 Sxx
        a | SSE = Sum(((y_i - y_bar) - b1 (x_i - x_bar))^2)
        a | = SST - 2 b1 Sxy + b1^2 Sxx
        a | = SST - b1^2 Sxx
          | SSR + SSE = SST
    """,
    "the cross term in Sxx and Sxy": """
          | b0 = y_bar - b1 x_bar
          | Sum(x_i (y_i - y_bar)) = b1 Sum(x_i (x_i - x_bar))
          | Sxy = b1 Sxx
        a | SST = SSR + SSE + 2 Sum(e_i (y_hat_i - y_bar))
        b | Sum(e_i (y_hat_i - y_bar)) = Sum((y_i - y_bar - b1 (x_i - x_bar)) b1 (x_i - x_bar))
        b | = b1 Sxy - b1^2 Sxx
          | = 0
          | SST = SSR + SSE
    """,
    "raw sums of squares": """
        a | Sum(e_i y_hat_i) = b0 Sum(e_i) + b1 Sum(x_i e_i) = 0
        b | Sum(y_i^2) = Sum(y_hat_i^2) + 2 Sum(e_i y_hat_i) + Sum(e_i^2)
        b | = Sum(y_hat_i^2) + SSE
          | Sum(y_hat_i) = Sum(y_i) - Sum(e_i) = n y_bar
          | SSR = Sum(y_hat_i^2) - 2 y_bar Sum(y_hat_i) + n y_bar^2
          | = Sum(y_hat_i^2) - n y_bar^2
          | SST = Sum(y_i^2) - n y_bar^2
        b | = Sum(y_hat_i^2) + SSE - n y_bar^2
          | = SSR + SSE
    """,
    "with no letter for the residual": """
        a | SST = Sum((y_i - y_hat_i + y_hat_i - y_bar)^2)
        a | = SSE + SSR + 2 Sum((y_i - y_hat_i) (y_hat_i - y_bar))
        b | Sum((y_i - y_hat_i) y_hat_i) = Sum((y_i - b0 - b1 x_i) (b0 + b1 x_i))
        b | = b0 Sum(y_i - b0 - b1 x_i) + b1 Sum(x_i (y_i - b0 - b1 x_i)) = 0
        c | Sum((y_i - y_hat_i) (y_hat_i - y_bar)) = Sum((y_i - y_hat_i) y_hat_i) - y_bar Sum(e_i)
        c | = 0
          | SST = SSR + SSE
    """,
}

WRITTEN[MATRICES] = {
    "three lines": """
        a | SST = SSR + SSE + 2 Sum(e_i y_hat_i) - 2 y_bar Sum(e_i)
        b | Sum(e_i y_hat_i) = Y_hat^T e = b^T X^T e = 0
        c | Sum(e_i) = ones^T e = c^T X^T e = 0
          | SST = SSR + SSE
    """,
    "the long way": """
        a | SST = SSR + SSE + 2 Sum((y_i - y_hat_i) y_hat_i) - 2 y_bar Sum(y_i - y_hat_i)
        b | Sum(y_i - y_hat_i) = ones^T e = (X c)^T e = c^T X^T e = 0
        c | Sum((y_i - y_hat_i) y_hat_i) = (Y - X b)^T X b
        c | = (Y - X (X^T X)^-1 X^T Y)^T X b
        c | = ((I - X (X^T X)^-1 X^T) Y)^T X b
        c | = Y^T (I - X (X^T X)^-1 X^T)^T X b
        c | = Y^T (X^T (I - X (X^T X)^-1 X^T))^T b
        c | = Y^T (X^T - X^T X (X^T X)^-1 X^T)^T b
        c | = Y^T (X^T - X^T)^T b
        c | = Y^T O^T b
        c | = 0
          | SST = SSR + SSE
    """,
    "the hat matrix": """
          | Y_hat = X (X^T X)^-1 X^T Y = H Y
          | e = Y - H Y = (I - H) Y
          | H^T = H
          | H H = X (X^T X)^-1 X^T X (X^T X)^-1 X^T = H
        a | Y_hat^T e = Y^T H^T (I - H) Y = Y^T (H - H H) Y = Y^T (H - H) Y = 0
        b | ones^T e = c^T X^T e = 0
        c | SST = SSR + SSE + 2 Y_hat^T e - 2 y_bar ones^T e
          | SST = SSR + SSE
    """,
    "Pythagoras": """
           | Y - y_bar ones = (Y_hat - y_bar ones) + e
        a  | SST = (Y - y_bar ones)^T (Y - y_bar ones)
        a  | = SSR + SSE + 2 (Y_hat - y_bar ones)^T e
           | Y_hat - y_bar ones = X b - y_bar X c
        b  | (Y_hat - y_bar ones)^T e = (X b - y_bar X c)^T e
        b  | = (b - y_bar c)^T X^T e
           | = 0
           | SST = SSR + SSE
    """,
    "one chain": """
        a  | SST = Sum((e_i + y_hat_i - y_bar)^2)
        a  | = SSE + SSR + 2 e^T Y_hat - 2 y_bar e^T ones
        ab | = SSE + SSR + 2 e^T X b - 2 y_bar e^T X c
        ab | = SSE + SSR + 2 (X^T e)^T b - 2 y_bar (X^T e)^T c
        a  | = SSE + SSR
           | SST = SSR + SSE
    """,
    "name the cross term": """
          | C = Sum(e_i (y_hat_i - y_bar))
        a | SST = SSR + SSE + 2 C
          | C = Y_hat^T e - y_bar ones^T e
        b | = b^T X^T e - y_bar c^T X^T e
          | = 0
          | SST = SSR + SSE
    """,
    "from the normal equations": """
          | X^T (Y - X b) = 0
          | X^T X b = X^T Y
        a | Y_hat^T Y_hat = b^T X^T X b = b^T X^T Y = Y_hat^T Y
        a | Y_hat^T e = Y_hat^T Y - Y_hat^T Y_hat = 0
        b | ones^T Y_hat = c^T X^T X b = c^T X^T Y = ones^T Y
        b | ones^T e = ones^T Y - ones^T Y_hat = 0
        c | SST = SSR + SSE + 2 Y_hat^T e - 2 y_bar ones^T e
          | SST = SSR + SSE
    """,
    "raw sums of squares": """
        a | Y^T Y = (X b + e)^T (X b + e)
        a | = b^T X^T X b + 2 b^T X^T e + e^T e
        a | = Y_hat^T Y_hat + SSE
        b | ones^T e = c^T X^T e = 0
        b | ones^T Y_hat = ones^T Y - ones^T e = n y_bar
          | SSR = Y_hat^T Y_hat - 2 y_bar ones^T Y_hat + n y_bar^2
          | = Y_hat^T Y_hat - n y_bar^2
          | SST = Y^T Y - n y_bar^2
        a | = Y_hat^T Y_hat + SSE - n y_bar^2
          | = SSR + SSE
    """,
    "the residual maker": """
          | M = I - X (X^T X)^-1 X^T
          | e = Y - X (X^T X)^-1 X^T Y = M Y
          | M X = X - X (X^T X)^-1 X^T X = X - X = O
        a | e^T Y_hat = Y^T M X b = 0
        b | e^T ones = Y^T M X c = 0
        c | SST = SSR + SSE + 2 e^T Y_hat - 2 y_bar e^T ones
          | SST = SSR + SSE
    """,
}


class Route(NamedTuple):
    page: str
    title: str
    lines: tuple[str, ...]
    margins: tuple[str, ...]


def read(page, title, text):
    rows = [[cell.strip() for cell in row.split("|")] for row in text.strip().splitlines()]
    margins, lines = zip(*rows, strict=True)
    return Route(page, title, lines, margins)


ROUTES = [read(page, title, text) for page in WRITTEN for title, text in WRITTEN[page].items()]
