"""Which earlier statements a piece of code needs, so that it can run by itself."""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

IMPORTS = ast.Import, ast.ImportFrom
# Methods and functions of lists, arrays and tables that change what they are given.
IN_PLACE = {"append", "extend", "insert", "remove", "pop", "clear", "update", "sort", "reverse"}
IN_PLACE |= {"fill", "put", "resize", "shuffle", "seed", "copyto", "place", "putmask"}
GENERATORS = {"default_rng", "Generator", "RandomState", "Random"}  # each use moves one on


class Step(NamedTuple):
    text: str
    reads: set[str]
    binds: set[str]  # afresh, so that what these names held before does not matter
    changes: set[str]


def _as_python(code: str) -> str:
    """A cell as IPython runs it, with a call for each % or ! command."""
    if not re.search(r"(?m)^\s*[%!]|\?$", code):
        return code
    from IPython.core.inputtransformer2 import TransformerManager

    untimed = re.sub(r"(?m)^(%%?time|%%capture.*)\s+", "", code)
    return str(TransformerManager().transform_cell(untimed))


def parse(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(_as_python(code)).body
    except SyntaxError:
        return []


def _names(tree: ast.AST, use: type) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _local(tree: ast.AST) -> set[str]:
    """The names that mean nothing outside a function or a comprehension."""
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            found.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.comprehension):
            found |= _names(node, ast.Store)
    return found


def binds(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, IMPORTS):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    if isinstance(statement, ast.Assign):
        return {name for target in statement.targets for name in _names(target, ast.Store)}
    if isinstance(statement, ast.For):
        return _names(statement.target, ast.Store)
    return set()


def _owner(node: ast.AST) -> set[str]:
    """The name that this is a part of: `rows`, for `rows.loc[3]`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _changed_in_place(tree: ast.AST, functions: dict[str, set[str]]) -> set[str]:
    """`functions` has those that change something, each with the outer names that it changes."""
    found: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                found |= _owner(node)
            case ast.AugAssign(target) | ast.keyword("out", target):
                found |= _owner(target)
            case ast.Call(ast.Name(name), arguments) if name in functions:
                found |= functions[name].union(*map(_owner, arguments))
            case ast.Call(ast.Attribute(value, method), arguments, keywords):
                if ast.unparse(value).split(".")[-1] == "random" and method not in GENERATORS:
                    found |= _owner(value)  # the module has a generator of its own
                if any(keyword.arg == "inplace" for keyword in keywords):
                    found |= _owner(value)
                elif method in IN_PLACE:
                    takes_it = arguments and method in ("shuffle", "copyto", "place", "putmask")
                    found |= _owner(arguments[0] if takes_it else value)
    return found


def _reads(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.AugAssign):
        return _names(statement, ast.Load) | _owner(statement.target)
    loops = [node for node in ast.walk(statement) if isinstance(node, ast.For)]
    return _names(statement, ast.Load) - _local(statement).union(*map(binds, loops))


@cache
def _read_alone(cell: str) -> list[tuple[ast.stmt, Step]]:
    """Each statement of a cell, with what can be told of it without the others."""
    found = []
    for statement in parse(cell):
        text = ast.get_source_segment(_as_python(cell), statement) or ""
        stored = _names(statement, ast.Store) - binds(statement) - _local(statement)
        changes = stored | _changed_in_place(statement, functions={})
        found.append((statement, Step(text, _reads(statement), binds(statement), changes)))
    return found


def _steps(cells: Iterable[str]) -> Iterator[Step]:
    """Each statement, with what it reads and changes through the functions and views before it."""
    bodies: dict[str, set[str]] = {}  # what each function reads, when it is called
    functions: dict[str, set[str]] = {}  # and what it changes, if anything
    views: dict[str, set[str]] = {}  # after `top = y[:3]`, to change either is to change both
    generators: set[str] = set()
    for statement, step in (pair for cell in cells for pair in _read_alone(cell)):
        reads = step.reads.union(*(bodies[name] for name in step.reads & bodies.keys()))
        changes = step.changes | (reads & generators)
        if reads & functions.keys():
            changes |= _changed_in_place(statement, functions)
        match statement:
            case ast.FunctionDef(name):
                if changes - _names(statement, ast.Store):
                    functions[name] = changes & reads
                bodies[name], changes = reads, set()
            case ast.Assign(value=ast.Call(ast.Attribute(attr=f) | ast.Name(f))) if f in GENERATORS:
                generators |= step.binds
        for sharers in views.values():
            if changes & sharers:
                changes |= sharers
        if isinstance(statement, ast.Assign):
            views |= {name: {name} | _owner(statement.value) for name in step.binds}
        yield step._replace(reads=reads, changes=changes)


def needed(code: str, earlier: Iterable[str]) -> list[str]:
    """The statements that make or change what it reads, in their order."""
    steps = list(_steps([*earlier, code]))
    wanted: set[str] = set()
    for _ in _read_alone(code):
        step = steps.pop()
        wanted = wanted - step.binds | step.reads
    found = []
    for step in reversed(steps):
        if (step.binds | step.changes) & wanted:
            wanted = wanted - step.binds | step.reads
            found.append(step.text)
    return found[::-1]


def history(code: str, earlier: Iterable[str]) -> list[str]:
    """How the data that it reads came to be: all that it needs, but for the imports."""
    return [line for line in needed(code, earlier) if not line.startswith(("import ", "from "))]


def missing(code: str, meant: list[str], run: list[str]) -> list[str]:
    """What to run after the cells `run`, for it to meet the data that the cells `meant` leave."""
    lines, done = needed(code, meant), list(_steps(run))
    present, bound = {step.text for step in done}, {name for step in done for name in step.binds}
    absent = [
        step.text
        for statement, step in _read_alone("\n".join(lines))
        if (step.binds - bound if isinstance(statement, IMPORTS) else step.text not in present)
    ]
    return absent if history(code, [*run, *absent]) == history(code, meant) else lines


def self_contained(code: str, earlier: Iterable[str]) -> str:
    lines = needed(code, earlier)
    return "\n".join([*lines, "", code]) if lines else code
