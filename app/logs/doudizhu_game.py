"""A finished record of Dou Dizhu as other programs would have it: with seats from the first to act."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from paiju.games import kernel
from paiju.games.errors import InputError
from paiju.games.record import Record, trail_of
from paiju.games.text.messages import _
from paiju.games.text.notices import notify
from paiju.logs.logged_game import LoggedGame, Step
from paiju.tournaments.bots.plays import GAME, PASS, SEATS, cards_of, without


@dataclass(frozen=True)
class DouDizhuGame:
    dealt: list[str]
    bottom: str
    bids: list[int]
    """From seat 0; or none, if seat 0 is the landlord without them."""
    landlord: int
    plays: list[str]

    def payoffs_under(self, options: Mapping[str, Any]) -> list[int]:
        """Raises InputError if the game is not legal there."""
        steps = [Step(seat, str(bid or PASS)) for seat, bid in enumerate(self.bids)]
        steps += [
            Step((self.landlord + turn) % SEATS, cards_of(move) or PASS)
            for turn, move in enumerate(self.plays)
        ]
        cards = {"hands": self.dealt, "bottom": self.bottom, "first_bidder": 0}
        try:
            return LoggedGame(GAME, options, cards, steps).refereed().payoffs or []
        except InputError as error:
            raise error.at(_("that program's rules do not allow this game")) from None


def doudizhu_game(record: Record, keeps_bids: bool) -> DouDizhuGame:
    game, trail = trail_of(record)
    lead = sum(kernel.sets_stake(game.rules, state) for state, _move in trail)
    if lead == len(trail):
        raise InputError(_("nobody bid in this game, so it has no plays to export."))
    turns, table = record.turns, game.notation.write_state(trail[lead][0])
    # After a redeal, the last round of bids is the one that counts.
    auction = turns[(lead - 1) // SEATS * SEATS : lead] if lead else []
    keeps_bids &= game.options["bidding"] == "points" and not game.options["doubling"]
    if auction and not keeps_bids:
        notify(_("That format has no place for these bids, so the game is written from the first lead."))
    first = auction[0].seat if keeps_bids else table["landlord"]
    bottom = game.notation.write_view(game.observe(trail[lead][0], table["landlord"]))["bottom"]
    hands = [without(hand, bottom * (seat == table["landlord"])) for seat, hand in enumerate(table["hands"])]
    return DouDizhuGame(
        dealt=hands[first:] + hands[:first],
        bottom=bottom,
        bids=[0 if turn.move == PASS else int(turn.move) for turn in auction if keeps_bids],
        landlord=(table["landlord"] - first) % SEATS,
        plays=[turn.move for turn in turns[lead:]],
    )
