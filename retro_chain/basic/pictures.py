"""An array of any type and shape as the run of 16-bit words that GET fills and PUT reads."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Any

from retro_chain.basic.memory import CONVERT, SIZE, Memory
from retro_chain.machine.faults import ILLEGAL_CALL, TYPE_MISMATCH, BasicError, within
from retro_chain.machine.formats import GREATEST_WORD, from_microsoft, signed, to_microsoft
from retro_chain.machine.sprite import HEADER_WORDS, Sprite, words_needed

_WORD_BITS = 16
_decode = lru_cache(maxsize=64)(Sprite.from_words)


class _Zero(int):
    """A real number whose exponent byte is 0 is zero, whatever pixels its other bytes hold."""

    bits = 0


def reader(memory: Memory, key: str) -> Callable[[], Sprite]:
    """A list of integers is decoded again only if it has changed."""
    lists, is_integer = memory.arrays_of_rank[1], key[-2] == "%"
    words: list[int] = []
    sprite = Sprite(0, ())

    def read() -> Sprite:
        nonlocal words, sprite
        if not (is_integer and key in lists):
            return _sprite_in(memory, key)
        if lists[key] != words:
            words, sprite = lists[key].copy(), _decode(tuple(lists[key]))
        return sprite

    return read


def _sprite_in(memory: Memory, key: str) -> Sprite:
    _check(memory, key)
    header = tuple(islice(_words(memory, key), HEADER_WORDS))
    return _decode(tuple(islice(_words(memory, key), words_needed(header))))


def store(memory: Memory, key: str, sprite: Sprite) -> None:
    _check(memory, key)
    sign, words = key[-2], sprite.to_words()
    within(2 * len(words), 0, memory.sizes[key])
    each = SIZE[sign] // 2
    words += islice(_words(memory, key), len(words), len(words) + -len(words) % each)
    for first, (cells, index) in zip(
        range(0, len(words), each), _places(memory, key), strict=False
    ):
        bits = 0
        for word in reversed(words[first : first + each]):
            bits = bits << _WORD_BITS | word & GREATEST_WORD
        cells[index] = _from_bits(bits, sign)


def _check(memory: Memory, key: str) -> None:
    if key not in memory.bounds:
        raise BasicError(ILLEGAL_CALL)
    if key[-2] == "$":
        raise BasicError(TYPE_MISMATCH)


def _places(memory: Memory, key: str) -> Iterator[tuple[list[Any], int]]:
    """In the order of BASIC's memory, where the first subscript changes fastest."""
    ranges: Sequence[range] = [range(bound + 1) for bound in reversed(memory.bounds[key])]
    return (memory.locate(key, subscripts[::-1]) for subscripts in product(*ranges))


def _words(memory: Memory, key: str) -> Iterator[int]:
    sign = key[-2]
    for cells, index in _places(memory, key):
        bits = _to_bits(cells[index], sign)
        for shift in range(0, SIZE[sign] * 8, _WORD_BITS):
            yield signed(bits >> shift)


def _to_bits(number: Any, sign: str) -> int:
    if isinstance(number, _Zero):
        return number.bits
    return int(number) if sign == "%" else to_microsoft(number, SIZE[sign])


def _from_bits(bits: int, sign: str) -> Any:
    if sign == "%":
        return signed(bits)
    if number := from_microsoft(bits, SIZE[sign]):
        return number if sign == "#" else CONVERT[sign](number)
    zero = _Zero()
    zero.bits = bits
    return zero
