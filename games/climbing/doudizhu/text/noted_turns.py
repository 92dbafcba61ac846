"""Dou Dizhu's turns as notes list them, with the bids and doubles among the plays."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from paiju.games.climbing.core.cards import lowest_cards, minus, size
from paiju.games.climbing.doudizhu.core.auction import CALL, DOUBLE, REDOUBLE
from paiju.games.climbing.doudizhu.core.rules import NO_BIDDING, POINTS, Rules
from paiju.games.climbing.doudizhu.text.moves import WORDS, is_no_bid, kind_of_word
from paiju.games.climbing.text.cards import PASS_TEXT, read_cards, write_cards
from paiju.games.climbing.text.moves import read_play
from paiju.games.errors import InputError
from paiju.games.reader import NotedDeal, NotedTurns
from paiju.games.text.messages import _
from paiju.games.text.values import Fields


def first_lead(moves: Sequence[str]) -> int:
    return next(
        (turn for turn, move in enumerate(moves) if kind_of_word(move) is None and not is_no_bid(move)),
        len(moves),
    )


def _bids_end(moves: Sequence[str]) -> int:
    """Passes that follow the last bid count with it, unless somebody doubles."""
    kinds = [kind_of_word(move) for move in moves[: first_lead(moves)]]
    return next((turn for turn, kind in enumerate(kinds) if kind in (DOUBLE, REDOUBLE)), len(kinds))


def _with_passes(turns: NotedTurns, seats: int, first: int | None = None) -> list[dict[str, Any]]:
    filled: list[dict[str, Any]] = []
    for seat, move in turns:
        due = (filled[-1]["seat"] + 1 if filled else seat if first is None else first) % seats
        filled += [{"seat": (due + step) % seats, "move": PASS_TEXT} for step in range((seat - due) % seats)]
        filled.append({"seat": seat, "move": move})
    return filled


def sort_turns(rules: Rules, turns: NotedTurns) -> dict[str, Any]:
    moves = [move for _seat, move in turns]
    bids_end, lead = _bids_end(moves), first_lead(moves)
    fields: dict[str, Any] = {"history": [{"seat": seat, "move": move} for seat, move in turns[lead:]]}
    if bids := _with_passes(turns[:bids_end], rules.seats):
        fields["bids"] = [*bids, *[PASS_TEXT] * (rules.seats - len(bids))]
    if bids_end < lead < len(turns):
        said = _with_passes(turns[bids_end:lead], rules.seats, turns[lead][0] + 1)
        fields["doubles"] = [*said, *[PASS_TEXT] * (rules.seats - len(said))]
    return fields


def deal_of_notes(rules: Rules, fields: Fields, hands: Sequence[str], turns: NotedTurns) -> NotedDeal:
    """Without bids, the landlord is taken to have made the only one; or in seat 0, none."""
    landlord, lead = fields["landlord"], first_lead([move for _seat, move in turns])
    held = [read_cards(rules, _("the hand"), hand) for hand in hands]
    bottom = read_cards(rules, _("the bottom"), fields.get("bottom", ""))
    if rules.bottom_size and size(held[landlord]) == rules.most_cards:
        plays = [move for seat, move in turns[lead:] if seat == landlord]
        bottom = bottom or _first_played(rules, held[landlord], plays)
        held[landlord] = minus(held[landlord], bottom)
    has_bids, opening = _bids_end([move for _seat, move in turns]) > 0, []
    if not has_bids and rules.bidding != NO_BIDDING and (landlord or "stake" in fields):
        opening = [(landlord, str(fields.get("stake", 1)) if rules.bidding == POINTS else WORDS[CALL])]
    cards = {
        "hands": [write_cards(rules, hand) for hand in held],
        "bottom": write_cards(rules, bottom),
        "first_bidder": turns[0][0] if has_bids else landlord,
        "wild": fields.get("wild"),
    }
    known = {name: value for name, value in cards.items() if value not in (None, "")}
    return NotedDeal({} if has_bids or opening else {"bidding": "none", "all_pass": "redeal"}, known, opening)


def _first_played(rules: Rules, hand: int, moves: Sequence[str]) -> int:
    """Where the bottom is not known, the first cards that the landlord plays give the least away."""
    played = 0
    for move in moves:
        if size(played) < rules.bottom_size and not is_no_bid(move):
            with suppress(InputError):  # The referee will say on which line.
                played += read_play(rules, move)[0]
    return lowest_cards(played if size(played) >= rules.bottom_size else hand, rules.bottom_size)
