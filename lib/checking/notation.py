"""Algebra as people write it → an expression.

Nothing here is run as Python, so an answer means the same whatever the notebook has assigned.
"""

import re
from collections.abc import Mapping
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedToken, v_args

from lib.algebra import shapes
from lib.algebra.expressions import Node, form, minus, times
from lib.checking.spellings import ESTIMATE, MATRICES, SUMS, Vocabulary, standard

LONGEST, DEEPEST, LARGEST, HIGHEST = 1000, 30, 3000, 8  # a line, its nesting, its parts, a power
LETTER = r"[A-Z](?:_?\d)?|[a-z]_[ijkt]|f"  # a name that the writer may define
# Sum( ) covers its brackets. Σ covers the run of factors that follows it, as on paper.
GRAMMAR = r"""
equation: [total] ("=" total)*
total: signed ((PLUS | MINUS) signed)*
?signed: product | MINUS signed -> negative | PLUS signed -> positive
?product: factors -> closed
factors: factor -> first | factors factor -> more | factors "*" operand -> more
       | factors "/" operand -> quotient
?operand: factor | MINUS operand -> negative | PLUS operand -> positive
?factor: power | _SIGMA run -> sum | _D BY run -> derivative_of
?run: summand -> closed | MINUS run -> negative
summand: factor -> first | summand power -> more | summand "*" power -> more
       | summand "*" MINUS power -> more_negative
?power: atom | power RAISED -> raised | power _TRANSPOSED -> transposed
?atom: NUMBER -> number | SYMBOL -> symbol | LETTER -> letter | bracket
     | _SUM bracket -> sum | _D power BY -> derivative
     | "\\frac" braces braces -> over | "{" total "\\over" total "}" -> over
?bracket: "(" total ")" | "[" total "]" | braces
?braces: "{" total "}"

PLUS: "+"
MINUS: "-"
NUMBER.1: /[0-9]+\.?[0-9]*|\.[0-9]+/
RAISED.2: /(\^|\*\*)\s*([-+]?\s*[0-9]+(?![0-9.])|[({]\s*-?\s*[0-9]+\s*[)}])/
_TRANSPOSED.2: /\^\s*T|'|\.T/
_SUM.4: /(?i:sum)(?=\s*[(\[{])/
_SIGMA.3: /(\*\s*)?(Σ|(?i:sum)(?!\s*[(\[{]))/
_D.1: /[d∂]/
UNKNOWN.-1: /\S/
%ignore /\s+|@/
"""
BRACKETS = {"(": ")", "[": "]", "{": "}"}


class Unreadable(ValueError):
    """It says where, and what is the likely cause."""


class Unfinished(Unreadable):
    """It still has three dots in it."""


@cache
def _parser(vocabulary: Vocabulary) -> Lark:
    spellings = "|".join(spelling.pattern for spelling in vocabulary.spellings)
    terminals = [
        rf"SYMBOL.2: /({spellings})(?![0-9_\u0302\u0304]|\.[a-z])/",
        rf"LETTER.1: /({LETTER})(?![a-z0-9_])/",
        rf"BY.5: /\/\s*[d∂](\s*\({ESTIMATE}\)|{ESTIMATE})/",
    ]
    grammar = GRAMMAR + "\n".join(terminals) + "\n?unused: UNKNOWN"
    return Lark(grammar, start=["equation", "unused"], parser="lalr", lexer="basic")


@cache
def _meaning(spelled: str, vocabulary: Vocabulary) -> Node:
    for pattern, node, stands_for in vocabulary.spellings:
        if re.fullmatch(pattern, spelled) or re.match(f"(?:{pattern})'", spelled + "'"):
            return node._replace(parts=(expression(stands_for, vocabulary),) if stands_for else ())
    raise Unreadable(_about(spelled, vocabulary))


def is_symbol(spelled: str, vocabulary: Vocabulary) -> bool:
    return any(re.fullmatch(spelling.pattern, spelled) for spelling in vocabulary.spellings)


