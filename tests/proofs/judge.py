"""Decide whether an equation stands, and if it does not, say where and on what data."""

from dataclasses import replace

from lark.exceptions import LarkError

from proofs import exact
from proofs.facts import always_open, facts_for
from proofs.reading import head, names, parse
from proofs.symbolic import Unprovable, follows

# "Let c be such that 1 = Xc" is the hypothesis of lesson 05: its new letter is on the right.
INTRODUCED_ON_THE_RIGHT = {r"\mathbf{1}": r"\mathbf{c}"}


def complaints(equation, earlier, skip=lambda link: False):
    """What is wrong with an equation, given those before it. Nothing, if it is proved."""
    if not equation.links:
        yield f"{equation}: this display is not an equation."
    for link in equation.links:
        try:
            judge = _definition if equation.is_definition else _step
            fault = None if skip(link) else judge(link, earlier)
        except LarkError as error:
            fault = f"cannot be read: {str(error).splitlines()[0]}"
        except (Unprovable, exact.Misshapen, ValueError) as error:
            fault = f"cannot be proved: {error}."
        if fault:
            yield f"{equation}: {link}  {fault}"


def proves(link, earlier):
    return follows(*link.sides, facts_for(link, earlier))


def worlds(link, earlier):
    """Data on which what the link cites is true. If none turn up, build them from its sources."""
    sources = tuple(t for tag in link.uses for k in earlier[tag].links for t in k.uses)
    deeper = replace(link, uses=link.uses + sources)
    return exact.worlds(facts_for(link, earlier)) or exact.worlds(facts_for(deeper, earlier))


def _definition(link, earlier):
    left, right = link.sides
    new = INTRODUCED_ON_THE_RIGHT.get(head(left), head(left))
    if new is None or new in _seen(earlier) or (new in names(right)) == (new == head(left)):
        return "is called a definition, but its left side is not a new symbol."
    return None


def _seen(earlier):
    seen = set()
    for side in (s for e in earlier.values() for link in e.links for s in (link.left, link.right)):
        try:
            seen |= names(parse(side))
        except LarkError:  # it is drawn with dots, or has a complaint of its own
            continue
    return seen


def _step(link, earlier):
    facts = facts_for(link, earlier)
    if found := exact.counterexample(*link.sides, worlds(link, earlier)):
        cited = ", ".join(f"({tag})" for tag in link.uses) or "nothing"
        return f"is false, given what it cites: {cited}. {found}"
    if not follows(*link.sides, facts):
        return "does not follow, for every n, from what it cites."
    for tag in link.uses:  # a citation to spare could let a wrong step through
        fewer = replace(link, uses=tuple(t for t in link.uses if t != tag))
        if not _is_free(earlier[tag], earlier) and _still_proves(fewer, earlier):
            return f"cites ({tag}), and does not need it."
    return None


def _is_free(equation, earlier):
    """Whether it holds whatever the symbols stand for, so that citing it adds nothing."""
    return always_open(equation) or all(_still_proves(c, earlier) for c in equation.claims)


def _still_proves(link, earlier):
    try:
        return proves(link, earlier)
    except Unprovable:
        return False
