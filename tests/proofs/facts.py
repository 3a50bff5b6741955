"""What a step may use: the equations that it cites, and nothing else."""

from dataclasses import dataclass, field

from proofs.reading import AT_BEST, AT_TRUTH, ENTRY_OF, function_name, head, is_matrix, names


@dataclass
class Facts:
    """A cited equation with a lone symbol on its left is a rule. Any other is a relation."""

    rules: dict = field(default_factory=dict)  # name → (left, right)
    relations: list = field(default_factory=list)  # (left, right, other names for b₀ and b₁)
    minimum: str | None = None  # the function whose gradient is zero at β̂

    def function(self, token, arguments):
        """The definition, as (left, right), of the function that a call names."""
        if (name := function_name(token, arguments)) not in self.rules:
            raise ValueError(f"the function {name} has not been defined")
        return self.rules[name]

    def add(self, claim, is_definition, at_truth=False):
        left, right = claim.sides
        name = head(left) if is_definition or left.data == "symbol" else None
        name = ENTRY_OF.get(name, name)
        if name and self.rules.setdefault(name, (left, right)) == (left, right):
            return
        # What holds for any line holds for the true one.
        self.relations.append((left, right, AT_TRUTH if at_truth else {}))


def always_open(equation):
    """A definition in terms of b is a function, and has no value of its own to leave free."""
    return equation.is_definition and any(
        claim.sides[0].data == "call" or names(claim.sides[1]) & set(AT_BEST)
        for claim in equation.claims
    )


def facts_for(link, earlier):
    """`earlier` maps tags to the equations before this one, so no proof can go in a circle."""
    if unknown := [tag for tag in link.uses if tag not in earlier]:
        raise ValueError(f"it cites ({unknown[0]}), which is not an earlier equation")
    mentioned = names(link.sides[0]) | names(link.sides[1])
    facts = Facts()
    if link.minimum:
        facts.minimum = r"\mathrm{SSE}/" + ("1" if any(map(is_matrix, mentioned)) else "2")
    for tag, equation in earlier.items():
        if tag in link.uses or always_open(equation):
            for claim in equation.claims:
                facts.add(claim, equation.is_definition, bool(mentioned & set(AT_TRUTH.values())))
    return facts