def name_of(letter: str) -> str:
    return re.sub("_[jkt]", "_i", re.sub(r"_?(\d)", r"_\1", letter))


@v_args(inline=True)
class _Builder(Transformer[Token, list[Node | None]]):
    """One method for each rule of the grammar."""

    def __init__(self, vocabulary: Vocabulary, names: Mapping[str, Node]) -> None:
        self.vocabulary, self.names = vocabulary, names

    def equation(self, *sides: Node | None) -> list[Node | None]:
        return list(sides)

    def total(self, first: Node, *rest: Node) -> Node:
        signed = zip(rest[::2], rest[1::2], strict=True)
        others = [minus(term) if str(sign) == "-" else term for sign, term in signed]
        return Node("add", (first, *others)) if others else first

    def negative(self, _: Token, node: Node) -> Node:
        return minus(node)

    def positive(self, _: Token, node: Node) -> Node:
        return node

    def first(self, factor: Node) -> list[Node]:
        return [factor]

    def more(self, factors: list[Node], factor: Node) -> list[Node]:
        return [*factors, factor]

    def more_negative(self, factors: list[Node], _: Token, factor: Node) -> list[Node]:
        return [*factors, minus(factor)]

    def quotient(self, factors: list[Node], divisor: Node) -> list[Node]:
        return [self.over(times(*factors), divisor)]

    def closed(self, factors: list[Node]) -> Node:
        return times(*factors)

    def over(self, top: Node, bottom: Node) -> Node:
        return Node("over", (top, bottom))

    def sum(self, summand: Node) -> Node:
        return Node("sum", (summand,))

    def raised(self, base: Node, exponent: Token) -> Node:
        return Node("power", (base,), str(_exponent(exponent)))

    def transposed(self, node: Node) -> Node:
        return Node("transpose", (node,))

    def derivative(self, node: Node, by: Token) -> Node:
        return Node("derivative", (node,), _meaning(by.strip("/d∂() "), SUMS).text)

    def derivative_of(self, by: Token, node: Node) -> Node:
        return self.derivative(node, by)

    def number(self, digits: Token) -> Node:
        return Node("number", text=digits.rstrip("."))

    def symbol(self, spelled: Token) -> Node:
        return _meaning(str(spelled), self.vocabulary)

    def letter(self, letter: Token) -> Node:
        return self.names[name_of(letter)]


def _exponent(token: str) -> int:
    return int(re.sub(r"[^-\d]", "", token))


def read(text: str, vocabulary: Vocabulary, names: Mapping[str, Node]) -> list[Node | None]:
    """What stands between the equals signs of `standard` text. None is first if = is first."""
    if re.search(r"\.\.|…", text):
        raise Unfinished("It has three dots in it. Fill them in, or write a long sum with Sum( ).")
    tokens = list(_parser(vocabulary).lex(text))
    if fault := _misspelt(text, tokens, vocabulary, names) or _unmatched(tokens):
        raise _marked(text, *fault)
    try:
        tree = _parser(vocabulary).parse(text, start="equation")
    except UnexpectedToken as error:
        at = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos
        raise _marked(text, at, "A number, a symbol or a bracket is missing here.") from None
    if _depth(tree) > 5 * DEEPEST:  # a bracket is about five rules deep
        raise Unreadable("There are too many brackets inside one another.")
    sides = _Builder(vocabulary, names).transform(tree)
    written = tuple(side for side in sides if side)
    if not written:
        raise _marked(text, 0, "A number, a symbol or a bracket is missing here.")
    if _depth(Node("add", written)) > DEEPEST:
        raise Unreadable("There are too many brackets or names inside one another.")
    shapes.shared_shape(written, "equal")
    for side in written:
        form(side)  # which refuses what is too hard
    return sides


def _depth(tree: object) -> float:
    """How deep a tree of lark's or of ours goes. It is endless if the tree is far too large."""
    level, depth, size = [tree], 0, 0
    while level and size <= LARGEST:
        level = [p for t in level for p in getattr(t, "children", getattr(t, "parts", ()))]
        depth, size = depth + 1, size + len(level)
    return depth if size <= LARGEST else float("inf")


