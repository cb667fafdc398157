"""The user's own copy of the listing, for the inspector: one for each edition."""

import os
import re
from contextlib import suppress
from pathlib import Path

from retro_chain.games.game import Lines
from retro_chain.listing import EDITIONS
from retro_chain.system.errors import InputError
from retro_chain.system.files import creating, made

_SPACE = re.compile(r"\s")


class Copies:
    """The reader is imported only when needed, since it brings the whole interpreter with it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._in_hand: dict[str, Lines | None] = {}
        self._damaged: set[str] = set()

    def of_edition(self, edition: str) -> Lines | None:
        if edition not in self._in_hand:
            self._in_hand[edition] = self._recall(edition)
        return self._in_hand[edition]

    def advice(self, edition: str) -> str:
        """One row of the panel, for someone who has no copy of this edition."""
        if edition in self._damaged:
            return "The remembered copy is damaged: drop yours here again."
        if other := next((other for other in EDITIONS if self.of_edition(other)), None):
            return f"Your copy is the {other} edition, and this game is the {edition}."
        return "To see the BASIC, drop your copy here or give --listing."

    def offer(self, lines: Lines) -> str | None:
        """Take a copy for the inspector, and say what became of it. None: it is another program."""
        from retro_chain.listing.proofreader import find_edition, proofread

        edition = find_edition(lines)
        if edition is None:
            return None
        self._in_hand[edition] = lines
        taken = f"The inspector has your copy of the {edition} listing"
        if slips := proofread(lines, edition):
            count = "1 slip" if len(slips) == 1 else f"{len(slips)} slips"
            return f"{taken} for this once: `retro-chain compare` shows its {count}."
        # It passed, so it is plain ASCII; but a tokenised line may hold a tab or a line feed.
        text = "".join(f"{number} {_SPACE.sub(' ', line)}\n" for number, line in lines.items())
        try:
            made(self._folder)
            with creating(self._path(edition), may_replace=True) as file:
                file.write(text.encode())
        except InputError as error:
            return f"{taken} for this once: {error}."
        return f"{taken}, and will remember it."

    def _recall(self, edition: str) -> Lines | None:
        """It passed the Proofreader when it was stored, and has to again."""
        path = self._path(edition)
        if not os.path.isfile(path):  # noqa: PTH113  (Path.is_file may raise)
            return None
        from retro_chain.listing.proofreader import proofread
        from retro_chain.listing.reader import read_listing

        with suppress(InputError):
            lines = read_listing(path)
            if not proofread(lines, edition):
                return lines
        self._damaged.add(edition)
        return None

    def _path(self, edition: str) -> Path:
        return self._folder / f"listing-{edition}.bas"
