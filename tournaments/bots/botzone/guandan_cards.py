"""Botzone's Guandan: its card ids, its plays, and who gets whose tribute."""

import functools
from collections.abc import Iterable, Mapping, Sequence

from paiju.games.game import Game
from paiju.tournaments.bots.botzone.card_ids import take_named

SEATS, PASS = 4, "pass"
NAMES = [*(rank + suit for rank in "A23456789TJQK" for suit in "HDSC"), "B", "R"] * 2
"""The card of each id."""
DEAL, TRIBUTE, RETURN, PLAY = "deal", "tribute", "return", "play"
RESISTED = NOBODY = -1

take = functools.partial(take_named, NAMES)


def partner_of(seat: int) -> int:
    return (seat + SEATS // 2) % SEATS


def text_of(ids: Iterable[int]) -> str:
    return " ".join(NAMES[card] for card in ids)


def cards_in(move: str) -> list[str]:
    return [] if move == PASS else move.partition("=")[0].split()


def move_of(action: Sequence[int], claim: Sequence[int]) -> str:
    return f"{text_of(action)}={text_of(claim)}" if action else PASS


def claim_for(game: Game, level: str, move: str, ids: Sequence[int]) -> list[int]:
    """The ids, each wild one replaced by a card that it stands for in the move."""
    wild = level + "H"
    if wild not in cards_in(move):
        return list(ids)
    cards, _sign, reading = move.partition("=")
    meanings = game.operations["readings"]({"level": level, "cards": cards})["stands_for"]
    meant = meanings[reading or next(iter(meanings))].split()
    for card in cards_in(move):
        if card != wild:
            meant.remove(card)
    others = iter(meant)
    return [NAMES.index(next(others)) if NAMES[card] == wild else card for card in ids]


def receivers(level: str, first: int, paid: Mapping[int, str]) -> dict[int, int]:
    """For each payer, the seat that gets its card."""
    order = "23456789TJQKA".replace(level, "") + level + "BR"
    payers = sorted(paid, key=lambda seat: (-order.index(paid[seat][0]), seat != (first + 1) % SEATS))
    return dict(zip(payers, (first, partner_of(first)), strict=False))
