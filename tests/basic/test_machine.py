import pytest

from retro_chain.games.chain.routines import DATA
from retro_chain.machine.clock import COSTS, TICK, Clock
from retro_chain.machine.faults import BasicError
from retro_chain.machine.keyboard import is_key
from retro_chain.machine.pc import PC
from retro_chain.machine.rnd import Rnd
from retro_chain.machine.screen import CGA, Screen
from retro_chain.machine.sprite import Sprite
from retro_chain.machine.steps import Tone

WIDTH, HEIGHT, *WORDS = f"{DATA[1210]} {DATA[1220]} {DATA[1230]}".split()
RED_BOMB = [int(WIDTH), int(HEIGHT), *(int(word, 16) for word in WORDS)]
BOMB = Sprite.from_words(RED_BOMB)


def test_randomize_gives_the_known_state():
    rnd = Rnd()
    rnd.randomize(1000)
    assert rnd.state == 16447437


def test_a_product_with_rnd_is_rounded_before_int():
    rnd = Rnd()
    rnd.state = (13981013 - 2531011) * pow(214013, -1, 2**24) % 2**24
    assert rnd.below(6) == 5
    assert int(6 * rnd.value) == 4


def test_a_sprite_survives_get_and_put():
    screen = Screen()
    screen.put(7, 9, BOMB)
    assert (BOMB.width, len(BOMB.rows)) == (11, 13)
    assert Sprite.from_words(screen.get(7, 9, 17, 21).to_words()) == BOMB
    screen.put(7, 9, BOMB)
    assert not any(screen.pixels)


@pytest.mark.parametrize("place", [(-1, 0), (310, 0), (0, 188), (0, -1)])
def test_a_sprite_that_does_not_fit_is_an_error(place):
    with pytest.raises(BasicError, match="Illegal function call"):
        Screen().put(*place, BOMB)


def test_sound_returns_as_its_tone_begins_and_length_0_does_not_wait():
    clock = Clock()
    for _ in range(25):
        clock.sound(Tone(37, 1))
    clock.sound(Tone(37, 0))
    assert clock.now == clock.note.end == pytest.approx(24 * TICK + COSTS.first_tone)


@pytest.mark.parametrize(("hertz", "divisor"), [(37, 32248), (1047, 1139), (727, 1641)])
def test_the_pitch_is_that_of_the_divisor(hertz, divisor):
    clock = Clock()
    clock.sound(Tone(hertz, 1))
    assert clock.note.hertz == 1_193_182 / divisor


def test_ibms_rnd_gives_the_measured_values():
    rnd = PC("ibm").rnd
    assert rnd.next() == pytest.approx(0.7151002, abs=1e-7)
    rnd.reset()
    rnd.randomize(1000)
    assert rnd.state == 4454349


@pytest.mark.parametrize(
    ("background", "palette", "colours"),
    [
        (None, None, (0, 11, 13, 15)),  # the register is &H30
        (1, 0, (1, 2, 4, 6)),  # &H01
        (1, None, (1, 3, 5, 7)),  # &H21
        (8, 0, (8, 10, 12, 14)),  # &H18
        (9, 1, (9, 11, 13, 15)),  # &H39
        (17, 0, (1, 10, 12, 14)),  # &H11
    ],
)
def test_color_sets_the_register_as_measured(background, palette, colours):
    pc = PC()
    pc.set_mode()
    pc.graphics.color(background, palette)
    assert pc.screen.palette == tuple(CGA[colour] for colour in colours)


def test_black_and_white_is_cyan_red_and_white_whatever_the_palette():
    pc = PC()
    pc.set_mode(is_black_and_white=True)
    pc.graphics.color(1, 0)
    assert pc.screen.palette == (CGA[1], CGA[3], CGA[4], CGA[7])


@pytest.mark.parametrize(
    ("name", "text"), [("home", "\0G"), ("pagedown", "\0Q"), ("delete", "\0S"), ("ctrl-d", "\4")]
)
def test_special_keys_reach_inkey_as_the_pcs_codes(name, text):
    keyboard = PC().keyboard
    keyboard.press(name)
    with pytest.raises(StopIteration) as stop:
        reading = keyboard.inkey(0)
        next(reading), next(reading)
    assert (is_key(name), stop.value.value) == (True, text)
