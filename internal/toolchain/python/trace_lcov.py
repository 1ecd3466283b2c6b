"""Turns what draftproof_trace noted into an LCOV report, in which a statement counts on all its lines."""

from __future__ import annotations

import ast
import dis
import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

REPORTS = Path("/reports")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def compiled_lines(code: CodeType) -> Iterator[int | None]:
    yield from (line for _, line in dis.findlinestarts(code))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from compiled_lines(constant)


def span(first: ast.AST, last: ast.AST) -> range:
    return range(getattr(first, "lineno", 0), getattr(last, "end_lineno", 0) + 1)


def is_block(node: ast.AST) -> bool:
    return isinstance(node, (ast.stmt, ast.ExceptHandler)) or type(node).__name__ == "match_case"


def own_lines(node: ast.AST) -> range:
    """Those of a simple statement, or the head of a compound one."""
    parts = list(ast.iter_child_nodes(node))
    if not any(map(is_block, parts)):
        return span(node, node)
    head = [inner for part in parts if not is_block(part) for inner in ast.walk(part) if hasattr(inner, "lineno")]
    first = span(getattr(node, "pattern", node), node).start
    return range(first, max([first + 1, *(span(part, part).stop for part in head)]))


def does_nothing(node: ast.AST) -> bool:
    """Docstrings, `...`, and what only a type checker reads."""
    if isinstance(node, ast.If):
        return not node.orelse and "TYPE_CHECKING" in (getattr(node.test, "id", ""), getattr(node.test, "attr", ""))
    if isinstance(node, ast.AnnAssign):
        return node.value is None
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def statements(parent: ast.AST, compiled: set[int | None], hit: set[int]) -> Iterator[tuple[range, bool]]:
    """Yields the lines of each statement, and whether it ran."""
    for node in ast.iter_child_nodes(parent):
        if not is_block(node) or does_nothing(node):
            continue
        lines, inside = own_lines(node), list(statements(node, compiled, hit))
        for decorator in getattr(node, "decorator_list", []):
            yield span(decorator, decorator), not hit.isdisjoint(span(decorator, decorator))
        if isinstance(node, FUNCTIONS):
            # A definition runs as its file loads, which says nothing of the function.
            if inside:
                yield lines, any(ran for _, ran in inside)
        elif not compiled.isdisjoint(lines):
            yield lines, not hit.isdisjoint(lines)
        yield from inside


def record(name: str, trace: Path) -> Iterator[str]:
    try:
        source = Path("/workspace", name).read_bytes()
        compiled = set(compiled_lines(compile(source, name, "exec", dont_inherit=True)))
        hit = {line for line, byte in enumerate(trace.read_bytes()) if byte} if trace.exists() else set()
        found = list(statements(ast.parse(source), compiled, hit))
    except (OSError, SyntaxError, ValueError, RecursionError):
        return
    yield f"SF:{name}\n"
    yield from (f"DA:{line},{int(ran)}\n" for lines, ran in found for line in lines)
    yield "end_of_record\n"


def main() -> None:
    warnings.simplefilter("ignore")
    with (REPORTS / "trace.lcov").open("wb") as report:
        for index, name in enumerate((REPORTS / "traced").read_bytes().split(b"\n")):
            report.writelines(map(os.fsencode, record(os.fsdecode(name), REPORTS / f"trace.{index}")))


if __name__ == "__main__":
    main()
