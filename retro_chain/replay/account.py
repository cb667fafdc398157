"""The account of each game in a run, and how it is put into words.

The library, the border, the page, `replay` and the API know of a game only what is here.
"""

from retro_chain.games.game import ORIGINAL, OWN, PERSON, Account, Setup, Standing
from retro_chain.registry import GAMES
from retro_chain.replay.recording import opponent_word
from retro_chain.runtime.program import Checkpoint, Program
from retro_chain.runtime.run import END, Watcher
from retro_chain.system.text import counted

GIVEN_UP = "Given up"
LEFT = "Left"
CRASHED = "Crashed"

_PLAYERS = {PERSON: "a person", OWN: "someone's own program", ORIGINAL: "the 1987 computer player"}
_ENDINGS = {
    None: "The game is unfinished",
    GIVEN_UP: "The game was given up",
    LEFT: "The game was left",
    CRASHED: "The program stopped with an error",
}


class Scorer(Watcher):
    """Follows a program from game to game. One counts from its first move."""

    def __init__(self, setup: Setup, program: Program) -> None:
        self._setup, self._program = setup, program
        self._game = GAMES[setup.game]
        self.accounts: list[Account] = []
        self.is_in_a_game = False

    def checkpoint(self, checkpoint: Checkpoint) -> None:
        self.look()
        if (ending := checkpoint.get("end")) and self.is_in_a_game:
            self._finish(LEFT if ending == END else CRASHED)

    def look(self) -> Account:
        """Returns the account of the last game that had a move."""
        now = self._game.account(self._program)
        if now is None:
            if self.is_in_a_game:
                self._finish(GIVEN_UP)
            self.is_in_a_game = False
        elif self.is_in_a_game:
            self.accounts[-1] = now._replace(ending=self.accounts[-1].ending)
        elif now.moves:
            self.accounts.append(now)
            self.is_in_a_game = True
        return self.accounts[-1] if self.accounts else now or Account({})

    def _finish(self, ending: str) -> None:
        self.accounts[-1] = self.accounts[-1]._replace(ending=ending)


def standing_of(account: Account, setup: Setup) -> Standing:
    opponent = account.opponent or opponent_word(GAMES[setup.game], setup.opponent)
    return Standing(len(account.moves), opponent, account.result)


def who_played(account: Account) -> str:
    if not account.players:
        return "The players have not been chosen."
    if account.opponent == PERSON:
        return f"{' plays '.join(account.players)}, in a game for two."
    roles = (
        f"{side} is {_PLAYERS.get(player, f'the computer at its {player} level')}"
        for side, player in account.players.items()
    )
    return f"{', and '.join(roles)}."


def how_it_ended(account: Account) -> str:
    moves = counted(len(account.moves), "move")
    if account.winner:
        return f"{account.winner} won in {moves}."
    return f"{_ENDINGS[account.ending]} after {moves}."
