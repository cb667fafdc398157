"""Our routines against the listing as BASICA ran it on a cycle-counted PC."""

import pytest
from PIL import Image

from retro_chain.compare.references import AT_OUR_PACE
from retro_chain.games.chain.routines import ChainReaction
from tests.helpers import ibm
from tests.helpers.ibm import IBM_GAMES
from tests.helpers.support import MEASUREMENTS


def routines(game):
    return ChainReaction(game.edition, rnd=game.rnd)


@pytest.mark.parametrize("game", IBM_GAMES.values(), ids=IBM_GAMES)
def test_every_field_and_the_pace(game):
    checkpoints = ibm.timed_checkpoints(routines(game), game)
    assert ibm.untimed(checkpoints) == ibm.untimed(game.checkpoints)
    if game.basic in AT_OUR_PACE:
        near, whole = ibm.pace_against(game, checkpoints, share=0.05)
        assert near == 1
        assert whole <= 0.01


@pytest.mark.parametrize("name", ["ibm-1987-shortest", "ibm-1987-computer-first"])
def test_the_speakers_rhythm(name):
    game = IBM_GAMES[name]
    ours = ibm.phrases_of(ibm.timed_run(routines(game), game))
    errors = sorted(ibm.rhythm_errors(ours, ibm.measured_phrases(name)))
    assert errors[len(errors) * 9 // 10] <= 0.02
    assert errors[-1] <= 0.06


def test_the_screen_after_the_six_bomb_error():
    game = IBM_GAMES["ibm-1987-error"]
    run = ibm.timed_run(routines(game), game)
    run.finish()
    assert run.pc.screen.digest() == "98c80a8b9e51ff64"
    with Image.open(MEASUREMENTS / "ibm-1987-error.png") as picture:
        shown = picture.convert("RGB").tobytes()
    colours = [colour.to_bytes(3) for colour in run.pc.screen.palette]
    assert shown == b"".join(colours[pixel] for pixel in run.pc.screen.pixels)


def test_time_passes_inside_a_line():
    """The title's 14 letters come one by one, and a flying bomb is gone between its two PUTs."""
    game, seen = IBM_GAMES["ibm-1987-shortest"], []
    run = ibm.timed_run(routines(game), game)
    pc = run.pc
    pc.screen.on_drawn = lambda: seen.append((pc.line, pc.clock.now, pc.screen.pixels.count(1)))
    run.finish()
    title = [moment for line, moment, _ in seen if line == 110]
    assert (len(title), title[-1] - title[0]) == (14, pytest.approx(13 * 0.00336, rel=0.01))
    gone, back = [(moment, green) for line, moment, green in seen if line == 1390][:2]
    assert back[1] > gone[1]
    assert 0.005 < back[0] - gone[0] < 0.012
