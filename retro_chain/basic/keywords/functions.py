"""Functions: BASIC's own, and those that DEF FN makes."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from retro_chain.basic import numbers
from retro_chain.basic.compiler import Compiler, Malformed, Unsupported, failing
from retro_chain.basic.expressions import arguments, as_argument, expression, function
from retro_chain.basic.memory import CONVERT, LONGEST_STRING, key_for
from retro_chain.basic.numbers import Mishap, Number, to_single, to_word
from retro_chain.basic.pricing import PRICES, Bill, time_to_convert, time_to_format
from retro_chain.basic.state import State
from retro_chain.basic.values import TYPE_NAMES, Expression, Value, converted, span_of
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
from retro_chain.machine.formats import GREATEST_BYTE, to_microsoft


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
    values = [_passed(c, x, sign) for x, sign in pairs]

    def call() -> Any:
        return state.forgiving(calculate, state, *[value() for value in values])

    if result == "n":
        return Expression(call, given[0].sign)
    return Expression(call, result, span_of(result))


def _passed(c: Compiler, x: Expression, sign: str) -> Value:
    if sign == "n":
        return x.value
    return (as_argument(c, x) if sign == "%" else converted(c, x, sign)).value


def as_text(c: Compiler, x: Expression) -> Callable[[], str]:
    """A number as STR$ writes it."""
    clock, value = c.pc.clock, x.as_number()

    def digits() -> str:
        text = numbers.to_text(number := value())
        clock.now += time_to_format(number, x.sign, text)
        return text

    return digits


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


def _rounded(rounding: Callable[[Any], int], _: State, number: Number) -> Number:
    return Fraction(rounding(number)) if type(number) is Fraction else to_single(rounding(number))


def _whole(rounding: Callable[[Any], int], c: Compiler) -> Expression:
    result = _read_call("n -> n", partial(_rounded, rounding), c)
    if result.sign != "%":
        c.charge(f"whole_{TYPE_NAMES[result.sign]}")
    return result


def _rnd(state: State, mode: Number = 1) -> Number:
    rnd = state.pc.rnd
    if mode < 0:
        rnd.state = to_microsoft(mode, size=4) % numbers.EXACT  # its sign and mantissa
    return rnd.next() if mode else rnd.value


def _asc(_: State, text: str) -> int:
    within(len(text), 1, LONGEST_STRING)
    return ord(text[0])


def _val(state: State, text: str) -> Number:
    state.pc.clock.now += time_to_convert(text, "#")
    if text.startswith("&"):  # it is an integer already, so the usual conversion is spared
        state.pc.clock.now -= PRICES["to_integer"]
    try:
        return numbers.parse_start(text)[0]
    except Mishap as mishap:
        raise Mishap(OVERFLOW, mishap.value, numbers.LARGEST_DOUBLE) from None


def _instr(state: State, *arguments: Any) -> int:
    *first, text, wanted = arguments
    start = _byte(first[0], low=1) if first else 1
    place = int(text.find(wanted, start - 1)) + 1 if start <= len(text) else 0
    state.pc.clock.now += PRICES["character_searched"] * len(text[start : place or None])
    return place


def _copied(state: State, text: str) -> str:
    state.pc.clock.now += PRICES["character_copied"] * len(text)
    return text


def _left(state: State, text: str, length: int) -> str:
    return _copied(state, text[: _byte(length)])


def _right(state: State, text: str, length: int) -> str:
    return _copied(state, text[max(len(text) - _byte(length), 0) :])


def _mid(state: State, text: str, start: int, length: int = LONGEST_STRING) -> str:
    return _left(state, text[_byte(start, low=1) - 1 :], length)


def _string(state: State, count: int, character: str | int = " ") -> str:
    state.pc.clock.now += PRICES["character_repeated"] * _byte(count)
    return count * (character[:1] if isinstance(character, str) else chr(_byte(character)))


function("INT")(partial(_whole, math.floor))
function("FIX")(partial(_whole, math.trunc))
built_in("ABS", "n -> n", lambda _, n: abs(n))
built_in("SGN", "n -> %", lambda _, n: (n > 0) - (n < 0))
built_in("CINT", "% -> %", lambda _, n: n)
built_in("CSNG", "! -> !", lambda _, n: n)
built_in("CDBL", "# -> #", lambda _, n: n)
built_in("SQR", "! -> !", partial(_mathematical, math.sqrt))
built_in("SIN", "! -> !", partial(_mathematical, math.sin))
built_in("COS", "! -> !", partial(_mathematical, math.cos))
built_in("TAN", "! -> !", partial(_mathematical, math.tan))
built_in("ATN", "! -> !", partial(_mathematical, math.atan))
built_in("LOG", "! -> !", partial(_mathematical, math.log))
built_in("EXP", "! -> !", partial(_mathematical, math.exp))
built_in("RND", "|! -> !", _rnd)
built_in("LEN", "$ -> %", lambda _, s: len(s))
built_in("ASC", "$ -> %", _asc)
built_in("VAL", "$ -> !", _val)
built_in("INSTR", "$$|%$$ -> %", _instr)
built_in("CHR$", "% -> $", lambda _, n: chr(_byte(n)))
built_in("HEX$", "n -> $", lambda _, n: f"{to_word(n):X}")
built_in("OCT$", "n -> $", lambda _, n: f"{to_word(n):o}")
built_in("LEFT$", "$% -> $", _left)
built_in("RIGHT$", "$% -> $", _right)
built_in("MID$", "$%|$%% -> $", _mid)
built_in("SPACE$", "% -> $", _string)
built_in("STRING$", "%%|%$ -> $", _string)


MOST_CALLS = 1000


def define_function(c: Compiler) -> None:
    """What follows DEF FN."""
    state, key, parameters = c.state, key_for(c.take("name"), c.state.default_signs), []
    if c.accept("("):
        parameters = c.several(lambda c: c.key(c.take("name")))
        c.expect(")")
    start, own_bill, each_call, distance = c.here, c.bill, Bill(), c.distance
    c.bill = each_call
    c.charge("parameter", len(parameters))
    value = _formula(c, key[-1])
    c.bill = own_bill
    c.bill.seconds += c.distance - distance
    if c.here != start:
        raise Unsupported("INKEY$, INPUT$ or TIMER in DEF FN")
    each_call.sought = [name for name in each_call.sought if name not in parameters]

    def body() -> Any:
        state.memory.settle(each_call)
        return value()

    c.emit(lambda: state.functions.update({key: (parameters, body)}))


def _formula(c: Compiler, sign: str) -> Value:
    """BASIC does not read it until it is called, so a mistake in it waits until then."""
    try:
        c.expect("=")
        value = converted(c, expression(c), sign).value
        return value if c.at_end_of_statement else c.reject()
    except Malformed as error:
        c.code.malformed.append(c.line)
        c.skip_statement()
        return failing(str(error))


@function("FN")
def _call(c: Compiler) -> Expression:
    key, state, values = key_for(c.take("name"), c.state.default_signs), c.state, c.memory.values
    given = arguments(c) if c.sees("(") else []

    def bind(parameter: str, argument: Expression) -> Any:
        value = argument.as_string() if parameter[-1] == "$" else argument.as_number()
        return state.forgiving(CONVERT[parameter[-1]], value())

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
