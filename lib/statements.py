"""Which earlier statements a piece of code needs, so that it can run by itself."""

import ast
from collections.abc import Iterable

PROVIDERS = ast.Assign, ast.FunctionDef, ast.Import, ast.ImportFrom


def parse(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except SyntaxError:  # such as one of IPython's % commands
        return []


def _binds(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    return _names(statement, ast.Store)


def _names(tree: ast.AST, use: type) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _reads(statement: ast.stmt) -> set[str]:
    own = {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    inner = statement.value if isinstance(statement, ast.Assign) else statement
    return _names(statement, ast.Load) - own - _names(inner, ast.Store)


def needed(code: str, earlier: Iterable[str]) -> list[tuple[int, str]]:
    """The statements that it rests on, in their order, each with the place of its cell."""
    wanted: set[str] = set()
    for statement in reversed(parse(code)):
        wanted = wanted - _binds(statement) | _reads(statement)
    found = []
    for place, cell in reversed(list(enumerate(earlier))):
        for statement in reversed(parse(cell)):
            if isinstance(statement, PROVIDERS) and _binds(statement) & wanted:
                wanted = wanted - _binds(statement) | _reads(statement)
                found.append((place, ast.get_source_segment(cell, statement) or ""))
    return found[::-1]


def self_contained(code: str, earlier: Iterable[str]) -> str:
    lines = [line for _, line in needed(code, earlier)]
    return "\n".join([*lines, "", code]) if lines else code
