"""The ways in which the monitor can be set up, and the colours of each look."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations, pairwise
from operator import and_, or_

from retro_chain.machine.screen import CGA, WIDTH, Palette
from retro_chain.monitor.lettering import Ink

SIZES = ("normal", "large")  # three quarters of the screen's height, and nearly all of it
LOOKS = ("sharp", "scanlines", "colour-blind")

SHARP, SCANLINES, COLOUR_BLIND = LOOKS

_SCANNED_GAIN = 1.25  # gives back some of the light that the gaps take
# Without red or green cones, what is left is blue against yellow, and light against dark.
_ORANGE, _ICE, _SKY, _SILVER = 0xFF9900, 0x4DAAFF, 0x3D8BFF, 0xCCCCCC
_SIDES = {Ink.RED: _ORANGE, Ink.LIGHT_RED: _ORANGE, Ink.GREEN: _ICE, Ink.LIGHT_GREEN: _ICE}
_FIGURES = _SIDES | {
    Ink.BLUE: _SKY, Ink.LIGHT_BLUE: _SKY, Ink.CYAN: _SKY, Ink.MAGENTA: _ORANGE, Ink.BROWN: _SILVER,
}  # fmt: skip
# Lettering keeps its dark colours dark, since they may be the paper under white letters.
_INKS = _SIDES | {Ink.RED: 0xB35900, Ink.GREEN: 0x2B7FBF}
_FOR_THE_COLOUR_BLIND = {CGA[ink]: colour for ink, colour in _FIGURES.items()}
_CHAIN_REACTION = CGA[Ink.BLUE], CGA[Ink.GREEN], CGA[Ink.RED], CGA[Ink.BROWN]
_SHORTEST_LINE = 8  # pixels; no bomb has so long a stroke

WHOLE = 480  # the light of one fully lit pixel; every step below divides it
Mix = tuple[int, ...]  # how much of that light each of the four colours gives

# In a picture of the window's proportions, columns end on quarters of a pixel and rows on tenths.
EDGE_STEPS = 20
_CORNER_STEPS = 6  # where three or four colours meet
# Scan lines do without corners, and spend the places on brightness instead.
BRIGHTNESS_STEPS = 6
_LIT_EDGE_STEPS = 12
_DIM_EDGE_STEPS = 4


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


def recoloured(pixels: bytes, palette: Palette, look: str) -> bytes:
    """The 2014 edition draws its grid in Red's colour. For the colour-blind, it gets the 1987 one.

    The grid is found by its thin straight lines, not by its place, because that edition scrolls.
    """
    if look != COLOUR_BLIND or palette != _CHAIN_REACTION:
        return pixels
    # A byte to a pixel, so that a shift looks at every pixel's neighbour at once.
    picture, ones = int.from_bytes(pixels), int.from_bytes(b"\1" * len(pixels))
    is_red_or_brown = picture >> 1 & ones
    is_red = is_red_or_brown & ~picture
    for along, across in (8, 8 * WIDTH), (8 * WIDTH, 8):
        is_thin = is_red & ~(is_red_or_brown << across | is_red_or_brown >> across)
        ends = reduce(and_, (is_thin >> n * along for n in range(_SHORTEST_LINE)))
        with_corners = reduce(or_, (ends << n * along for n in range(_SHORTEST_LINE + 2))) >> along
        picture |= with_corners & is_red  # red is 2, and brown is 3
    return picture.to_bytes(len(pixels))


def ink_colour(ink: Ink, look: str) -> int:
    """For lettering, where red and green may name the two sides."""
    return _INKS.get(ink, CGA[ink]) if look == COLOUR_BLIND else CGA[ink]


def blend(sources: Sequence[int], shares: Sequence[float]) -> int:
    red = green = blue = 0.0
    for colour, share in zip(sources, shares, strict=True):
        red += (colour >> 16) * share
        green += (colour >> 8 & 0xFF) * share
        blue += (colour & 0xFF) * share
    return round(red) << 16 | round(green) << 8 | round(blue)


def _brighter(colour: int) -> int:
    return blend([colour], [min(_SCANNED_GAIN, 255 / max(*colour.to_bytes(3), 1))])


@cache
def palette_places(has_gaps: bool) -> dict[Mix, int]:
    """Each mix and its place in the palette. The four pure colours come first."""
    if has_gaps:
        levels = range(WHOLE, -1, -WHOLE // BRIGHTNESS_STEPS)
        mixes = [mix for light in levels for mix in _blends(light, _scanned_edge_steps(light), 2)]
    else:
        mixes = _blends(WHOLE, EDGE_STEPS, 2) + _blends(WHOLE, _CORNER_STEPS, 4)
    return {mix: place for place, mix in enumerate(dict.fromkeys(mixes))}


@cache
def nearest_mix(wanted: Mix, has_gaps: bool) -> int:
    if has_gaps:
        step = WHOLE // BRIGHTNESS_STEPS
        strongest = sorted(range(4), key=wanted.__getitem__)[2:]
        pair = [part if colour in strongest else 0 for colour, part in enumerate(wanted)]
        light = round(sum(wanted) / step) * step
        mix = _share_out(light, _scanned_edge_steps(light), pair)
    else:
        mix = _share_out(WHOLE, EDGE_STEPS if wanted.count(0) >= 2 else _CORNER_STEPS, wanted)
    return palette_places(has_gaps)[mix]


def _scanned_edge_steps(light: int) -> int:
    return _LIT_EDGE_STEPS if light == WHOLE else _DIM_EDGE_STEPS


def _blends(light: int, steps: int, most_colours: int) -> list[Mix]:
    """Every way to cut the light, at its steps, among that many of the colours or fewer."""
    mixes = []
    for count in range(1, most_colours + 1):
        for chosen in combinations(range(4), count):
            for cuts in combinations(range(1, steps), count - 1):
                mix = [0, 0, 0, 0]
                for colour, (start, end) in zip(chosen, pairwise((0, *cuts, steps)), strict=True):
                    mix[colour] = light * (end - start) // steps
                mixes.append(tuple(mix))
    return mixes


def _share_out(light: int, steps: int, wanted: Sequence[int]) -> Mix:
    """By largest remainder, so that none of the light is lost to rounding."""
    total = sum(wanted) or 1
    shares = [part * steps // total for part in wanted]
    by_remainder = sorted(range(4), key=lambda colour: -(wanted[colour] * steps % total))
    for colour in by_remainder[: steps - sum(shares)]:
        shares[colour] += 1
    return tuple(light * share // steps for share in shares)
