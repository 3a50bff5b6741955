"""What a step may use: the equations that it cites, and nothing else."""

from dataclasses import dataclass, field, replace

from proofs.reading import (
    AT_BEST,
    AT_TRUTH,
    BEST,
    ENTRY_OF,
    ONES,
    Link,
    function_name,
    head,
    is_matrix,
    names,
)


@dataclass
class Facts:
    """A cited equation with a lone symbol on its left is a rule. Any other is a relation."""

    rules: dict = field(default_factory=dict)  # name → (left, right)
    relations: list = field(default_factory=list)  # (left, right, other names for b₀ and b₁)
    minimum: str | None = None  # the function whose gradient is zero at β̂
    assumptions: frozenset = frozenset()

    def function(self, token, arguments):
        """The definition, as (left, right), of the function that a call names."""
        if (name := function_name(token, arguments)) not in self.rules:
            raise ValueError(
                f"the function {name} has not been defined. Display it first, with the word"
                ' "Define" in its reason'
            )
        return self.rules[name]

    def add(self, claim, is_definition, at_truth=False):
        left, right = claim.sides
        name = head(left) if is_definition or left.data == "symbol" else None
        name = ENTRY_OF.get(name, name)
        usable = name and not self._leads_to(name, right)
        if usable and self.rules.setdefault(name, (left, right)) == (left, right):
            return
        # What holds for any line holds for the true one.
        self.relations.append((left, right, AT_TRUTH if at_truth else {}))

    def name(self, claim):
        """Take a definition as a rule, unless its symbol has one or it would be circular."""
        left, right = claim.sides
        if not self._leads_to(name := ENTRY_OF.get(head(left), head(left)), right):
            self.rules.setdefault(name, (left, right))

    def _leads_to(self, name, tree):
        """Whether writing the tree out, by the rules, would bring this name back."""
        keys = {ENTRY_OF.get(other, other) for other in names(tree)}
        bodies = [self.rules[key][1] for key in keys if key in self.rules]
        return name in keys or any(self._leads_to(name, body) for body in bodies)


def always_open(equation):
    """A definition in terms of b is a function, and has no value of its own to leave free."""
    return equation.is_definition and any(
        claim.sides[0].data == "call" or names(claim.sides[1]) & set(AT_BEST)
        for claim in equation.claims
    )


def is_shorthand(equation):
    """Whether it only gives an expression a name, so that writing the name out assumes nothing.

    A mean is no shorthand: write ȳ out, and a sum of deviations vanishes, wrong sign and all.
    """
    if not equation.is_definition:
        return False
    left, right = equation.claims[0].sides
    special = (r"\bar x", r"\bar y", ONES, r"\mathbf{X}", BEST)
    the_model = any(name.startswith(r"\beta") for name in names(right))
    return not (the_model or head(left) in special)


def facts_for(link, earlier, shorthand=None):
    """`earlier` maps tags to the equations before this one, so no proof can go in a circle.

    Shorthands are written out "first", or "last" where no citation has replaced them, or never.
    """
    if unknown := [tag for tag in link.uses if tag not in earlier]:
        raise ValueError(
            f"it cites ({unknown[0]}), which is not an earlier equation. Any number in brackets"
            " in its reason is a citation, so mend the number or drop the brackets"
        )
    uses = [source for tag in link.uses for source in _stands_for(tag, earlier)]
    mentioned = names(link.sides[0]) | names(link.sides[1])
    facts = Facts(assumptions=link.assumptions)
    if link.at_zero:
        facts.name(Link("x_0", "0"))
    if link.minimum:
        facts.minimum = r"\mathrm{SSE}/" + ("1" if any(map(is_matrix, mentioned)) else "2")
    # ŷ and e are defined twice: for one predictor, and later with matrices.
    matrices = "mathbf" in " ".join([str(link), *(str(earlier[tag].claims[0]) for tag in uses)])
    short = [claim for e in reversed(earlier.values()) if is_shorthand(e) for claim in e.claims]
    short = [claim for claim in short if matrices or not is_matrix(head(claim.sides[0]))]
    for claim in short if shorthand == "first" else ():
        facts.name(claim)
    for tag, equation in earlier.items():
        if tag in uses or always_open(equation):
            for claim in equation.claims:
                facts.add(claim, equation.is_definition, bool(mentioned & set(AT_TRUTH.values())))
    for claim in short if shorthand == "last" else ():
        facts.name(claim)
    return facts


def _stands_for(tag, earlier):
    """An equation about point i cannot be put inside a Σ here, so it is replaced by its sources."""
    left = earlier[tag].claims[0].left
    about_one_point = "_i" in left and "Σ" not in left and not head(earlier[tag].claims[0].sides[0])
    return [t for link in earlier[tag].links for t in link.uses] if about_one_point else [tag]


def resting_on(link, earlier):
    """The link with all that its citations cite and assume, and so on back to the start."""
    uses, assumed, waiting = [], set(link.assumptions), list(link.uses)
    while waiting:
        if (tag := waiting.pop()) not in uses:
            uses.append(tag)
            waiting += [source for step in earlier[tag].links for source in step.uses]
            assumed.update(*(step.assumptions for step in earlier[tag].links))
    return replace(link, uses=tuple(uses), assumptions=frozenset(assumed))
