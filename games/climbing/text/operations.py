"""The referee's answers to single questions: the moves of a hand, and whether a play beats another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.text.fields import read_last
from paiju.games.climbing.text.moves import read_play, write_play
from paiju.games.climbing.text.notation import as_text, check_deck, read_cards
from paiju.games.climbing.text.readings import plays_of
from paiju.games.errors import IllegalMoveError, InputError
from paiju.games.game import Fields
from paiju.games.text.values import read_fields


@dataclass(frozen=True)
class Operations:
    rules: ClimbingRules
    wild_fields: tuple[str, ...]
    """The fields that name the wild rank, if the game has one."""
    read_wild: Callable[[Fields], int]

    def by_name(self) -> dict[str, Callable[[Fields], dict[str, Any]]]:
        return {"moves": self.moves, "beats": self.beats}

    def moves(self, given: Fields) -> dict[str, Any]:
        fields = read_fields("field", given, ("hand", "last", *self.wild_fields))
        rules, wild = self.rules, self.read_wild(fields)
        hand = read_cards(rules, "the hand", fields.get("hand", ""))
        if not hand:
            raise InputError('moves needs a hand, such as "hand": "45678".')
        last_cards, to_beat = read_last(rules, fields, wild)
        check_deck(rules, "the hand and the play to beat", hand, last_cards)
        texts = [write_play(rules, move, to_beat, wild) for move in plays_of(rules, hand, to_beat, wild)]
        return {
            "moves": [text for text in texts if "+" not in text],
            "other_readings": [text for text in texts if "+" in text],
        }

    def beats(self, given: Fields) -> dict[str, Any]:
        """Each of the two plays must come from the deck, but not both together."""
        fields = read_fields("field", given, ("play", "last", *self.wild_fields))
        wild = self.read_wild(fields)
        last = read_last(self.rules, fields, wild)
        if not as_text(self.rules, "a play", fields.get("play", "")):
            raise InputError('beats needs a play, such as "play": "55".')
        try:
            move = read_play(self.rules, fields["play"], last, wild=wild)
        except IllegalMoveError as error:
            return {"beats": False, "reason": error.code, "message": str(error)}
        return {"beats": move != PASS_MOVE}
