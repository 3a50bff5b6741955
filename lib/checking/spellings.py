"""The ways in which people spell the course's symbols: in plain text, in Unicode and in LaTeX."""

import re
import unicodedata
from typing import NamedTuple

from lib.algebra.expressions import Node


class Spelling(NamedTuple):
    pattern: str
    node: Node
    stands_for: str = ""  # if it is a name, such as SSE


class Vocabulary(NamedTuple):
    spellings: tuple[Spelling, ...]  # each is tried in turn
    summary: str


def _symbol(pattern: str, latex: str, kind: str = "symbol") -> Spelling:
    return Spelling(pattern, Node(kind, text=latex))


def _name(pattern: str, latex: str, meaning: str) -> Spelling:
    return Spelling(pattern, Node("name", text=latex), meaning)


INDEX, HAT, BAR = "(?:_[ijkt]|[ijk])", "(?:_?hat|\u0302)", "(?:_?bar|[\u0304\u0305])"
FITTED = f"y{HAT}{INDEX}|y{INDEX}{HAT}"
RESIDUAL = f"(?:[eur]|ε|eps(?:ilon)?)(?:{HAT}{INDEX}|{INDEX}{HAT})|[er]{INDEX}"
COMMON = (
    _name("(?i:ss_?t(?:otal|ot|o)?|tss)", r"\mathrm{SST}", "Sum((y_i - y_bar)^2)"),
    _name("(?i:ss_?(?:res(?:idual)?|e(?:rror|rr)?)|rss)", r"\mathrm{SSE}", "Sum(e_i^2)"),
    _name("(?i:ss_?r(?:egression|eg)?|ess|regss)", r"\mathrm{SSR}", "Sum((y_hat_i - y_bar)^2)"),
    _name(RESIDUAL, "e_i", "y_i - y_hat_i"),
    _symbol(f"(?i:y{BAR})", r"\bar y"),
)
SUMS = Vocabulary(
    (
        *COMMON,
        _name("(?i:ss?_?xx)", "S_{xx}", "Sum((x_i - x_bar)^2)"),
        _name("(?i:ss?_?(?:xy|yx))", "S_{xy}", "Sum((x_i - x_bar) (y_i - y_bar))"),
        _name("(?i:ss?_?yy)", "S_{yy}", "Sum((y_i - y_bar)^2)"),
        _name(f"(?i:{FITTED}|y{HAT})", r"\hat y_i", "b0 + b1 x_i"),
        _symbol(f"(?i:x{BAR})", r"\bar x"),
        _symbol(f"(?i:(?:beta|[bβ]){HAT}?_?0{HAT}?)|(?:alpha|α|(?<![b-mo-z])a){HAT}?", "b_0"),
        _symbol(f"(?i:(?:beta|[bβ]){HAT}?_?1{HAT}?)|(?:beta|β|(?<![a-z])b){HAT}?", "b_1"),
        _symbol(f"(?i:x{INDEX}?)", "x_i"),
        _symbol(f"(?i:y{INDEX}?)", "y_i"),
        _name(f"(?i:e{INDEX})|e", "e_i", "y_i - y_hat_i"),
        _name(f"(?i:d{INDEX})", "d_i", "x_i - x_bar"),
        _symbol("[nN]", "n"),
    ),
    "The symbols are x_i, y_i, y_hat_i, e_i, x_bar, y_bar, b0, b1, n, Sum( ), "
    "and names such as Sxx and SSE.",
)
MATRICES = Vocabulary(
    (
        *COMMON,
        _symbol(f"(?i:{FITTED})", r"{\hat y}_i"),
        _symbol(f"(?i:y{INDEX})", "{y}_i"),
        _name(f"(?i:y{HAT})", r"\hat{\mathbf{Y}}", "X b"),
        _symbol("[Yy]", r"\mathbf{Y}", "matrix"),
        _symbol("X", r"\mathbf{X}", "matrix"),
        _symbol(f"(?:beta|[bβ]){HAT}?", r"\mathbf{b}", "matrix"),
        _symbol(r"ones|1_n|(?<![\^\d-])1(?=\^T|')", r"\mathbf{1}", "matrix"),
        _symbol("c", r"\mathbf{c}", "matrix"),
        _name(f"[uε]{HAT}|e", r"\mathbf{e}", "Y - X b"),
        _name("H", r"\mathbf{H}", "X (X^T X)^-1 X^T"),
        _symbol("I(?:_n)?|E", r"\mathbf{I}", "identity"),
        _symbol("O", r"\mathbf{O}", "zeros"),
        _symbol("n", "n"),
    ),
    "The symbols are X, Y, Y_hat, b, e, ones, c, H, I and O, with ^T and ^-1. "
    "Beside them may stand y_i, y_hat_i, e_i, y_bar, n, Sum( ), SST, SSR and SSE.",
)

