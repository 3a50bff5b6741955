"""Derive: a whole page. Each line is marked, and told where it comes from or what it lacks."""

import re
from dataclasses import dataclass, field

from lib.algebra import shapes
from lib.algebra.expressions import NOUGHT, Node, form, loose_entries, walk
from lib.algebra.polynomials import TooHard, multiplier
from lib.algebra.typeset import latex, text
from lib.checking import crossing, diagnosis, examples, notation, prose, spellings
from lib.checking.argument import Argument, Claim, Task
from lib.checking.examples import vanishes
from lib.checking.facts import Link, is_count, is_data, link_of, using, written_parts
from lib.checking.feedback import Feedback, Line, right, so_far, unfinished, wrong
from lib.checking.notation import Unfinished, Unreadable

MOST_UNSHOWN = 4  # reading stops after so many links that do not follow
IDLE = "nothing rests on this line"


class Fault(ValueError):
    """A line is false, or is no equation."""


@dataclass
class Page:
    task: Task
    praise: str
    nudges: dict[str, str]  # for each stage that the argument may have reached, and for a "leap"
    mistakes: dict[str, str] = field(default_factory=dict)  # what to say → the wrong equation

    def judge(self, answer: object) -> Feedback:
        if not isinstance(answer, str):
            return wrong('Write the page between triple quotes, """, with one equation to a line.')
        if eaten := spellings.eaten_backslash(answer):
            return wrong(eaten)
        try:
            return _Reading(self, prose.rows(answer)).feedback()
        except (Unreadable, TooHard) as trouble:
            return wrong(str(trouble))


