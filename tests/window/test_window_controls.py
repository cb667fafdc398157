"""Keys, mouse, gamepad and drops, on a real X server, with a puppet in place of a game."""

import signal
from pathlib import Path
from string import ascii_lowercase

import pytest

from retro_chain.session.frame import Button, Drop, Pointer
from tests.helpers import desktop
from tests.helpers.desktop import until
from tests.helpers.puppet import puppet

display = desktop.display
KEYPAD_2, KEYPAD_9 = 88, 81  # their places on the keyboard
SDL_BUTTONS = {"a": 0, "b": 1, "x": 2, "y": 3, "back": 4, "start": 6, "l": 9, "r": 10}
SDL_BUTTONS |= {"up": 11, "down": 12, "left": 13, "right": 14}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "Desktop").mkdir()
    return home


@pytest.fixture(scope="module")
def strings(display, home):
    with puppet(display, HOME=str(home)) as strings:
        yield strings


def heard(strings, kind):
    return [given for given in strings.heard if isinstance(given, kind)]


def test_named_keys_and_characters(strings):
    keys = "F10 Home End Prior Next Insert Delete Escape Tab Pause a A exclam space"
    names = "f10 home end pageup pagedown insert delete esc tab pause a A ! space"
    assert strings.keys_from(keys) == names.split()


def test_control_letters(strings):
    keys = " ".join(f"ctrl+{letter}" for letter in ascii_lowercase)
    assert strings.keys_from(f"{keys} a") == [*keys.replace("+", "-").split(), "a"]


def test_the_keypad_with_and_without_num_lock(strings):
    keys = f"{KEYPAD_2} {KEYPAD_9}"
    assert strings.keys_from(f"Num_Lock {keys} Num_Lock {keys}") == ["2", "9", "down", "pageup"]


def test_pyxels_hot_keys_do_nothing_however_quick(strings, home):
    before = strings.window.grab()
    chords = [f"{alt}+{key}" for alt in ("Alt_L", "Alt_R") for key in "r012389"] + ["alt+shift+1"]
    strings.heard.clear()
    strings.window.xdotool("key", "--delay", 0, *chords)
    strings.window.press("x alt+Return F12")
    until(lambda: "f12" in strings.heard, "the keys")
    assert heard(strings, str) == ["x", "f11", "f12"]
    assert strings.window.grab() == before
    assert not list((home / "Desktop").iterdir())


@pytest.mark.parametrize(
    ("keymap", "keys", "names"),
    [
        ("fr", "shift+10 29 11", "1 y"),
        ("de", "10 52 108+24", "1 y @"),
        ("ru", "10 29 57 37+38", "1 y n ctrl-a"),
        ("gr", "29 57 65", "y n space"),
        ("il", "29 57", "y n"),
    ],
)
def test_other_layouts(display, strings, keymap, keys, names):
    """The numbers are places on the keyboard."""
    display.call("setxkbmap", keymap)
    try:
        assert strings.keys_from(keys) == names.split()
    finally:
        display.call("setxkbmap", "us")


def test_quick_clicks_each_arrive_where_they_were_made(strings):
    window = strings.window
    left, top, width, height = window.layout().picture
    strings.heard.clear()
    window.process.send_signal(signal.SIGSTOP)  # so that they all fall within one frame
    for button, x, y in (1, 0, 0), (1, width - 1, height - 1), (1, -1, -1), (3, 9, 9):
        window.point_at(left + x, top + y)
        window.xdotool("click", "--delay", 0, button)
    window.point_at(left + 99, top + 99)
    window.process.send_signal(signal.SIGCONT)
    until(lambda: Pointer(99.5 / width, 99.5 / height, False) in strings.heard, "the last move")
    cells = [(p.x * 80 // 1, p.y * 30 // 1) for p in heard(strings, Pointer) if p.is_click]
    assert cells == [(0, 0), (79, 29), (-1, -1)]


def test_the_wheel(strings):
    for button, name in (4, "wheel-up"), (5, "wheel-down"):
        strings.heard.clear()
        strings.window.xdotool("click", button)
        assert until(lambda: heard(strings, Button), name) == [Button(name)]
        assert not any(pointer.is_click for pointer in heard(strings, Pointer))


def test_a_dropped_file(strings):
    strings.do("self.drop('/games/my é.rec')")
    until(lambda: Drop(Path("/games/my é.rec")) in strings.heard, "the drop")


def test_every_button_of_a_gamepad(strings):
    strings.do("self.pad()")
    strings.heard.clear()
    for name, number in SDL_BUTTONS.items():
        strings.do(f"self.pad([{number}])")
        until(lambda name=name: Button(name) in strings.heard, name)
    strings.do("self.pad()")
    assert list(dict.fromkeys(heard(strings, Button))) == list(map(Button, SDL_BUTTONS))


@pytest.mark.parametrize(("state", "name"), [("[13]", "left"), ("[], (9000, 30000)", "down")])
def test_a_direction_repeats_while_it_is_held_and_a_button_does_not(strings, state, name):
    strings.do("self.pad()")
    strings.heard.clear()
    strings.do(f"self.pad([0] + {state})")
    until(lambda: strings.heard.count(Button(name)) >= 3, "the repeats")
    strings.do("self.pad([1])")
    until(lambda: Button("b") in strings.heard, "the next button")
    assert [b.name for b in heard(strings, Button) if b.name != name] == ["a", "b"]
    assert strings.keys_from("1 2 3 4 5 6")
    assert not heard(strings, Button)


def test_pyxels_gamepad_chords_do_nothing(strings):
    size = strings.window.size()
    for name in "back", "down":  # would restart the program, and fill the screen
        strings.do("self.pad()")
        strings.heard.clear()
        strings.do(f"self.pad([0, 1, 2, 3, {SDL_BUTTONS[name]}])")
        until(lambda name=name: Button(name) in strings.heard, name)
    strings.do("self.pad()")
    assert strings.window.size() == size


def test_with_pyxel_alone_as_on_windows_and_macos(display, home):
    with puppet(display, "alone", HOME=str(home)) as strings:
        assert strings.keys_from("a A Prior space") == ["a", "A", "pageup", "space"]
        for modifier, keys, names in ("ctrl", "q", ["ctrl-q"]), ("alt", "r 1 Return", ["f11"]):
            strings.heard.clear()
            strings.window.xdotool("keydown", modifier)
            for _ in range(3):  # frames, since here a hand must be slower than one
                strings.do("None")
            strings.window.press(keys)
            until(lambda names=names: heard(strings, str) == names, f"{names}")
            strings.window.xdotool("keyup", modifier)
        strings.window.xdotool("mousemove_relative", 1, 1, "click", 1)
        until(lambda: any(pointer.is_click for pointer in heard(strings, Pointer)), "the click")
    assert not list((home / "Desktop").iterdir())
