"""The library as a page: each game to watch, continue, share or delete."""

from collections.abc import Callable
from functools import partial

from retro_chain.export.page import write_page
from retro_chain.replay.recording import load_recording
from retro_chain.replay.replay import Replay
from retro_chain.session.menu.widgets import Item, Menu, Page
from retro_chain.session.state import WindowState
from retro_chain.storage.library import HEADINGS, Entry, summarise
from retro_chain.system.errors import InputError
from retro_chain.system.files import creating, made, unused_name

_WIDTH = 66


def games_page(window: WindowState, menu: Menu) -> Page:
    return _MyGames(window, menu).page()


class _MyGames:
    def __init__(self, window: WindowState, menu: Menu) -> None:
        self._window, self._menu, self._context = window, menu, window.context
        self._rows: dict[Entry, str] = {}

    def page(self) -> Page:
        try:
            entries = self._context.storage.library.entries()
        except InputError as error:
            self._context.news.append(str(error))
            return self._empty_page("They cannot be read.")
        if not entries:
            return self._empty_page("None yet. Every game is kept here from its first move.")
        items = [
            Item(
                partial(self._row, entry),
                partial(self._open, entry),
                "Enter: watch, continue, share or delete.",
                delete=partial(self._ask_to_delete, entry, pages_back=2),
            )
            for entry in entries
        ]
        return Page("My games", items, [HEADINGS], _WIDTH)

    def _empty_page(self, words: str) -> Page:
        return Page("My games", [Item("Back", self._menu.back)], ["", words])

    def _row(self, entry: Entry, may_be_slow: bool) -> str | None:
        if entry not in self._rows and (summary := summarise(entry, may_be_slow)):
            self._rows[entry] = summary.row(entry)
        return self._rows.get(entry)

    def _open(self, entry: Entry) -> None:
        def then_close(action: Callable[[], None]) -> None:
            self._menu.close()
            action()

        window, path = self._window, entry.path
        items = [
            Item("Watch", partial(then_close, partial(window.watch, path)), "From the start."),
            Item(
                "Continue",
                partial(then_close, partial(window.resume, path)),
                "Play on from its end. This file stays as it is.",
            ),
            Item(
                "Share as a web page",
                partial(self._share, entry),
                "One file that plays in a browser.",
            ),
            Item("Delete...", partial(self._ask_to_delete, entry, pages_back=3)),
            Item("Back", self._menu.back),
        ]
        self._menu.open(Page(path.name[:50], items, ["", self._rows.get(entry, "")], _WIDTH))

    def _share(self, entry: Entry) -> None:
        try:
            replay = Replay(load_recording(entry.path))
            target = unused_name(made(self._context.storage.pages) / f"{entry.path.stem}.html")
            with creating(target) as file:
                write_page(replay, file)
            self._context.news.append(f"Saved as {target}")
        except InputError as error:
            self._context.news.append(f"Not saved: {error}")

    def _ask_to_delete(self, entry: Entry, pages_back: int) -> None:
        def delete() -> None:
            try:
                self._context.storage.library.delete(entry)
            except InputError as error:
                self._context.news.append(str(error))
            for _ in range(pages_back - 1):
                self._menu.back()
            place = self._menu.page.chosen
            self._menu.back()
            self._menu.open(self.page())
            self._menu.page.choose(place)

        items = [Item("Keep it", self._menu.back), Item("Delete it", delete, "For good.")]
        text = ["", self._rows.get(entry, entry.path.name)]
        self._menu.open(Page("Delete this game?", items, text, _WIDTH))
