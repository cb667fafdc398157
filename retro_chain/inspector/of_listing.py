"""The inspector of a user's listing, which is any program at all."""

from functools import cache
from typing import Any, NamedTuple

from retro_chain.games.game import Lines
from retro_chain.games.listing import Listing
from retro_chain.inspector.basic_text import BasicText, mentions_in
from retro_chain.inspector.mirror import passages
from retro_chain.inspector.panel import BOARD_NAMES, Text, game_panel, program_panel
from retro_chain.inspector.python_text import excerpt_at
from retro_chain.inspector.snapshots import Snapshot, SnapshotTaker
from retro_chain.inspector.values import Mention, value_of
from retro_chain.listing.proofreader import is_published
from retro_chain.monitor.lettering import Row


class _Plan(NamedTuple):
    """What to look at before one line. Only elements are kept, never the arrays that hold them."""

    mentions: tuple[Mention, ...]
    names: tuple[str, ...]
    has_elements: bool


class ListingInspector:
    def __init__(self, listing: Listing, edition: str | None) -> None:
        self._listing, self._edition = listing, edition
        self._taker = SnapshotTaker(listing, BOARD_NAMES if edition else ())
        self._text = BasicText(listing.lines)
        self._plan_for = cache(self._plan)

    def snapshot(self, line: int) -> Snapshot:
        mentions, names, has_elements = self._plan_for(line)
        values: Any = self._listing.peek(names) if names else ()
        if has_elements:
            variables = dict(zip(names, values, strict=True))
            values = [
                value_of(mention, variables) if mention.subscripts else variables[mention.name]
                for mention in mentions
            ]
        return self._taker.snapshot(line, values)

    def panel(self, snapshot: Snapshot, copy: Lines | None) -> list[Row]:
        pairs = zip(self._plan_for(snapshot.line).mentions, snapshot.of_line, strict=True)
        values = [(mention.label, value) for mention, value in pairs if value is not None]
        text = Text("", self._text.around(snapshot.line), values)
        if self._edition is None:
            return program_panel(snapshot, text)
        if snapshot.line in passages():
            text = text._replace(mirror=excerpt_at(snapshot.line))
        return game_panel(snapshot, text, self._taker.variables(snapshot), self._is_as_published)

    def _plan(self, line: int) -> _Plan:
        mentions = mentions_in(self._listing.lines[line])
        names = tuple(dict.fromkeys(mention.name for mention in mentions))
        return _Plan(mentions, names, any(mention.subscripts for mention in mentions))

    def _is_as_published(self, line: int) -> bool:
        return is_published(line, self._listing.lines.get(line, ""))
