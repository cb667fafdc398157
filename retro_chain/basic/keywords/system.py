"""The little of the PC that a listing can reach besides its devices: one byte, and the time."""

from retro_chain.basic.compiler import Compiler, Unsupported, statement
from retro_chain.basic.expressions import expression, function, integer
from retro_chain.basic.keywords import keys
from retro_chain.basic.keywords.functions import define_function
from retro_chain.basic.numbers import nearest, to_word
from retro_chain.basic.values import ANY_INTEGER, Expression, Value
from retro_chain.machine.faults import SEED_PROMPT, BasicError, not_supported, within
from retro_chain.machine.formats import GREATEST_BYTE
from retro_chain.machine.steps import TIMER, Steps

SHIFT_FLAGS = 1047
_PARAGRAPH = 16  # bytes from one segment to the next


@statement("DEF")
def _def(c: Compiler) -> None:
    if c.accept("FN"):
        define_function(c)
        return
    if c.take("name") != "SEG":
        c.reject()
    state, segment = c.state, expression(c).as_number() if c.accept("=") else None

    def choose() -> None:
        state.segment = to_word(segment()) if segment else None

    c.emit(choose)


def _address_check(c: Compiler, keyword: str) -> Value:
    """An address that no segment could make the shift keys' is refused before the run."""
    state, given = c.state, expression(c)
    if given.sign != "$" and given.constant is not None:
        offset = nearest(given.constant)
        if offset not in range(SHIFT_FLAGS, -1, -_PARAGRAPH):
            raise Unsupported(f"PEEK({offset})" if keyword == "PEEK" else f"POKE {offset}")
    address = given.as_number()

    def check() -> None:
        offset = to_word(address())
        if state.segment is None or state.segment * _PARAGRAPH + offset != SHIFT_FLAGS:
            raise BasicError(not_supported(f"{keyword} outside 0:{SHIFT_FLAGS}"))

    return check


@function("PEEK")
def _peek(c: Compiler) -> Expression:
    c.expect("(")
    keyboard, check = c.pc.keyboard, _address_check(c, "PEEK")
    c.expect(")")

    def peek() -> int:
        check()
        return keyboard.shift_flags

    return Expression(peek, "%", ANY_INTEGER)


@statement("POKE")
def _poke(c: Compiler) -> None:
    keyboard, check = c.pc.keyboard, _address_check(c, "POKE")
    c.expect(",")
    byte = integer(c)

    def poke() -> None:
        check()
        keyboard.shift_flags = within(byte(), 0, GREATEST_BYTE)

    c.emit(poke)


@function("TIMER")
def _timer(c: Compiler) -> Expression:
    """A closure cannot yield, so the host is asked just before the statement runs."""
    pc = c.pc
    c.emit(lambda: (TIMER,))
    return Expression(lambda: pc.timer, "!")


@statement("RANDOMIZE")
def _randomize(c: Compiler) -> None:
    pc, place = c.pc, c.here

    def ask() -> Steps:
        (seed,) = yield from keys.ask_for(pc, place, SEED_PROMPT, signs="%")
        pc.rnd.reseed(seed)

    if c.at_end_of_statement:
        c.emit(ask)
        return
    start, given = c.position, expression(c)
    seed = given.as_number()
    # BASIC seeds by the bytes of a value, so here an integer differs from an equal single.
    is_lone = sum(token.text not in "-+()" for token in c.tokens[start : c.position]) == 1
    if is_lone and given.sign == "%":
        c.emit(lambda: pc.rnd.reseed(seed()))
    else:
        c.emit(lambda: pc.rnd.randomize(float(seed())))
