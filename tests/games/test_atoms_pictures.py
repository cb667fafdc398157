"""What a player of Atoms sees and reads."""

from pathlib import Path
from random import Random

import pytest
from PIL import Image

from retro_chain.games.atoms.art import BLUE, RED, WHITE
from retro_chain.machine.screen import GLYPH, WIDTH, glyph
from retro_chain.players.levels import choose
from retro_chain.registry import GAMES
from tests.helpers.sessions import playing

PICTURES = Path(__file__).with_name("pictures")


def says(seat, top, words):
    """Whether these words are in white, in the middle of the screen from that row down."""
    pixels, left = seat.shown.picture.pixels, (WIDTH - GLYPH * len(words)) // 2
    wanted = [b"".join(glyph(letter, 1).rows[y] for letter in words) for y in range(GLYPH)]
    rows = [pixels[(top + y) * WIDTH + left :][: GLYPH * len(words)] for y in range(GLYPH)]
    return [bytes(pixel == WHITE for pixel in row) for row in rows] == wanted


def two_players(begins="red"):
    seat = playing(GAMES["atoms"].usual)
    return seat.press("2 down right enter" if begins == "blue" else "2 enter")


def play(seat, moves):
    game, random = seat.program, Random(3)
    while moves and not game.position.winner:
        row, column = divmod(random.choice(game.position.legal_moves()), 6)
        seat.click(30 + 32 * column, 36 + 27 * row)
        moves -= 1
    return seat.press("x")  # which takes the pointer's mark away


def scenes():
    yield "start", playing(GAMES["atoms"].usual)
    yield "middle", play(two_players(), 40)
    yield "end", play(two_players(), 999)


def test_the_start_the_middle_and_the_end():
    for name, seat in scenes():
        with Image.open(PICTURES / f"atoms-{name}.png") as picture:
            assert seat.shown.picture.pixels == picture.tobytes(), name


def test_the_winner_is_named():
    winners = set()
    for begins in "red", "blue":
        seat = play(two_players(begins), 999)
        (owner,) = set(seat.program.position.owners)
        name = {RED: "Red", BLUE: "Blue"}[owner]
        assert says(seat, 2, f"{name} wins!")
        assert f"{name} won" in seat.press("f10").click_on("My games").overlay
        winners.add(name)
    assert winners == {"Red", "Blue"}


@pytest.mark.parametrize("moves", [9, 30, 55])
def test_a_hint_is_the_experts_move_and_is_named(moves):
    seat = play(two_players(), moves).press("h")
    game = seat.program
    assert game.cursor == choose("expert", game.position, game.pc.rnd.state)
    assert says(seat, 190, f"Hint: {'abcdef'[game.cursor % 6]}{game.cursor // 6 + 1}")
