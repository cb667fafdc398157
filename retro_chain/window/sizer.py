"""Gives the window the size that the session asks for, and the canvas the window's.

Pyxel enlarges by nearest neighbour, so rows are even only while the two are the same. The canvas
follows the window and never leads it, since the desktop and the user have the last word.
"""

from retro_chain.session.frame import Monitor
from retro_chain.window import layout
from retro_chain.window.host import Host
from retro_chain.window.layout import Size

_SETTLED = 0.2  # seconds; resizing the canvas during a drag would pull the window from the mouse


class Sizer:
    def __init__(self, host: Host, size_name: str) -> None:
        self._host, self._size_name = host, size_name
        self._is_full_screen = False
        self._narrow: Size | None = None  # the window before it grew for the panel
        self._widening = 0
        self._seen, self._seen_at = host.window_size(), 0.0
        self._asked = self._seen

    def is_settled(self, now: float) -> bool:
        return self._canvas_fits() and now - self._seen_at >= _SETTLED

    def follow(self, monitor: Monitor, has_panel: bool, now: float) -> bool:
        """Returns whether the canvas was resized."""
        host = self._host
        if monitor.is_full_screen != self._is_full_screen:
            self._is_full_screen = monitor.is_full_screen
            host.set_full_screen(monitor.is_full_screen)
        canvas, size = host.canvas_size(), self._look(now)
        # A window that has just left full screen may keep that size for a few frames.
        is_free = not (self._is_full_screen or host.is_maximised() or size == host.screen_size())
        is_as_wanted = monitor.size == self._size_name and has_panel == bool(self._narrow)
        if is_free and self._canvas_fits() and not is_as_wanted:
            self._asked = self._wanted(size, monitor.size, has_panel)
            host.set_window_size(self._asked)
            host.keep_on_screen(self._asked)
            size = self._look(now)
        is_dragged = size != self._asked and now - self._seen_at < _SETTLED
        if not self._canvas_fits() and (self._is_full_screen or not is_dragged):
            host.set_canvas_size(_canvas_for(size))
            was_stretched = size[0] > canvas[0] and size[1] > canvas[1]
            if was_stretched and is_free:  # so Pyxel may have enlarged the window again
                host.set_window_size(size)
        return host.canvas_size() != canvas

    def _wanted(self, size: Size, size_name: str, has_panel: bool) -> Size:
        narrow, self._narrow = self._narrow, None
        if size_name != self._size_name:
            self._size_name = size_name
            size = layout.window_size(size_name, self._host.screen_size())
        elif narrow and size != narrow:  # or the desktop has yet to widen it
            least = min(size[0], layout.LEAST_WINDOW[0])
            size = max(size[0] - self._widening, least), size[1]
        if not has_panel:
            return size
        width, height = self._narrow = size
        room = max(self._host.screen_size()[0] - width, 0)
        self._widening = min(layout.panel_width(height), room)
        return width + self._widening, height

    def _look(self, now: float) -> Size:
        if (size := self._host.window_size()) != self._seen:
            self._seen, self._seen_at = size, now
        return size

    def _canvas_fits(self) -> bool:
        return _canvas_for(self._seen) == self._host.canvas_size()


def _canvas_for(size: Size) -> Size:
    return max(size[0], layout.LEAST_CANVAS[0]), max(size[1], layout.LEAST_CANVAS[1])
