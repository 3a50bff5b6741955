"""Decide whether an equation stands, and if it does not, say where and on what data."""

import re
from dataclasses import replace
from functools import cache

from lark.exceptions import LarkError

from proofs import exact
from proofs.facts import always_open, facts_for, is_shorthand, resting_on
from proofs.reading import head, names, parse, terms
from proofs.symbolic import Unprovable, follows

# "Let c be such that 1 = Xc" is the hypothesis of lesson 05: its new letter is on the right.
INTRODUCED_ON_THE_RIGHT = {r"\mathbf{1}": r"\mathbf{c}"}

SHORTHAND = (None, "first", "last")  # see facts_for
UNPROVED = "unproved"
MOMENT = re.compile(r"\\mathrm\{(E|Var)\}")
MODEL = ("2", "1.1", "1.2", "46", "47", "10.8")  # the model, the means and the fitted line
CONDITIONS = ("6.18",)  # on a rival's weights

LAST_RESORT = (
    "If it is beyond the prover, add it to LISTED in tests/proofs/printed.py,"
    " with a test in test_listed.py."
)
UNDEFINED = (
    "has a new symbol on its left. If it is a definition, its reason, which is the paragraph just"
    ' before it, needs the word "Define". If not, check how the symbol is spelled.'
)


def complaints(equation, earlier, skip=lambda link: False):
    """What is wrong with an equation, given those before it. Nothing, if it is proved."""
    if not equation.links:
        yield f"{equation}: this display is not an equation. Give it an = sign, or write it inline."
    for link in equation.links:
        try:
            judge = _definition if equation.is_definition else _step
            fault = None if skip(link) else judge(link, earlier)
        except LarkError as error:
            fault = (
                f"cannot be read: {str(error).splitlines()[0]} Use the course's notation, or add"
                f" yours to GRAMMAR in tests/proofs/reading.py. {LAST_RESORT}"
            )
        except exact.Misshapen as error:
            fault = (
                f"cannot be proved: {error}. Look for a lost transpose or a wrong order. A new"
                " matrix needs its shape in SHAPES, in tests/proofs/reading.py."
            )
        except Unprovable as error:
            fault = f"cannot be proved: {error}. {LAST_RESORT}"
        except ValueError as error:
            fault = f"cannot be proved: {error}."
        if fault:
            yield f"{equation}: {link}  {fault}"


def fault_in_a_sentence(link, earlier):
    """Why an inline equation is not proved. Its sentence may cite more than it needs."""
    try:
        facts_for(link, earlier)
        if found := exact.counterexample(*link.sides, worlds(link, earlier)):
            cited = ", ".join(f"({tag})" for tag in link.uses) or "nothing"
            return f"is false, given what it cites: {cited}. {found}"
        return None if proves(link, earlier) else "does not follow from what it cites."
    except LarkError as error:
        return f"cannot be read: {str(error).splitlines()[0]}"
    except (Unprovable, exact.Misshapen, ValueError) as error:
        return f"cannot be proved: {error}."


def stage(link, earlier):
    """How shorthands must be treated, for a step that holds. For any other, UNPROVED."""
    return next((s for s in SHORTHAND if proves(link, earlier, [s])), UNPROVED)


def proves(link, earlier, stages=SHORTHAND):
    """From what it cites alone, or else with every shorthand written out."""
    return any(_follows(link, facts_for(link, earlier, short)) for short in stages)


def _follows(link, facts):
    lefts, rights = (terms(side) if link.termwise else [side] for side in link.sides)
    pairs = zip(lefts, rights, strict=False)
    try:
        return len(lefts) == len(rights) and all(
            follows(*pair, facts, link.rearranged) for pair in pairs
        )
    except Unprovable:
        return False


