"""The referee's answers to single questions: the moves of a hand, and whether a play beats another."""

from collections.abc import Callable
from dataclasses import dataclass

from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.climbing.core.rules import ClimbingRules
from paiju.games.climbing.text.cards import as_text, check_deck, read_cards
from paiju.games.climbing.text.fields import read_last
from paiju.games.climbing.text.moves import read_play, write_play
from paiju.games.climbing.text.readings import plays_of
from paiju.games.climbing.text.spelling import clarify
from paiju.games.errors import InputError
from paiju.games.text.messages import _
from paiju.games.text.operations import Answer, Operations, named, ruling
from paiju.games.text.values import Fields, read_fields


@dataclass(frozen=True)
class ClimbingOperations:
    rules: ClimbingRules
    read_wild: Callable[[Fields], int] | None = None
    """Reads the field `wild`, in a game that has a wild rank."""

    def by_name(self) -> Operations:
        return named(self.moves, self.beats)

    def _read(self, given: Fields, *names: str) -> tuple[Fields, int]:
        """The fields, and the wild rank."""
        fields = clarify(
            self.rules, read_fields("field", given, (*names, "wild") if self.read_wild else names)
        )
        return fields, self.read_wild(fields) if self.read_wild else 0

    def moves(self, given: Fields) -> Answer:
        fields, wild = self._read(given, "hand", "last")
        rules = self.rules
        hand = read_cards(rules, _("the hand"), fields.get("hand", ""))
        if not hand:
            raise InputError(_('moves needs a hand, such as "hand": "45678".'))
        last_cards, to_beat = read_last(rules, fields, wild)
        check_deck(rules, _("the hand and the play to beat"), hand, last_cards)
        texts = [write_play(rules, move, to_beat, wild) for move in plays_of(rules, hand, to_beat, wild)]
        return {
            "moves": [text for text in texts if "+" not in text],
            "other_readings": [text for text in texts if "+" in text],
        }

    def beats(self, given: Fields) -> Answer:
        """Each of the two plays must come from the deck, but not both together."""
        fields, wild = self._read(given, "play", "last")
        last = read_last(self.rules, fields, wild)
        if not as_text(_("a play"), fields.get("play", "")):
            raise InputError(_('beats needs a play, such as "play": "55".'))
        return ruling("beats", lambda: read_play(self.rules, fields["play"], last, wild=wild) != PASS_MOVE)
