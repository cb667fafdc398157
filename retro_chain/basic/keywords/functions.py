"""Functions: BASIC's own, and those that DEF FN makes."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from retro_chain.basic import numbers
from retro_chain.basic.compiler import Compiler, Unsupported, failing
from retro_chain.basic.expressions import arguments, expression, function
from retro_chain.basic.memory import CONVERT, LONGEST_STRING, key_for
from retro_chain.basic.numbers import Mishap, Number, to_double, to_single, to_word
from retro_chain.basic.pricing import Bill, time_to_convert
from retro_chain.basic.state import State
from retro_chain.basic.values import TYPE_NAMES, Expression, converted, span_of
from retro_chain.machine.faults import (
    ILLEGAL_CALL,
    OUT_OF_MEMORY,
    OVERFLOW,
    SYNTAX_ERROR,
    TYPE_MISMATCH,
    UNDEFINED_FUNCTION,
    BasicError,
    within,
)
from retro_chain.machine.formats import GREATEST_BYTE, single, to_microsoft


def built_in(keyword: str, signature: str, calculate: Callable[..., Any]) -> None:
    """Declare a function that needs no syntax of its own. `calculate` is handed the state first.

    `$%|$%% -> $` takes a string and one integer or two, and gives a string. `n` is a number of
    any type, left as it is, and as a result it is of the argument's type.
    """
    function(keyword)(partial(_read_call, signature, calculate))


def _read_call(signature: str, calculate: Callable[..., Any], c: Compiler) -> Expression:
    takes, result = signature.split(" -> ")
    given = arguments(c) if takes and c.sees("(") else []
    forms = [form for form in takes.split("|") if len(form) == len(given)]
    if not forms:
        c.reject()
    strings = [argument.sign == "$" for argument in given]
    form = next((form for form in forms if [sign == "$" for sign in form] == strings), None)
    if form is None:
        return Expression(failing(TYPE_MISMATCH), "$" if result == "$" else "!")
    state, pairs = c.state, zip(given, form, strict=True)
    values = [(x if sign == "n" else converted(c, x, sign)).value for x, sign in pairs]

    def call() -> Any:
        return state.forgiving(calculate, state, *[value() for value in values])

    if result == "n":
        return Expression(call, given[0].sign)
    return Expression(call, result, span_of(result))


def as_text(c: Compiler, x: Expression) -> Callable[[], str]:
    """A number as STR$ writes it."""
    value = x.as_number()
    if x.sign != "$":
        c.charge(f"format_{TYPE_NAMES[x.sign]}")
    return lambda: numbers.to_text(value())


@function("STR$")
def _str(c: Compiler) -> Expression:
    number, *surplus = arguments(c)
    return c.reject() if surplus else Expression(as_text(c, number), "$")


def _byte(number: int, low: int = 0) -> int:
    return within(number, low, GREATEST_BYTE)


def _mathematical(calculate: Callable[[float], float], _: State, number: Number) -> Number:
    try:
        return to_single(calculate(float(number)))
    except ValueError:
        raise BasicError(ILLEGAL_CALL) from None
    except OverflowError:
        raise Mishap(OVERFLOW, 1) from None


def _whole(rounding: Callable[[Any], int], _: State, number: Number) -> Number:
    return Fraction(rounding(number)) if type(number) is Fraction else to_single(rounding(number))


def _rnd(state: State, mode: Number = 1) -> Number:
    rnd = state.pc.rnd
    if mode < 0:
        rnd.state = (
            to_microsoft(single(float(mode)), size=4) % numbers.EXACT
        )  # its sign and mantissa
    return rnd.next() if mode else rnd.value


def _asc(_: State, text: str) -> int:
    within(len(text), 1, LONGEST_STRING)
    return ord(text[0])


def _val(state: State, text: str) -> Number:
    state.pc.clock.now += time_to_convert(text)
    return numbers.parse_start(text)[0]


def _instr(_: State, *arguments: Any) -> int:
    *first, text, wanted = arguments
    start = _byte(first[0], low=1) if first else 1
    return int(text.find(wanted, start - 1)) + 1 if start <= len(text) else 0


def _mid(_: State, text: str, start: int, length: int = LONGEST_STRING) -> str:
    return text[_byte(start, low=1) - 1 :][: _byte(length)]


def _string(_: State, count: int, character: str | int) -> str:
    return _byte(count) * (character[:1] if isinstance(character, str) else chr(_byte(character)))


built_in("ABS", "n -> n", lambda _, n: abs(n))
built_in("SGN", "n -> %", lambda _, n: (n > 0) - (n < 0))
built_in("INT", "n -> n", partial(_whole, math.floor))
built_in("FIX", "n -> n", partial(_whole, math.trunc))
built_in("CINT", "% -> %", lambda _, n: n)
built_in("CSNG", "n -> !", lambda _, n: to_single(n))
built_in("CDBL", "n -> #", lambda _, n: to_double(n))
built_in("SQR", "! -> !", partial(_mathematical, math.sqrt))
built_in("SIN", "! -> !", partial(_mathematical, math.sin))
built_in("COS", "! -> !", partial(_mathematical, math.cos))
built_in("TAN", "! -> !", partial(_mathematical, math.tan))
built_in("ATN", "! -> !", partial(_mathematical, math.atan))
built_in("LOG", "! -> !", partial(_mathematical, math.log))
built_in("EXP", "! -> !", partial(_mathematical, math.exp))
built_in("RND", "|n -> !", _rnd)
built_in("LEN", "$ -> %", lambda _, s: len(s))
built_in("ASC", "$ -> %", _asc)
built_in("VAL", "$ -> !", _val)
built_in("INSTR", "$$|%$$ -> %", _instr)
built_in("CHR$", "% -> $", lambda _, n: chr(_byte(n)))
built_in("HEX$", "n -> $", lambda _, n: f"{to_word(n):X}")
built_in("OCT$", "n -> $", lambda _, n: f"{to_word(n):o}")
built_in("LEFT$", "$% -> $", lambda _, s, n: s[: _byte(n)])
built_in("RIGHT$", "$% -> $", lambda _, s, n: s[max(len(s) - _byte(n), 0) :])
built_in("MID$", "$%|$%% -> $", _mid)
built_in("SPACE$", "% -> $", lambda _, n: " " * _byte(n))
built_in("STRING$", "%%|%$ -> $", _string)


MOST_CALLS = 1000


def define_function(c: Compiler) -> None:
    """What follows DEF FN."""
    state, key, parameters = c.state, key_for(c.take("name"), c.state.default_signs), []
    if c.accept("("):
        parameters = c.several(lambda c: c.key(c.take("name")))
        c.expect(")")
    c.expect("=")
    start, own_bill, each_call = c.here, c.bill, Bill()
    c.bill = each_call
    c.charge("parameter", len(parameters))
    value = converted(c, expression(c), key[-1]).value
    c.bill = own_bill
    if c.here != start:
        raise Unsupported("INKEY$, INPUT$ or TIMER in DEF FN")
    each_call.sought = [name for name in each_call.sought if name not in parameters]

    def body() -> Any:
        state.memory.settle(each_call)
        return value()

    c.emit(lambda: state.functions.update({key: (parameters, body)}))


@function("FN")
def _call(c: Compiler) -> Expression:
    key, state, values = key_for(c.take("name"), c.state.default_signs), c.state, c.memory.values
    given = arguments(c) if c.sees("(") else []

    def bind(parameter: str, argument: Expression) -> Any:
        value = argument.as_string() if parameter[-1] == "$" else argument.as_number()
        return CONVERT[parameter[-1]](value())

    def call() -> Any:
        if key not in state.functions:
            raise BasicError(UNDEFINED_FUNCTION)
        parameters, body = state.functions[key]
        if len(parameters) != len(given):
            raise BasicError(SYNTAX_ERROR)
        bound = dict(zip(parameters, map(bind, parameters, given), strict=True))
        # A function cannot yield, so one that fans out without end would hang whoever runs it.
        state.calls_made = state.calls_made + 1 if state.calls else 0
        if key in state.calls or state.calls_made > MOST_CALLS:
            raise BasicError(OUT_OF_MEMORY)
        saved = {name: values[name] for name in parameters}
        values.update(bound)
        state.calls.add(key)
        result = body()
        state.calls.remove(key)
        values.update(saved)
        return result

    return Expression(call, key[-1], span_of(key[-1]))
