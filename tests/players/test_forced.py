"""Every claim of a forced win is played out, by rules that share no code with the search."""

from random import Random

import pytest

from retro_chain import api
from retro_chain.games.chain.routines import ChainReaction
from retro_chain.games.chain.variables import COLUMNS
from retro_chain.machine.faults import BasicError
from retro_chain.players.forced import turning_points
from retro_chain.players.levels import PLAYERS
from retro_chain.rules import sweeps
from retro_chain.rules.packed import board_for, squares
from retro_chain.rules.plain import ATOMS, CHAIN, other
from tests.helpers.support import reference_path


def wins_by(position, square, length):
    after = position.play(square)
    if after.winner or length == 1:
        return bool(after.winner)
    replies = (after.play(reply) for reply in after.legal_moves())
    return all(not reply.winner and can_win(reply, length - 1) for reply in replies)


def can_win(position, length):
    moves = sorted(position.legal_moves(), key=lambda s: position.limit(s) - position.counts[s])
    return any(wins_by(position, s, n) for n in range(1, length + 1) for s in moves)


def positions_of(rules, played):
    positions = [rules.start()]
    for square in played:
        positions.append(positions[-1].play(square))
    return positions


def game(rules, seed):
    random, position, played = Random(seed), rules.start(), []
    while not position.winner:
        played.append(PLAYERS["easy"](position, random))
        position = position.play(played[-1])
    return played


@pytest.mark.parametrize(("rules", "seed"), [(CHAIN, 2), (ATOMS, 1)], ids=["chain", "atoms"])
def test_what_is_claimed_is_so_and_no_win_at_once_is_overlooked(rules, seed):
    played = game(rules, seed)
    positions = positions_of(rules, played)
    points = {point.number: point for point in turning_points(rules, played) if point}
    assert any(point.missed > 1 or point.allowed > 1 for point in points.values())
    for number, missed, allowed, better, _ in points.values():
        before, after = positions[number - 1 : number + 1]
        if missed:
            assert wins_by(before, better, missed)
            assert not wins_by(before, played[number - 1], min(missed, 2))
        else:
            assert not can_win(before.play(better), 2)
        assert not allowed or can_win(after, allowed)
    for number, position in enumerate(positions[:-2], 1):
        if can_win(position, 1):
            assert number in points or wins_by(position, played[number - 1], 2)


def by_the_routines(position, square):
    """The position after the line-numbered layer has made that move: won, crashed or its board."""
    game = ChainReaction()
    for part in game.load_bombs(), game.fill_tables(), game.draw_grid():
        list(part)
    v = game.v
    for place, (count, owner) in enumerate(zip(position.counts, position.owners, strict=True)):
        y, x = divmod(place, COLUMNS)
        v.U[y][x], v.L[y][x] = (
            count + (place == square),
            position.turn if place == square else owner,
        )
        v.FS[v.L[y][x] - 1] += v.U[y][x]
    v.TU, v.CO = position.turn - 1, position.turn
    try:
        list(game.chain_reaction())
    except BasicError:
        return sweeps.CRASH
    if v.E:
        return None
    counts, owners = (tuple(n for row in grid for n in row) for grid in (v.U, v.L))
    return board_for(CHAIN).pack(api.Position(CHAIN, counts, owners, other(position.turn)))


def test_the_search_crashes_exactly_where_the_listing_does():
    played = [move.square for move in api.replay(reference_path("1987-error-1280")).moves]
    outcomes = []
    for position in positions_of(CHAIN, played[:-1])[-4:]:
        for square in position.legal_moves():
            if position.counts[square] + 1 == position.limit(square):
                outcomes.append(sweeps.play(*board_for(CHAIN).pack(position), squares([square])))
                assert outcomes[-1] == by_the_routines(position, square)
    assert {sweeps.CRASH, None} < set(outcomes)


def test_a_win_that_would_crash_the_1987_program_is_no_win():
    played = [move.square for move in api.replay(reference_path("1987-error-1280")).moves][-57:]
    positions = positions_of(CHAIN, played)
    mended, original = (
        [point for point in turning_points(CHAIN, played, may_crash) if point]
        for may_crash in (False, True)
    )
    assert mended != original
    at_once = [point for point in original if point.missed == 1]
    assert at_once
    for point in at_once:
        assert by_the_routines(positions[point.number - 1], point.better) is None
