"""A page → its rows, each with its mathematics and the words and labels that are passed over.

A word that touches an equation must be one of the joining words, or be part of a phrase. Any other
stays in the equation, and is refused there, since it may be a misspelt symbol.
"""

import re
from typing import NamedTuple

from lib.checking.notation import LONGEST, Unreadable
from lib.checking.spellings import standard

MOST_ROWS, MOST_LINKS = 150, 80
REASONS = "since|because|as|by|using|from|where|∵"
JOINERS = (
    f"{REASONS}|so|hence|thus|therefore|then|and|or|but|also|now|next|first|second|with|which|that"
    r"|we|is|are|to|of|in|into|for|if|let|set|use|put|recall|note|know|show|prove|claim|given|have"
    r"|gives?|gets?|obtains?|yields?|becomes?|implies|follows|means|qed|[a-z]{3,}(?:ing|ly)"
)
SYMBOLS = r"(?i:sum|ones|beta|alpha|[xy](?:bar|hat)|[ret]?s[xys]\w*|[xyne]i?)+|[A-Z]+[bce]|[ab][xy]"
WORD = rf"\b(?!(?:{SYMBOLS})\b)[A-Za-z][a-z]+\b(?![(.]\S|\s*[-+*/=^'])"
JOINER = rf"(?<![\\\w])(?i:{JOINERS})(?![\w\u0302\u0304])"
KOREAN = "[가-힣ㄱ-ㅣ\u1100-\u11ff]+"
PHRASE = rf"(?:{JOINER}|(?:^|(?<=\s\s)|(?<=[.,;:)$]\s)){WORD}(?=\s+{WORD}))(?:\s+{WORD})*"
LABEL = r"[(\[](?:[Ee]q\.? ?)?(?:[A-Z]\.)?(?:\d+(?:\.\d+)?[a-z']?|\*+|[ivx]{2,4}|[iv])[)\]]"
CONDITION = "(?:[<>≠≤≥]|!=)[^,;$]*"  # what stands before it is still checked
BREAK = re.compile(
    rf"\b[ijkt]\s*=\s*1\s*,[\s\d,.…]*n\b|(?i:i\.e\.|q\.e\.d\.?)|{PHRASE}|{KOREAN}|<?[-=]+>|[⇒⇔→⟹∴∵∎■□✓]"
    rf"|(?<!\d),|,(?!\d)|[;:。]|(?<!\.)\.(?![\w.])|[?!](?!=)|{CONDITION}"
    r"|\|\s*[-+*/:][^=]*$|=\s*RHS\b(?=\W*$)"  # an operation in the margin; a closing flourish
)
FENCE = re.compile(
    r"\$+|\\[][()]|\\(?:begin|end)\{(?:align|equation|gather|split|eqnarray)\w*\*?\}"
)
NUMBERING = re.compile(r"\s*(?:(?i:step|line|part) ?\d+[.:)]?|\d+[.):]|[a-z]\)|[*•])(?=\s)")
LABELLED = re.compile(rf"^\s*{LABEL}(?=\s)|(?:(?<=\d)|(?<![-+*/=\s])\s|[-.…*]{{2,}})\s*{LABEL}\s*$")
REMARK = re.compile(
    rf"\s[(\[](?=\s*(?:{JOINER}|{KOREAN}|∵|{WORD}\s.*(?:{WORD}|{JOINER})|[^=()]*{CONDITION}))(.*)[)\]](?=[\s.,;$]*$)"
)

# Words that name what follows, as in "cross term = …". A Korean joining word ends in 서, 로 or 면.
NAMING = re.compile(
    rf"^(?:[\s;$]|{JOINER})*([LR]HS|{WORD} [a-z]+(?: [a-z]+)?|{KOREAN}(?<![서로면즉]))[\s;]*=(?!>)"
)


class Piece(NamedTuple):
    text: str
    is_reason: bool  # as in "since …": a row that begins with = does not carry on from it


class Row(NamedTuple):
    pieces: list[Piece]
    passed_over: str


