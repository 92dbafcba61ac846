"""What the climbing games share behind the `Game` interface."""

from paiju.games.climbing.core.state import COUNT
from paiju.games.errors import InputError
from paiju.games.game import Game, Position
from paiju.games.text.messages import _
from paiju.games.text.values import Fields


class ClimbingGame(Game):
    def read_position(self, given: Fields) -> Position:
        position, most = super().read_position(given), self.rules.most_cards
        if max(position.state[COUNT : COUNT + self.seats]) > most:
            raise InputError(_("a hand has at most {most} cards here; solve takes larger ones.", most=most))
        return position
