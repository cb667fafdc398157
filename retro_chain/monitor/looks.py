"""The ways in which the monitor can be set up, and the colours of each look."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

from retro_chain.machine.screen import CGA, Palette
from retro_chain.monitor.lettering import Ink

SIZES = ("normal", "large")  # three quarters of the screen's height, and nearly all of it
LOOKS = ("sharp", "scanlines", "colour-blind")

SHARP, SCANLINES, COLOUR_BLIND = LOOKS

_SCANNED_GAIN = 1.25  # gives back some of the light that the gaps take
# Without red or green cones, what is left is blue against yellow, and light against dark.
_ORANGE, _ICE, _SKY, _SLATE = 0xFF9900, 0xAAEEFF, 0x3D8BFF, 0x777777
_SIDES = {Ink.RED: _ORANGE, Ink.LIGHT_RED: _ORANGE, Ink.GREEN: _ICE, Ink.LIGHT_GREEN: _ICE}
_FIGURES = _SIDES | {
    Ink.BLUE: _SKY, Ink.LIGHT_BLUE: _SKY, Ink.CYAN: _SKY, Ink.MAGENTA: _ORANGE, Ink.BROWN: _SLATE,
}  # fmt: skip
# Lettering keeps its dark colours dark, since they may be the paper under white letters.
_INKS = _SIDES | {Ink.RED: 0xB35900, Ink.GREEN: 0x2B7FBF}
_FOR_THE_COLOUR_BLIND = {CGA[ink]: colour for ink, colour in _FIGURES.items()}

WHOLE = 480  # the light of one fully lit pixel; every step below divides it
Mix = tuple[int, ...]  # how much of that light each of the four colours gives

# In a picture of the window's proportions, columns end on quarters of a pixel and rows on tenths.
EDGE_STEPS = 20
_CORNER_STEPS = 6  # where three or four colours meet
# Scan lines never touch, so they need no corners, and spend the places on brightness instead.
BRIGHTNESS_STEPS = 8
_SCANNED_EDGE_STEPS = 4


@lru_cache(maxsize=16)
def colours(palette: Palette, look: str) -> tuple[int, ...]:
    """0xRRGGBB for each place that a Raster's lines can name."""
    background = palette[0]
    if look == COLOUR_BLIND:
        palette = tuple(c if c == background else _FOR_THE_COLOUR_BLIND.get(c, c) for c in palette)
    elif look == SCANLINES:
        palette = tuple(map(_brighter, palette))
    return tuple(
        blend(palette, [light / WHOLE for light in mix])
        for mix in palette_places(look == SCANLINES)
    )


def ink_colour(ink: Ink, look: str) -> int:
    """For lettering, where red and green may name the two sides."""
    return _INKS.get(ink, CGA[ink]) if look == COLOUR_BLIND else CGA[ink]


def blend(sources: Sequence[int], shares: Sequence[float]) -> int:
    channels = zip(*(colour.to_bytes(3) for colour in sources), strict=True)
    return int.from_bytes(
        round(sum(value * share for value, share in zip(channel, shares, strict=True)))
        for channel in channels
    )


def _brighter(colour: int) -> int:
    return blend([colour], [min(_SCANNED_GAIN, 255 / max(*colour.to_bytes(3), 1))])


@cache
def palette_places(has_gaps: bool) -> dict[Mix, int]:
    """Each mix and its place in the palette. The four pure colours come first."""
    if has_gaps:
        levels = range(WHOLE, -1, -WHOLE // BRIGHTNESS_STEPS)
        mixes = [mix for light in levels for mix in _blends(light, _SCANNED_EDGE_STEPS, 2)]
    else:
        mixes = _blends(WHOLE, EDGE_STEPS, 2) + _blends(WHOLE, _CORNER_STEPS, 4)
    return {mix: place for place, mix in enumerate(dict.fromkeys(_blends(WHOLE, 1, 1) + mixes))}


@cache
def nearest_mix(wanted: Mix, has_gaps: bool) -> int:
    if has_gaps:
        step = WHOLE // BRIGHTNESS_STEPS
        strongest = sorted(range(4), key=wanted.__getitem__)[2:]
        pair = [part if colour in strongest else 0 for colour, part in enumerate(wanted)]
        mix = _share_out(round(sum(wanted) / step) * step, _SCANNED_EDGE_STEPS, pair)
    else:
        mix = _share_out(WHOLE, EDGE_STEPS if wanted.count(0) >= 2 else _CORNER_STEPS, wanted)
    return palette_places(has_gaps)[mix]


def _blends(light: int, steps: int, most_colours: int) -> list[Mix]:
    shares = ((*three, steps - sum(three)) for three in product(range(steps, -1, -1), repeat=3))
    return [
        tuple(light * share // steps for share in four)
        for four in shares
        if four[-1] >= 0 and 4 - four.count(0) <= most_colours
    ]


def _share_out(light: int, steps: int, wanted: Sequence[int]) -> Mix:
    """By largest remainder, so that none of the light is lost to rounding."""
    total = sum(wanted) or 1
    shares = [part * steps // total for part in wanted]
    by_remainder = sorted(range(4), key=lambda colour: -(wanted[colour] * steps % total))
    for colour in by_remainder[: steps - sum(shares)]:
        shares[colour] += 1
    return tuple(light * share // steps for share in shares)