def rows(page: str) -> list[Row]:
    lines = [line.partition("#")[0] for line in page.splitlines()[: 2 * MOST_ROWS + 1]]
    texts = [text for line in lines for text in re.split(r"\\\\(?:\[\w+\])?", line)]
    if len(texts) > 2 * MOST_ROWS:
        raise Unreadable(f"That is over {2 * MOST_ROWS} lines. A short route takes fewer than ten.")
    if any(len(text) > LONGEST for text in texts):
        raise Unreadable(f"A line is over {LONGEST:,} characters long. None here needs so many.")
    texts = [standard(re.sub("[①-⑳]", r" (\g<0>) ", text)) for text in texts]
    texts = _unbroken([text for text in texts if FENCE.sub("", text).strip(".… \t")])
    if sum(text.count("=") for text in texts) > MOST_LINKS:
        raise Unreadable(f"That is over {MOST_LINKS} equals signs. A short route has about ten.")
    names = list(dict.fromkeys(found[1] for text in texts if (found := NAMING.match(text))))
    for number, name in enumerate(names, 1):
        texts = [_lettered(text, name, f"Z{number}") for text in texts]
    return [_row(text, after) for text, after in zip(texts, [*texts[1:], ""], strict=False)]


def _lettered(text: str, name: str, letter: str) -> str:
    text = re.sub(rf"(?<==)\s*{name}\b", f" {letter}", text) if name.isupper() else text
    found = NAMING.match(text)
    return f"{name}: {letter} ={text[found.end() :]}" if found and found[1] == name else text


def _unbroken(texts: list[str]) -> list[str]:
    """Join a row to the one above, where an equation has been broken at a sign."""
    joined: list[str] = []
    for text in texts:
        left_open = joined and re.search(r"(?<![-<=])[-+=]\s*$", joined[-1])
        more_terms = joined and "=" in joined[-1] and re.match(r"\s*(\+|-[^=]*$)", text)
        if (left_open or more_terms) and not _is_prose(text.lstrip("- ")):
            joined[-1] += f" {text}"
        else:
            joined.append(text)
    return joined


def _row(text: str, after: str) -> Row:
    start = numbering.end() if (numbering := NUMBERING.match(text)) else 0
    parts = [(text[:start], False)]
    for stretch in FENCE.split(REMARK.sub(r"; \1;", text[start:])):
        parts += _cut(stretch)
    filled = [at for at, (part, may_be_algebra) in enumerate(parts) if may_be_algebra]
    words = "".join(part for part, may_be_algebra in parts if not may_be_algebra)
    leads_on = FENCE.sub("", after).lstrip().startswith("=")
    may_open_a_chain = leads_on and (FENCE.search(text) or " " not in words.strip())
    pieces, passed, is_reason = [], "", False
    for at, (part, may_be_algebra) in enumerate(parts):
        # With no equals sign it is a mention, unless it stands alone or starts a chain.
        alone = filled == [at] and not re.search(rf"[^\W\d]{{2}}|{KOREAN}|{CONDITION}", words)
        opens = may_open_a_chain and filled[-1:] == [at]
        stands = (alone or opens) and not _is_prose(part)
        if may_be_algebra and ("=" in part or stands):
            pieces.append(Piece(part, is_reason))
            passed += " "
            rest = "".join(later for later, _ in parts[at + 1 :])
            is_reason = is_reason and bool(re.match(r"\W*and\b", rest))
        else:
            passed += part
            is_reason = is_reason or bool(re.match(rf"(?i:{REASONS})(?!\w)", part))
    passed = re.sub(r"[\s;]+", " ", re.sub(r"(?<!\S)[.,:]+(?!\S)", "", passed)).strip(" ,")
    return Row(pieces, passed)


def _cut(text: str) -> list[tuple[str, bool]]:
    """Its parts in order, cut outside brackets, and whether each may be algebra."""
    parts, start = [], 0
    for found in BREAK.finditer(text):
        before = text[start : found.start()]
        if sum(map(before.count, "([{")) <= sum(map(before.count, ")]}")):
            parts += [*_unlabelled(before), (found[0], False)]
            start = found.end()
    return parts + _unlabelled(text[start:])


def _unlabelled(text: str) -> list[tuple[str, bool]]:
    if not text.strip() or re.fullmatch(rf"\s*{LABEL}\s*", text):
        return [(text, False)]
    if label := LABELLED.search(text):
        before, after = text[: label.start()], text[label.end() :]
        return [*_unlabelled(before), (label[0], False), *_unlabelled(after)]
    return [(text, True)]


def _is_prose(text: str) -> bool:
    """Whether text with no equals sign is words, or a rule across the page."""
    begins_with_a_word = re.match(rf"[\s*_]*(?:{WORD}|{JOINER}|{KOREAN}|[-=*_\s]*$)", text)
    return bool(begins_with_a_word)
