"""Reads expressions and the variables in them. The grammar is the table of operators."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import repeat
from operator import getitem
from typing import NamedTuple

from retro_chain.basic import elements, numbers
from retro_chain.basic.compiler import Compiler, Malformed, Unsupported, failing
from retro_chain.basic.memory import Quoted
from retro_chain.basic.numbers import Mishap
from retro_chain.basic.operators import NEGATION, NOT, OPERATORS, inverted, negated
from retro_chain.basic.values import Expression, Finder, Value, constant, converted, span_of
from retro_chain.machine.faults import MISSING_OPERAND, BasicError
from retro_chain.machine.formats import GREATEST_INTEGER

DEEPEST = 64  # brackets within brackets
_DECIMAL = re.compile(rf"(?!&)(?:{numbers.LITERAL})")

Function = Callable[[Compiler], Expression]
FUNCTIONS: dict[str, Function] = {}


class Variable(NamedTuple):
    find: Finder
    sign: str
    key: str
    subscripts: list[Value]


def function(keyword: str) -> Callable[[Function], Function]:
    """Declare a keyword that gives a value. Its function reads the arguments, if it has any."""
    return lambda read: FUNCTIONS.setdefault(keyword, read)


def expression(c: Compiler) -> Expression:
    if c.depth > DEEPEST:
        raise Unsupported(f"nesting more than {DEEPEST} deep")
    c.charge("expression")
    c.depth += 1
    try:
        return _binding_above(c, 0)
    finally:
        c.depth -= 1


def integer(c: Compiler) -> Callable[[], int]:
    return as_argument(c, expression(c)).value


def as_argument(c: Compiler, x: Expression) -> Expression:
    """The integer that a keyword makes of it."""
    c.charge("argument")
    return converted(c, x, "%")


def arguments(c: Compiler) -> list[Expression]:
    c.expect("(")
    c.charge("brackets")
    found = c.several(expression)
    c.expect(")")
    return found


def optional_integers(c: Compiler, most: int) -> list[Expression | None]:
    """Up to `most` arguments, any of which may be left out."""
    found = c.several(lambda c: None if c.sees(",") or c.at_end_of_statement else expression(c))
    if len(found) > most:
        c.reject()
    return [x and as_argument(c, x) for x in found] + [None] * (most - len(found))


def subscripts(c: Compiler) -> list[Value]:
    """Those that follow a name, if any do. BASIC takes either kind of bracket here."""
    if not c.accept("(", "["):
        return []
    found = c.several(expression)
    c.expect(")", "]")
    c.charge("subscript", len(found))
    for subscript in found:
        if subscript.sign != "%":
            c.charge("to_integer")
    return [subscript.as_number() for subscript in found]


def variable(c: Compiler) -> Variable:
    """One that a statement stores in."""
    name, indices = c.take("name"), subscripts(c)
    key = c.look_up(name, is_array=bool(indices), to_store=True)
    if indices:
        return Variable(elements.finder(c.memory, key, indices), key[-2], key, indices)
    return Variable(repeat((c.memory.values, key)).__next__, key[-1], key, indices)


def _binding_above(c: Compiler, floor: int) -> Expression:
    """An operand, and every operator after it that binds more tightly than `floor`."""
    left = _operand(c)
    while c.token.text in OPERATORS and c.token.kind == "word":
        rank, build, operation = OPERATORS[c.token.text]
        if rank <= floor:
            break
        c.take("word")
        left = build(operation, c, left, _binding_above(c, rank))
    return left


def _operand(c: Compiler) -> Expression:
    kind = c.token.kind
    if kind == "name":
        return _read(c)
    if kind == "number":
        return _literal(c)
    if kind == "string":
        c.charge("string")
        c.charge("quoted_character", len(c.token.text))
        return constant(Quoted(c.take(kind)), "$")
    if c.at_end_of_statement:
        raise Malformed(MISSING_OPERAND)
    if c.accept("("):
        c.charge("brackets")
        inner = expression(c)
        c.expect(")")
        return inner
    if c.accept("+"):
        return _binding_above(c, NEGATION)
    if c.accept("-"):
        return negated(c, _binding_above(c, NEGATION))
    if c.accept("NOT"):
        return inverted(c, _binding_above(c, NOT))
    keyword = c.expect(*FUNCTIONS)
    c.charge(keyword)
    return FUNCTIONS[keyword](c)


def _literal(c: Compiler) -> Expression:
    text = c.take("number")
    while c.token.kind == "number" and _DECIMAL.fullmatch(text + c.token.text):
        text += c.take("number")  # BASIC passes over spaces in a number
    try:
        number = numbers.parse(text)
    except Mishap as mishap:  # BASIC said so when the line was typed in
        number = mishap.value
    except BasicError as error:
        return Expression(failing(str(error)), "!")
    if text[0] == "&" or (text.rstrip("%").isdigit() and number <= GREATEST_INTEGER):
        c.charge("number", len(text) > 1)
        return constant(number, "%")
    c.charge("real_number")
    return constant(number, "#" if type(number) is Fraction else "!")


def _read(c: Compiler) -> Expression:
    name, indices, values = c.take("name"), subscripts(c), c.memory.values
    key = c.look_up(name, is_array=bool(indices))
    if indices:
        sign = key[-2]
        find = elements.finder(c.memory, key, indices) if sign == "$" else None
        return Expression(elements.reader(c.memory, key, indices), sign, span_of(sign), find=find)
    sign, find = key[-1], repeat((values, key)).__next__
    return Expression(partial(getitem, values, key), sign, span_of(sign), key=key, find=find)
