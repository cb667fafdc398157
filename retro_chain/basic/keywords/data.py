"""DATA and READ, and the lists of items that INPUT reads in the same way."""

import re
from bisect import bisect_left
from functools import partial
from typing import Any

from retro_chain.basic import numbers
from retro_chain.basic.compiler import Compiler, Datum, statement
from retro_chain.basic.expressions import Variable, variable
from retro_chain.basic.memory import CONVERT, Quoted
from retro_chain.basic.numbers import Mishap
from retro_chain.basic.pricing import PRICES, time_to_convert
from retro_chain.basic.state import State
from retro_chain.machine.faults import OUT_OF_DATA, SYNTAX_ERROR, UNDEFINED_LINE, BasicError


def items_in(text: str) -> list[str]:
    return [item.strip(" ") for item in re.findall(r',((?:"[^"]*"?|[^,"])*)', f",{text}")]


def value_of(item: str, sign: str) -> Any:
    """None if it is no item of that type."""
    value: Any
    if sign != "$":
        value, rest = numbers.parse_start(item)
    elif item.startswith('"'):
        value, _, rest = item[1:].partition('"')
    else:
        value, rest = item, ""
    return None if rest else CONVERT[sign](value)


@statement("DATA")
def _data(c: Compiler) -> None:
    # READ looks only at the start of a line and after a colon, so not after THEN or ELSE.
    is_found = c.position == 1 or c.tokens[c.position - 2].text == ":"
    start, (first, *rest) = c.distance, items_in(c.take("data"))
    c.bill.seconds += c.distance - start
    if is_found:
        c.code.data.append(Datum(c.line, first, (start, c.distance)))
        c.code.data += [Datum(c.line, item, None) for item in rest]


@statement("RESTORE")
def _restore(c: Compiler) -> None:
    code, state = c.code, c.state
    if c.at_end_of_statement:
        number = next(iter(code.lines))
    else:
        c.charge("restore_line")
        number = c.line_number() if c.token.kind == "number" else 0  # as BASIC reads anything else

    def restore() -> None:
        if number not in code.lines:
            raise BasicError(UNDEFINED_LINE)
        state.next_datum = bisect_left(code.data, number, key=lambda datum: datum.line)
        state.data_distance = code.lines[number].distance
        state.pc.clock.now += PRICES["line_passed"] * code.lines[number].place

    c.emit(restore)


@statement("READ")
def _read(c: Compiler) -> None:
    def one(c: Compiler) -> None:
        target = variable(c)
        c.charge("read_string" if target.sign == "$" else "read_number")
        c.emit(partial(_read_one, c.state, c.code.data, target))

    c.several(one)


def _read_one(state: State, data: list[Datum], target: Variable) -> None:
    cells, index = target.find()
    if state.next_datum >= len(data):
        raise BasicError(OUT_OF_DATA)
    state.data_line, item, span = data[state.next_datum]
    if span:
        state.pc.clock.now += span[0] - state.data_distance
        state.data_distance = span[1]
    is_string = target.sign == "$"
    skipping = PRICES["quoted_character"] * len(item)
    state.pc.clock.now += skipping if is_string else skipping + time_to_convert(item, target.sign)
    try:
        value = value_of(item, target.sign)
    except Mishap as mishap:
        value = state.forgiving(CONVERT[target.sign], state.forgive(mishap))
    if value is None:
        state.pc.line = state.data_line
        raise BasicError(SYNTAX_ERROR)
    cells[index] = Quoted(value) if is_string else value
    state.next_datum += 1
