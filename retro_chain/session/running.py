"""A person at a listing of their own, which starts again whenever its file is saved."""

from retro_chain.registry import OpenedListing, open_listing
from retro_chain.runtime.run import Run
from retro_chain.runtime.script import timer_for
from retro_chain.session.border import LISTING_KEYS
from retro_chain.session.mode import Context, LiveMode, Mode
from retro_chain.system.errors import InputError
from retro_chain.system.files import stamp_of

_LOOK_AT_THE_FILE_EVERY = 0.25
_SAVING = "Save the file in your editor, and it runs again.\n"


class Running(LiveMode):
    wants_every_key = True
    has_own_text = True

    def __init__(self, context: Context, listing: OpenedListing) -> None:
        game = listing.game
        super().__init__(context, game, game.usual._replace(rnd=context.rnd_for(game)))
        self.listing, self._stamp = listing, listing.stamp
        self._next_look = 0.0
        run = Run(game.make(self.setup), polls_live=True)
        self._play(run, timer_for(context.timer, context.services.calendar()))

    def tick(self, seconds: float) -> Mode:
        self.playback.tick(seconds)
        return self.restart() if self._was_saved() else self

    def _was_saved(self) -> bool:
        """Some editors take a file away for a moment as they save it, which is no change."""
        now = self.context.services.stopwatch()
        if now < self._next_look or not self.listing.path:
            return False
        self._next_look = now + _LOOK_AT_THE_FILE_EVERY
        before, self._stamp = self._stamp, stamp_of(self.listing.path) or self._stamp
        return self._stamp != before

    def restart(self) -> Mode:
        """If the file can no longer be run, what is running carries on."""
        listing = self.listing
        if listing.path and listing.stamp:  # a pipe has none, and cannot be read twice
            try:
                listing = open_listing(listing.path)
            except InputError as error:
                self.context.news.append(str(error))
                return self
            # As one piece of news, since the border shows only the last.
            again = f"Read {listing.game.title} again, and running it."
            self.context.news.append(" ".join([again, *listing.notes]))
        return Running(self.context, listing)

    def press(self, key: str, is_inspecting: bool) -> Mode:
        return self.restart() if key == "f12" else super().press(key, is_inspecting)

    def keys_help(self) -> str:
        return self.game.keys + LISTING_KEYS + (_SAVING if self._stamp else "")