class _Reading:
    def __init__(self, page: Page, rows: list[prose.Row]) -> None:
        self.page, self.rows, self.argument = page, rows, Argument(page.task)
        self.vocabulary = page.task.vocabulary
        self.names: dict[str, Node] = {}  # those that the writer has defined
        self.set: dict[int, list[str]] = {}  # each line's equations, in LaTeX
        start = self.argument.given or self.argument.result
        # What a line that begins with = carries on from: a side, its line, and the claim before.
        self.end: tuple[Node, int, Claim | None] = (start.left, 0, None)

    def feedback(self) -> Feedback:
        for number, row in enumerate(self.rows, 1):
            try:
                self._take(number, row)
            except Unfinished as trouble:
                self.set.pop(number)
                return self._verdict(f"Line {number}: {trouble}")
            except (Fault, Unreadable, TooHard, shapes.Misfit) as fault:
                return self._false(number, str(fault))
            if len(self.argument.unshown()) > MOST_UNSHOWN:
                break
        return self._verdict()

    def _verdict(self, gap_left: str = "") -> Feedback:
        self.argument.look_back()
        if unshown := self.argument.unshown():
            return self._not_yet(unshown)
        if gap_left:
            return unfinished(gap_left, self._lines())
        if self.argument.proof():
            return right(self.page.praise, self._lines())
        if not self.argument.claims:
            return unfinished("There is no equation on the page yet.", self._lines())
        return so_far(self.page.nudges[self.argument.stage()], self._lines())

    def _take(self, number: int, row: prose.Row) -> None:
        self.set[number] = []
        for piece in row.pieces:
            main_end = self.end
            sides = self._sides(piece.text, number)
            if len(sides) == 1 and "=" not in piece.text and not self._is_carried_on(number):
                raise Fault("It has no equals sign, so it claims nothing. What is it equal to?")
            if sides[0]:
                self.end = (sides[0], number, None)
            for side in filter(None, sides[1:]):
                left, left_line, previous = self.end
                claim = Claim(Link(left, side), number, left_line or number, previous)
                self._refuse_if_false(claim.link)
                self.argument.take(claim)
                self.end = (side, number, claim)
            if piece.is_reason and piece is not row.pieces[0]:
                self.end = main_end

    def _is_carried_on(self, number: int) -> bool:
        later = [piece for row in self.rows[number:] for piece in row.pieces]
        return bool(later) and later[0].text.lstrip().startswith("=")

    def _sides(self, written: str, number: int) -> list[Node | None]:
        """A new letter before the first equals sign is a name for what follows it."""
        letter, _, rest = (part.strip() for part in written.partition("="))
        name = notation.name_of(letter)
        is_new = rest and name not in self.names and not notation.is_symbol(letter, self.vocabulary)
        defines = is_new and re.fullmatch(notation.LETTER, letter)
        sides = notation.read(rest if defines else written, self.vocabulary, self.names)
        if defines and sides[0]:
            self.names[name] = Node("name", (sides[0],), name)
            sides.insert(0, self.names[name])
        self.set[number].append(" = ".join(latex(side) if side else "" for side in sides))
        return sides

    def _refuse_if_false(self, link: Link) -> None:
        shapes.shared_shape(link, "equal")
        if always_zero := diagnosis.zero_divisor(link.gap, vanishes):
            raise Fault(always_zero)
        if vanishes(link.gap):
            return
        found = examples.counterexample(*link, examples.best_lines())
        assert found  # the last of those data sets is the one that `vanishes` uses
        opening = "It is not true of each point." if loose_entries(link.gap) else "It is false."
        sides = f"the left side is {found.left} and the right is {found.right}"
        said = f"{opening} Take {found.data}. For the least-squares line, {sides}."
        raise Fault(f"{said} {self._slip(link, is_true=False)}".strip())

    def _slip(self, link: Link, is_true: bool) -> str:
        known = self.argument.known
        free = [()] if is_true else known.free()
        may_hold = is_data if self.argument.given else is_count

        def is_multiple(a: Link, b: Link) -> bool:
            return any(multiplier(using(a.gap, f), using(b.gap, f), may_hold) for f in free)

        def holds(mended: Link) -> bool:
            if not vanishes(mended.gap):
                return False
            if not is_true or known.only_drops_zeros(mended):
                return True
            thread = known.equations if self.argument.given and not vanishes(mended.left) else []
            return any(is_multiple(mended, earlier.link) for earlier in thread)

        has_sums = any(node.kind == "sum" for node in walk(link.gap, ("name",)))
        return (has_sums and diagnosis.outside_its_sum(link.gap)) or diagnosis.slip(
            link,
            holds,
            self.page.mistakes,
            matches=lambda mistake: is_multiple(link, link_of(mistake, self.vocabulary)),
        )

    def _not_yet(self, unshown: list[Claim]) -> Feedback:
        """A slip is told first. The result comes last, since it may only be the stated goal."""
        for claim in unshown:
            if claim.leaps:
                continue
            slip = self._slip(claim.link, is_true=True)
            if fault := _wrong_derivative(claim.link):
                return self._false(claim.line, f"{fault} {slip}".strip())
            if slip:
                why = "Its sides happen to be equal, but only because a zero hides a slip."
                return wrong(f"Line {claim.line}: {self._which(claim)}{why} {slip}", self._lines())
        claim = min(unshown, key=lambda claim: self.argument.is_result(claim.link))
        why = f"It is true, but it does not follow yet. {self._what_is_missing(claim)}"
        return wrong(f"Line {claim.line}: {self._which(claim)}{why}", self._lines())

    def _which(self, claim: Claim) -> str:
        if sum(other.line == claim.line for other in self.argument.claims) == 1:
            return ""
        return f"Look at {text(claim.link.left)} = {text(claim.link.right)}. "

    def _false(self, number: int, why: str) -> Feedback:
        *above, line = self._lines()[:number]
        return wrong(f"Line {number}: {why}", [*above, line._replace(mark="✗", note="")])

    def _what_is_missing(self, claim: Claim) -> str:
        argument, known = self.argument, self.argument.known
        if not form(Node("cancelled", (claim.link.gap,))):
            return (
                "It needs a matrix to meet its inverse. Multiply out the brackets until they stand "
                "side by side, and then cancel on one side of an equals sign."
            )
        if NOUGHT not in claim.link and vanishes(claim.link.left):
            return (
                "Both sides are zero for the best line, but algebra does not turn one into the "
                "other. Check each sign and factor, and cross out zeros on one side at a time. "
                "To say only that each is zero, give each its own = 0."
            )
        above = [c.link for c in reversed(argument.claims) if c.line < claim.line and c.verdict]
        for link in [claim.link, *above] if not argument.given else []:
            zeros = [part for side in link for part in written_parts(side) if vanishes(part)]
            sums = [part for part in zeros if part.kind in ("sum", "times", "name")]
            unshown = [part for part in sums if not known.is_zero(part)]
            if unshown and (link is claim.link or not any(map(known.is_zero, zeros))):
                missing = f"Nothing on the page shows that {text(unshown[0])} is zero"
                return f"{missing}, or that it is made of sums which are."
        if claim.leaps or argument.is_result(claim.link):
            return f"The page leaps to it. {self.page.nudges['leap']}"
        for formula in argument.unwritten:
            if not using(claim.link.gap, (formula, known.means)):
                return f"It uses {formula.title}, which the page has not written."
        if zeros := [part for side in claim.link for part in written_parts(side) if vanishes(part)]:
            return (
                f"{text(zeros[0])} is zero, and a zero can hide a slip. Carry it with its sign and "
                "its factor as they were, or cross it out, on one side at a time."
            )
        return "No one move leads to it from a line of the page. Take a smaller step."

    def _lines(self) -> list[Line]:
        argument = self.argument
        proof = argument.proof()
        used = argument.lines_behind(proof) if proof else set(self.set)
        lines = []
        for number, equations in self.set.items():
            claims = [claim for claim in argument.claims if claim.line == number]
            notes = list(dict.fromkeys(map(_note, claims)))
            mark = "" if not claims else "✓" if all(c.verdict for c in claims) else "?"
            if mark == "✓" and number not in used:
                notes.append(IDLE)
            elif mark == "?":
                notes = ["true for the best line, but not shown"]
            written, words = r", \quad ".join(equations), self.rows[number - 1].passed_over
            lines.append(Line(written, mark, "; ".join(notes), number, words))
        return lines


def _wrong_derivative(link: Link) -> str:
    derivatives = [side for side in link if side.kind == "derivative"]
    if len(derivatives) != 1 or NOUGHT in link:
        return ""
    if not (found := examples.counterexample(*link, examples.other_lines())):
        return ""
    return (
        f"A derivative must be right for any line. Take {found.data}. "
        f"The left side is {found.left} and the right is {found.right}."
    )


def _note(claim: Claim) -> str:
    """Where it comes from, as in "line 2, with Σeᵢ crossed out"."""
    if not claim.verdict:
        return ""
    source, changes, formulas = claim.verdict.move
    origin = f"line {claim.left_line}" if claim.left_line != claim.line else ""
    if source:
        origin = source.title
    how = []
    if changes:
        how.append(f"with {crossing.described(changes)}")
    reasons = [change.by.title for change in changes if change.by] + [f.title for f in formulas]
    if reasons:
        how.append(f"by {' and '.join(dict.fromkeys(reasons))}")
    if not how and not (source and source.link == claim.link):
        how.append("rearranged" if source else "by algebra")
    return ", ".join(filter(None, [origin, *how]))
