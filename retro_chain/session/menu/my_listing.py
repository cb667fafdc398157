"""The user's copy of the listing as a page."""

from retro_chain.session.menu.widgets import Item, Menu, Page
from retro_chain.session.state import WindowState


def listing_page(window: WindowState, menu: Menu) -> Page:
    advice = window.context.storage.copies.advice(window.mode.setup.edition)
    return Page("The listing", [Item("Back", menu.back)], ["", advice])
