"""Where each line of the listing is mirrored in our routines, read from their source.

A line is found by its number, in a `yield` or as a key of DATA, and by nothing else of how that
file is written.
"""

import ast
import inspect
from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from retro_chain.games.chain import routines


class Passage(NamedTuple):
    """The Python that mirrors one line: from its mark up to the next."""

    rows: range  # of the source, counted from 0
    function: ast.FunctionDef | None  # None for DATA that no game runs through


@cache
def source_rows() -> list[str]:
    return inspect.getsource(routines).split("\n")


@cache
def passages() -> dict[int, Passage]:
    """By line, in order."""
    found: dict[int, Passage] = {}
    for node in ast.walk(ast.parse("\n".join(source_rows()))):
        if isinstance(node, ast.FunctionDef):
            found |= _passages_in(node)
        elif isinstance(node, ast.Dict) and all(isinstance(v, ast.Constant) for v in node.values):
            for key, text in zip(node.keys, node.values, strict=True):
                for line in _numbers(key):
                    found.setdefault(line, Passage(range(text.lineno - 1, text.lineno), None))
    return dict(sorted(found.items()))


def routine_at(line: int) -> str:
    """The name of the routine that has this line, or else the one before it; or nothing."""
    named = [(number, each.function.name) for number, each in passages().items() if each.function]
    if line > named[-1][0]:
        return ""
    return named[max(bisect_right(named, line, key=lambda pair: pair[0]) - 1, 0)][1]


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
