from hypothesis import given
from hypothesis import strategies as st

from retro_chain.compare.lazy_screen import LazyScreen
from retro_chain.machine.screen import Screen, glyph

PLACE, COLOUR = st.integers(0, 20), st.integers(0, 3)
STROKES = st.lists(
    st.one_of(
        st.tuples(st.just("put"), PLACE, PLACE, COLOUR.map(lambda ink: glyph("A", ink))),
        st.tuples(st.just("paste"), PLACE, PLACE, COLOUR.map(lambda ink: glyph("B", ink))),
        st.tuples(st.sampled_from(["fill", "line", "box"]), PLACE, PLACE, PLACE, PLACE, COLOUR),
        st.tuples(st.just("plot"), PLACE, PLACE, COLOUR),
        st.tuples(st.just("flood"), PLACE, PLACE, COLOUR, COLOUR),
        st.tuples(st.just("point"), PLACE, PLACE),
        st.tuples(st.just("scroll"), st.just(192)),
    ),
    max_size=4,
)


def apply(screen, strokes):
    for name, *arguments in strokes:
        result = getattr(screen, name)(*arguments)
        yield list(result) if name == "flood" else result


@given(st.lists(st.tuples(STROKES, STROKES, st.booleans()), max_size=6))
def test_two_sketches_match_exactly_when_two_real_screens_would(steps):
    sketches, screens = (LazyScreen(), LazyScreen()), (Screen(), Screen())
    for first, second, is_alike in steps:
        for side, strokes in enumerate([first, first if is_alike else second]):
            assert list(apply(sketches[side], strokes)) == list(apply(screens[side], strokes))
        is_same = screens[0].pixels == screens[1].pixels
        assert sketches[0].still_matches(sketches[1]) == is_same
        if not is_same:
            break
    assert [sketch.pixels for sketch in sketches] == [screen.pixels for screen in screens]