SMALL = {"²": "^2", "³": "^3", "⁴": "^4", "ᵀ": "^T", "⁻": "^-", "ⁿ": "^n", "₀": "_0", "₁": "_1"}
SMALL |= {"ᵢ": "_i", "ⱼ": "_j", "ₖ": "_k", "⋯": "…", "𝟙": " ones ", "𝟏": " ones "}
SIGNS = str.maketrans("−–—‐×·⋅∙÷∑′’≡ϵ", "----****/Σ''=ε") | str.maketrans(SMALL)
COMMANDS = {
    "sum|Sigma": "Σ",
    "beta": "β",
    "alpha": "α",
    "(?:var)?epsilon": "ε",
    "partial": "∂",
    "cdot|times": "*",
    "top|intercal": "T",
    "prime": "'",
    "equiv": "=",
    "[dt]frac": r"\\frac",
    "[lc]?dots": "…",
    "(?:Longr|R|longr|r|Leftr|Longleftr)ightarrow|implies|iff|to": "⇒",
    "therefore": "∴",
    "because": "∵",
    "neq?": "≠",
    "[gl]eq?": "≠",
    "qquad": ";",
    "quad": "  ",
    "(?:black)?square|qed": "∎",
    "[lr]?Vert": "‖",
    "left|right|[bB]igg?[lr]?|(?:no)?limits|displaystyle|nonumber|notag": "",
}
BRACED = r"\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}"  # with braces inside it
FONT = r"\\(?:math(?:bf|rm|it|sf|bb)|boldsymbol|bm|operatorname)\s*"
ESTIMATE = r"\s*(?:beta|[bβaα])\u0302?(?:_?[01])?(?:_?hat)?\s*"
LOWER, UPPER = r"_(?:[{(]\s*[ijkt]\s*=\s*1\s*[})]|[ijkt](?:=_?1)?)", r"\^(?:\{\s*[nN]\s*\}|[nN])"
REWRITES = [
    (rf"\\textcolor\{{\w+\}}{BRACED}|\\boxed{BRACED}", r"\1\2"),
    (rf"\\(?:under|over)brace{BRACED}(?:[_^]{BRACED}|[_^]\w)?", r"\1"),
    (rf"\\left\.|(?<!\|)\|_(?:{BRACED}|\\hat ?\\beta)", ""),  # a derivative "at the best line"
    (r"\\overline\{(xy|x\^2|y\^2)\}", r"(Sum(\1)/n)"),
    (r"(?<![-+=&\s])\s*\\quad(?!\s*[-+=])", ";"),
    (r"\\(?:overset|stackrel)\{[^=]*\}\{=\}|:=|(?<![<=])==(?!>)", "="),
    *((rf"\\(?:{command})(?![a-zA-Z])", sign) for command, sign in COMMANDS.items()),
    (FONT + r"(?:\{\s*1\s*\}|1)(?:_n)?", " ones "),
    (FONT + r"(?:\{([^{}]*)\}|(\w))", r"\1\2"),
    (r"\\text(?:rm|it)?\{\s*((?i:[ret]?ss\w*|reg|res|tot(?:al)?|error|[td]))\s*\}", r"\1"),
    (r"\\(?:text(?:rm|it|bf)?|mbox)" + BRACED, r";\1;"),
    (r"\\tag\*?\{([^{}]*)\}", r";(\1);"),
    (r"_\s*\{\s*(\w+)\s*\}|_\s+(\w)", r"_\1\2"),
    (r"\\(?:wide)?hat\s*(?:\{\s*(\w)(_\w)?\s*\}|(\w))", "\\1\\3\u0302\\2"),
    (r"\\(?:bar|overline)\s*(?:\{\s*(\w)\s*\}|(\w))", "\\1\\2\u0304"),
    (r"\^\s*(?:\{\s*[Tt⊤]\s*\}|[t⊤])", "^T"),
    (r"\^\s*\{\s*'\s*\}|\^'", "'"),
    (rf"(Σ|(?i:sum))\s*(?:{LOWER}\s*(?:{UPPER})?|{UPPER}\s*{LOWER})", "Σ "),
    (r"(?<=[\w\u0302])(\^(?:\d|\{\d\}))(_\w)", r"\2\1"),
    (rf"(?<=[A-Zfs])\({ESTIMATE},{ESTIMATE}\)", ""),  # SSE(b0, b1) is SSE
    (rf"\\frac\{{\s*([d∂][^{{}}]*)\}}\s*\{{\s*([d∂]{ESTIMATE})\}}", r"\1/\2"),
    (r"\\frac\s*(\w)\s*(\w)", r"\\frac{\1}{\2}"),
    (r"(?:‖|\|\||\\\|)([^‖|]*?)(?:‖|\|\||\\\|)\^(?:2|\{2\})", r"((\1)^T (\1))"),
    (r"&&", ";"),
    (r"\\[,;:! ]|\\$|[&~`]", " "),
    (r"\\([{}])", r"\1"),
]


def standard(text: str) -> str:
    """The text with LaTeX and Unicode reduced to the few spellings that the grammar knows."""
    text = unicodedata.normalize("NFKC", text.translate(SIGNS)).translate(SIGNS)
    text = re.sub("[ŷŶȳȲêû]", lambda letter: unicodedata.normalize("NFD", letter[0]), text)
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text)
    return text


def eaten_backslash(text: str) -> str | None:
    """What Python has done to LaTeX between quotes that have no r before them."""
    eaten = {
        "\b": (r"\b", r"\beta and \bar", "a backspace"),
        "\f": (r"\f", r"\frac", "a page break"),
        "\t(ag|ext|op|imes|herefore)": (r"\t", r"\tag, \text and \top", "a tab"),
        "\right": (r"\r", r"\right", "a carriage return"),
        "\v": (r"\v", r"\varepsilon", "a vertical tab"),
        "\a": (r"\a", r"\alpha", "a bell"),
    }
    for pattern, (escape, commands, result) in eaten.items():
        if re.search(pattern, text):
            return (
                f"Python has turned the {escape} of {commands} into {result}. Put an r just before "
                'the opening quotes, as in r"""…""", and it leaves backslashes as they are.'
            )
    return None
