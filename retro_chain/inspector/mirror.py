"""Where each line of the listing is mirrored in our routines, read from their source.

A line is found by its number, in a `yield` or as a key of DATA, and by nothing else of how that
file is written.
"""

import ast
import inspect
from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from retro_chain.games.chain import routines as layer


class Passage(NamedTuple):
    """The Python that mirrors one line: from its mark up to the next."""

    rows: range  # of the source, counted from 0
    function: ast.FunctionDef | None  # None for DATA that no game runs through


class Routine(NamedTuple):
    name: str
    purpose: str
    opening: range  # the rows of its body that come before any mark


@cache
def source_rows() -> list[str]:
    return inspect.getsource(layer).split("\n")


@cache
def _nodes() -> list[ast.AST]:
    return list(ast.walk(ast.parse("\n".join(source_rows()))))


@cache
def passages() -> dict[int, Passage]:
    """By line, in order."""
    found = {line: Passage(range(row, row + 1), None) for line, row in data_rows().items()}
    for function in _functions():
        found |= _passages_in(function)
    return dict(sorted(found.items()))


@cache
def data_rows() -> dict[int, int]:
    """The row that holds each DATA line's items."""
    return {
        line: text.lineno - 1
        for node in _nodes()
        if isinstance(node, ast.Dict)
        for key, text in zip(node.keys, node.values, strict=True)
        if isinstance(text, ast.Constant)
        for line in _numbers(key)
    }


@cache
def routines() -> dict[str, Routine]:
    found = {}
    for function in _functions():
        purpose = ast.get_docstring(function) or ""
        start = function.body[1 if purpose else 0].lineno - 1
        marks = (each.rows.start for each in passages().values() if each.function is function)
        opening = range(start, min(marks, default=function.end_lineno or start))
        found[function.name] = Routine(function.name, purpose, opening)
    return found


def helpers() -> list[Routine]:
    """Those that have no line of their own, and work for those that have."""
    marked = {each.function.name for each in passages().values() if each.function}
    called = (node.func for node in _nodes() if isinstance(node, ast.Call))
    names = {function.attr for function in called if isinstance(function, ast.Attribute)}
    return [each for name, each in routines().items() if name in names - marked - {"__init__"}]


def routine_at(line: int) -> str:
    """The name of the routine that has this line, or else the one before it; or nothing."""
    named = [(number, each.function.name) for number, each in passages().items() if each.function]
    if line > named[-1][0]:
        return ""
    return named[max(bisect_right(named, line, key=lambda pair: pair[0]) - 1, 0)][1]


def _functions() -> list[ast.FunctionDef]:
    return [node for node in _nodes() if isinstance(node, ast.FunctionDef)]


def _passages_in(function: ast.FunctionDef) -> dict[int, Passage]:
    yields = (node for node in ast.walk(function) if isinstance(node, ast.Yield))
    marks = sorted((node.lineno - 1, line) for node in yields for line in _numbers(node.value))
    starts = [*(row for row, _ in marks), function.end_lineno or 0]
    return {
        line: Passage(range(row, next((s for s in starts if s > row), row + 1)), function)
        for row, line in marks
    }


def _numbers(node: ast.expr | None) -> list[int]:
    """Those that an expression may stand for: `230`, or both in `1280 if red else 1360`."""
    if isinstance(node, ast.IfExp):
        return _numbers(node.body) + _numbers(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and type(node.value) is int else []