def expression(text: str, vocabulary: Vocabulary = SUMS) -> Node:
    """An expression that an author wrote."""
    [node] = equation(text, vocabulary)
    return node


@cache
def equation(text: str, vocabulary: Vocabulary = SUMS) -> tuple[Node, ...]:
    """The sides of an equation that an author wrote."""
    return tuple(side for side in read(standard(text), vocabulary, {}) if side)


def _marked(text: str, at: int | None, cause: str) -> Unreadable:
    before, after = text[:at].lstrip(), text[at:]
    return Unreadable(f"This cannot be read at the mark: {before[-40:]}▶{after[:25]}\n{cause}")


Fault = tuple[int | None, str]


def _misspelt(
    text: str, tokens: list[Token], vocabulary: Vocabulary, names: Mapping[str, Node]
) -> Fault | None:
    words = list(re.finditer(r"\\?[^\W\dΣ][\w.\u0302\u0304]*|\*\*|\S", text))
    for token in tokens:
        undefined = token.type == "LETTER" and name_of(token) not in names
        not_for_here = token.type == ("BY" if vocabulary is MATRICES else "_TRANSPOSED")
        stray_d = token.type == "_D" and not any(other.type == "BY" for other in tokens)
        if token.type == "UNKNOWN" or undefined or not_for_here or stray_d:
            word = next(word for word in words if word.end() > (token.start_pos or 0))
            if undefined and word[0].isupper():  # a product of matrices, or of names
                return token.start_pos, _about(token, vocabulary)
            return word.start(), _about(word[0], vocabulary)
    for before, token, after in zip(tokens, tokens[1:], [*tokens[2:], ""], strict=False):
        too_high = token.type == "RAISED" and abs(_exponent(token)) > HIGHEST
        if too_high or before.type == token.type in ("RAISED", "STAR"):
            return token.start_pos, _about("^", vocabulary)
        ends_a_factor = before.type in ("SYMBOL", "LETTER", "NUMBER", "RAISED", "RPAR", "RSQB")
        if token.type == "NUMBER" and ends_a_factor and after != "/":
            advice = "A number after a symbol needs * for a product, or ^ for a power."
            if vocabulary is MATRICES:
                advice += " A column of 1s is ones."
            return token.start_pos, advice
    if len(indices := set(re.findall(r"_([ijkt])(?!ot)", text))) > 1:
        return text.rindex(f"_{max(indices)}"), "Use one letter for the index, all along a line."
    return None


def _unmatched(tokens: list[Token]) -> Fault | None:
    openers: list[Token] = []
    for token in tokens:
        if token in BRACKETS:
            openers.append(token)
        elif token in BRACKETS.values() and not openers:
            return token.start_pos, "This bracket closes, and none is open."
        elif openers and token == BRACKETS[openers[-1]]:
            openers.pop()
        elif openers and (token in BRACKETS.values() or token == "="):
            break
    if openers:
        return openers[-1].start_pos, f"This bracket is never closed with {BRACKETS[openers[-1]]}."
    return None


def _about(word: str, vocabulary: Vocabulary) -> str:
    if re.match(r"np\.|len$|mean$|\w+\.(mean|sum)", word, re.I):
        cause = "That is code for arrays. A derivation is for any data, so use the symbols."
    elif word in ("^", "**"):
        return "A power here is one small whole number, such as 2."
    elif word == ",":
        return "Sum takes one thing, with no limits. A decimal is written with a point."
    elif word == "_":
        return "A sum here runs from i = 1 to n, and its limits may be left off."
    elif re.match("ε|eps|u_", word):
        return "That is an error, which is never seen. A residual is e_i."
    elif re.fullmatch(LETTER, word):
        cause = f"'{word}' is not known here. To use it as a name, first write {word} = …"
    elif word.isalpha():
        cause = f"'{word[:20]}' is not known here. If it is a word, set it off with a comma."
    else:
        cause = f"'{word[:20]}' is not known here."
    return f"{cause} {vocabulary.summary}"
