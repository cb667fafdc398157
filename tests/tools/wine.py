"""The Windows build under Wine, with real keys:  python -m tests.tools.wine FOLDER

Wine is not Windows, but it runs Windows' Python and Pyxel, and answers our calls to the system.
FOLDER keeps those, Wine's own files and the screenshots, so choose one outside the repository.
Besides the tools of the window's tests, it needs micromamba, and Debian's wine, wine64 and
binutils-mingw-w64-x86-64.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
import tomllib
import traceback
from contextlib import contextmanager
from pathlib import Path

from retro_chain import api
from retro_chain.window import layout
from tests.helpers.desktop import TOOLS, Window, running, until, virtual_display
from tests.helpers.support import REFERENCES, ROOT

LINKER = "x86_64-w64-mingw32-ld"
PYTHON = "3.11"  # later ones call on parts of Windows that Wine 8 lacks
# Wine 8 lacks this library too, from which Pyxel takes its random numbers.
FORWARDING = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
SMALL, FULL_HD = (1366, 768), (1920, 1080)
GAME = REFERENCES["1987-shortest"]
TITLE = GAME.checkpoints[0]["screen"]
BLUE = 0, 0, 170


def set_up(folder):
    python, packages = folder / "python", folder / "packages"
    if not python.exists():
        create = "micromamba", "create", "-qy", "--platform", "win-64", "-c", "conda-forge"
        subprocess.run([*create, "-p", python, f"python={PYTHON}"], check=True)
    if not packages.exists():
        needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
        install = sys.executable, "-m", "pip", "install", "-q", "--only-binary", ":all:"
        wheels = "--platform", "win_amd64", "--python-version", PYTHON
        subprocess.run([*install, *wheels, "--target", packages, *needs], check=True)
    (forwarding := folder / "forwarding.def").write_text(FORWARDING)
    library = python / "bcryptprimitives.dll"
    subprocess.run([LINKER, "--shared", "-e", "0", "-o", library, forwarding], check=True)
    os.environ.update(
        WINEPREFIX=str(folder / "wine"),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml=",  # or it offers to fetch .NET and a browser
        PYTHONPATH=f"Z:{ROOT};Z:{packages}",
        RETRO_CHAIN_DATA=f"Z:{folder / 'data'}",
    )
    subprocess.run(["wineboot", "--init"], capture_output=True, check=True)
    subprocess.run(["wineserver", "--wait"], check=True)


@contextmanager
def game(folder, screen, *arguments):
    shutil.rmtree(folder / "data", ignore_errors=True)
    command = "wine", folder / "python" / "python.exe", "-m", "retro_chain", *map(str, arguments)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with virtual_display(screen) as display:
        environment = display.environment(SDL_VIDEODRIVER="windows", SDL_AUDIODRIVER="dummy")
        try:
            with running(command, env=environment, text=True, **pipes) as process:
                window = Window(display, process)
                window.wait_for(TITLE)
                yield window
        finally:  # Wine's desktop belongs to this display
            subprocess.run(["wineserver", "--kill"])
            subprocess.run(["wineserver", "--wait"])


def shows(window, size, screen_digest=TITLE):
    """The whole picture, pixel for pixel, with the border out to the edge of the window."""
    until(lambda: window.size() == size, f"a window of {size}")
    window.wait_for(screen_digest)
    until(lambda: window.grab().getpixel((0, size[1] - 1)) == BLUE, "the border")


def check_a_game_is_played_and_kept(window, shoot):
    window.play(GAME.keys, GAME.checkpoints)
    shoot("won")
    window.press("esc")
    assert window.finish()[0] == 0


def check_a_dragged_window_shows_the_whole_picture(window, shoot):
    for asked, size in ((700, 520), layout.LEAST_WINDOW), ((1300, 700), (1300, 700)):
        window.xdotool("windowsize", window.id, *asked)
        until(lambda asked=asked, size=size: window.size() in (asked, size), "the drag")
        time.sleep(1)
        shows(window, window.size())
        shoot("x".join(map(str, window.size())))


def check_the_inspector_is_all_on_the_screen_and_gives_the_place_back(window, shoot):
    before, (width, height) = window.box(), window.size()
    window.press("F2")
    window.has_panel = True
    shows(window, (width + layout.panel_width(height), height))
    until(lambda: window.box()[2] <= window.display.size[0], "it to be on the screen")
    assert window.box()[0] >= 0
    shoot("open")
    window.press("F2")
    window.has_panel = False
    shows(window, (width, height))
    until(lambda: window.box() == before, "it to be back where it was")


def check_full_screen_comes_and_goes(window, shoot):
    size = window.size()
    for key in "F11", "alt+Return":
        window.press(key)
        shows(window, window.display.size)
        shoot(key)
        window.press(key)
        shows(window, size)


def check_a_maximised_window_takes_the_inspector_inside(window, shoot):
    window.display.call("wmctrl", "-i", "-r", window.id, "-b", "add,maximized_vert,maximized_horz")
    until(lambda: window.size()[0] == window.display.size[0], "it to be maximised")
    shows(window, size := window.size())
    window.press("F2")
    window.has_panel = True
    shows(window, size)
    shoot("open")


def check_a_minimised_window_comes_back(window, shoot):
    size = window.size()
    window.xdotool("windowminimize", "--sync", window.id)
    time.sleep(1)
    window.xdotool("windowactivate", "--sync", window.id)
    shows(window, size)


def check_pyxels_hot_keys_do_nothing_however_quick(window, shoot):
    for chord in "Alt_L+9", "Alt_R+9", "Alt_L+1", "Alt_L+r", "Alt_R+r":
        window.process.send_signal(signal.SIGSTOP)  # so that both keys fall within one frame
        window.xdotool("key", chord)
        window.process.send_signal(signal.SIGCONT)
        time.sleep(1)
        assert window.process.poll() is None
        shows(window, window.size())  # so the game has not had the 1 either
    window.press("2")
    window.wait_for(api.play("2").checkpoints[-1]["screen"])


def check_the_menu_takes_a_click(window, shoot):
    window.press("F10")
    until(lambda: 9 in window.picture(), "the menu")
    shoot("open")
    window.click(2, 2)
    window.point_at(0, 0)
    window.wait_for(TITLE)


def check_the_button_says_the_way_back(window, shoot):
    leave_a_game(window, window.close)


def check_alt_f4_says_the_way_back(window, shoot):
    leave_a_game(window, lambda: window.press("alt+F4"))


def leave_a_game(window, leave):
    window.play("2 space", api.play("2 space", timer=GAME.timer).checkpoints)
    leave()
    status, _, said = window.finish()
    assert status == 0
    assert "Your game is kept" in said


def passes(check, folder, screen):
    name = f"{screen[0]}x{screen[1]} {check.__name__.removeprefix('check_').replace('_', ' ')}"

    def shoot(moment):
        window.display.grab().save(folder / "screenshots" / f"{name} - {moment}.png")

    with game(folder, screen, "--timer", GAME.timer, "--speed", 50) as window:
        try:
            check(window, shoot)
        except AssertionError:
            shoot("FAILED")
            print(f"FAILED  {name}\n{traceback.format_exc()}")
            return False
    print(f"passed  {name}")
    return True


def main(folder):
    if missing := [
        tool for tool in (*TOOLS, "wine", "micromamba", LINKER) if not shutil.which(tool)
    ]:
        sys.exit(f"this needs {', '.join(missing)}")
    (folder / "screenshots").mkdir(parents=True, exist_ok=True)
    set_up(folder)
    runs = [(check, FULL_HD) for name, check in globals().items() if name.startswith("check_")]
    runs.append((check_the_inspector_is_all_on_the_screen_and_gives_the_place_back, SMALL))
    results = [passes(check, folder, screen) for check, screen in runs]
    print(f"{sum(results)} of {len(results)} passed. The screenshots are in {folder}.")
    return 0 if all(results) else 1


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.stdout.reconfigure(line_buffering=True)
    sys.exit(main(Path(sys.argv[1]).resolve()))