def worlds(link, earlier):
    """Data on which what the link cites is true. If none turn up, build them from its sources."""
    deep = resting_on(link, earlier)
    if MOMENT.search(str(link)) or any(MOMENT.search(str(earlier[t].claims[0])) for t in link.uses):
        model = [tag for tag in earlier if tag in MODEL or (tag in deep.uses and tag in CONDITIONS)]
        return exact.worlds(facts_for(replace(deep, uses=tuple(model)), earlier, "first"), 2)
    sources = tuple(t for tag in link.uses for k in earlier[tag].links for t in k.uses)
    fitted = tuple(tag for tag in earlier if tag in MODEL[1:5])
    for uses in (link.uses, link.uses + sources, fitted + link.uses, ("2", *fitted)):
        found = exact.worlds(facts_for(replace(link, uses=uses), earlier, "first"))
        if len(found) > 1:  # one alone is a fluke, such as a slope of 0
            return found
    return []


def _definition(link, earlier):
    left, right = link.sides
    new = INTRODUCED_ON_THE_RIGHT.get(head(left), head(left))
    if new is None or new in _seen(earlier) or (new in names(right)) == (new == head(left)):
        return (
            "is called a definition, but its left side is not a new symbol. If it is a step, take"
            ' the word "define" out of the paragraph before it. If not, choose an unused symbol.'
        )
    return None


def _seen(earlier):
    sides = (s for e in earlier.values() for link in e.links for s in (link.left, link.right))
    return {"n"}.union(*map(_names_in, sides))


@cache
def _names_in(side):
    try:
        return names(parse(side))
    except LarkError:  # it is drawn with dots, or has a complaint of its own
        return set()


def _step(link, earlier):
    facts_for(link, earlier)  # which refuses a citation of a later equation
    is_new = head(link.sides[0]) and not _definition(link, earlier)
    if is_new and link.sides[0].data == "call":  # which cannot even be evaluated
        return UNDEFINED
    found = exact.counterexample(*link.sides, worlds(link, earlier))
    if found or (shorthand := stage(link, earlier)) == UNPROVED:
        return UNDEFINED if is_new else _why_not(link, earlier, found)
    for tag in link.uses:  # a citation to spare could let a wrong step through
        fewer = replace(link, uses=tuple(t for t in link.uses if t != tag))
        spare = proves(fewer, earlier, [shorthand])
        if spare and not _is_free(earlier[tag], earlier):
            return f"cites ({tag}), and does not need it. Take that number out of its reason."
    return None


def _why_not(link, earlier, counterexample):
    """What to tell the author of a step that is not proved."""
    if link.termwise and proves(replace(link, termwise=False), earlier):
        return 'holds in total, but not "term by term". Match the terms, or drop those words.'
    advice = "Mend it, or cite what it rests on, such as (13), in its reason."
    for words, more in _with_more_words(link):
        if more != link and _would_prove(more, earlier):
            advice += f" If it is meant to hold only {words} in its reason."
    if counterexample:
        cited = ", ".join(f"({tag})" for tag in link.uses) or "nothing"
        return f"is false, given what it cites: {cited}. {counterexample} {advice}"
    return f"does not follow, for every n, from what it cites. {advice} Smaller steps may help."


def _with_more_words(link):
    """The link with each phrase that might be missing from its reason, and how to say so."""
    if link.right in ("0", r"\mathbf{0}"):  # at the minimum, many a wrong step holds too
        yield 'for the best line, say "at the minimum"', replace(link, minimum=True)
    if MOMENT.search(str(link)):
        assumed = replace(link, assumptions=frozenset([3, 4, 5]))
        yield "under assumption 3, 4 or 5, name the assumption", assumed
    if r"\beta_0" in link.left:
        yield 'at x₀ = 0, say "height at zero"', replace(link, at_zero=True)


def _would_prove(link, earlier):
    try:
        return proves(link, earlier)
    except KeyError:  # there is no SSE yet, and so no minimum
        return False


def _is_free(equation, earlier):
    """Whether it holds whatever the symbols stand for, so that citing it adds nothing."""
    named = always_open(equation) or is_shorthand(equation)
    return named or all(proves(claim, earlier) for claim in equation.claims)
