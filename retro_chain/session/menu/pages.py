"""The main page, and those for a new game, the monitor and the credits."""

from collections.abc import Callable
from functools import partial
from typing import Any

from retro_chain import __version__
from retro_chain.games.game import Game, Option
from retro_chain.monitor.looks import LOOKS, SIZES
from retro_chain.registry import GAMES
from retro_chain.session.menu.my_games import games_page
from retro_chain.session.menu.my_listing import listing_page
from retro_chain.session.menu.widgets import Item, Menu, Page, choice
from retro_chain.session.playback import SPEEDS
from retro_chain.session.playing import Playing
from retro_chain.session.state import WindowState, new_game
from retro_chain.system.bundled import DATA

_FULL_SCREEN = "full screen"
_SPEED_NAMES = {f"x{speed:g}": speed for speed in SPEEDS}
_ON_OFF = ("on", "off")


def main_page(window: WindowState, menu: Menu) -> Page:
    def then_close(action: Callable[[], None]) -> Callable[[], None]:
        def pick() -> None:
            menu.close()
            action()

        return pick

    def opening(page: Callable[[], Page]) -> Callable[[], None]:
        return lambda: menu.open(page())

    items = [Item("Close the menu", menu.close, "Back to what is on the screen.")]
    if offer := window.offer:
        resume = then_close(partial(window.resume, offer.path))
        items.append(Item("Continue my unfinished game", resume, f"{offer.words}."))
    for game in GAMES.values():
        if game.options:
            page = opening(partial(_new_game_page, window, menu, game))
            items.append(Item(f"New {game.title}...", page, game.summary))
        else:
            start = partial(window.switch, partial(new_game, game, game.usual))
            items.append(Item(game.title, then_close(start), game.summary))
    items += [
        Item(
            "My games...",
            opening(partial(games_page, window, menu)),
            "Watch, continue, share or delete any of them.",
        ),
        Item(
            "The listing...",
            opening(partial(listing_page, window, menu)),
            "Check, run or inspect your copy; BASICA's own games.",
        ),
        Item(
            "The demo", then_close(partial(window.watch, DATA / "demo.rec")), "Watch a whole game."
        ),
        Item(
            "Monitor and sound...",
            opening(partial(_monitor_page, window, menu)),
            "Size, look, hints, speed and sound.",
        ),
        Item("Rules and keys", then_close(partial(setattr, window, "shows_help", True)), "As F1."),
        Item("About...", opening(partial(_about_page, menu)), "Who made all this."),
        Item("Leave", partial(setattr, window, "is_leaving", True), _kept(window)),
    ]
    return Page("Retro Chain", items)


def _kept(window: WindowState) -> str:
    return "Your games are kept." if window.is_all_kept else "Not every move that you made is kept."


def _new_game_page(window: WindowState, menu: Menu, game: Game[Any]) -> Page:
    """It starts from the game that is being played, if it is the same, and the last opponent."""
    mode, last = window.mode, window.settings.opponent
    setup = usual = game.usual._replace(rnd=window.context.rnd_for(game))
    if isinstance(mode, Playing) and mode.game is game:
        setup = mode.setup
    if setup.opponent == game.usual.opponent and last in game.opponents:
        setup = setup._replace(opponent=last)
    chosen = {option.field: getattr(setup, option.field) for option in game.options}

    def item(option: Option) -> Item:
        values = dict(option.values)
        if chosen[option.field] not in values.values():  # a user's own player
            values["own"] = chosen[option.field]
        return choice(
            option.label,
            list(values),
            lambda: next(name for name, value in values.items() if value == chosen[option.field]),
            lambda name: chosen.update({option.field: values[name]}),
            option.explanation,
        )

    def start() -> None:
        menu.close()
        new = usual._replace(**chosen)
        if new.opponent in game.opponents and new.opponent != (last or game.usual.opponent):
            window.choose(opponent=new.opponent)
        window.switch(lambda context: Playing(context, game, new))

    items = [Item("Start", start, _kept(window)), *map(item, game.options), Item("Back", menu.back)]
    notes = [f"{name:8}{note}" for option in game.options for name, note in option.notes.items()]
    return Page(f"New {game.title}", items, ["", *notes] if notes else [])


def _monitor_page(window: WindowState, menu: Menu) -> Page:
    pace = window.context.pace

    def resize(name: str) -> None:
        if name == _FULL_SCREEN:
            window.choose(full_screen=True)
        else:
            window.choose(full_screen=False, size=name)

    items = [
        choice(
            "Size",
            (*SIZES, _FULL_SCREEN),
            lambda: _FULL_SCREEN if window.settings.full_screen else window.settings.size,
            resize,
            "Everything on this page is remembered.",
        ),
        choice(
            "Look",
            LOOKS,
            lambda: window.settings.look,
            lambda name: window.choose(look=name),
            "Sharp, an IBM 5153's lines, or safe for red-green eyes.",
        ),
        choice(
            "Hints in the border",
            _ON_OFF,
            lambda: "on" if window.settings.hints else "off",
            lambda name: window.choose(hints=name == "on"),
            "F1 and F10 work without them.",
        ),
        choice(
            "Speed",
            list(_SPEED_NAMES),
            lambda: f"x{pace.speed:g}",
            lambda name: window.choose(speed=_SPEED_NAMES[name]),
            "x1 is the pace of a 4.77 MHz IBM PC.",
        ),
        choice(
            "Sound",
            _ON_OFF,
            lambda: "off" if pace.muted else "on",
            lambda name: window.choose(muted=name == "off"),
            "The PC speaker.",
        ),
        Item("Back", menu.back),
    ]
    return Page("Monitor and sound", items)


def _about_page(menu: Menu) -> Page:
    text = ["", f"Retro Chain {__version__}, under the MIT licence.", ""]
    for game in GAMES.values():
        text += [*game.credit.splitlines(), ""] if game.credit else []
    text += ["The font is SeaBIOS's, and the window is Pyxel's."]
    return Page("About", [Item("Back", menu.back)], text)
