"""The traits of a play or a burial in Shengji, and the kind of decision that it is."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import Move, State, Worlds, copy_state
from paiju.games.reasons import Evidence, Trait
from paiju.games.runtime.jit import TwoD, compiled, entry_point
from paiju.games.shengji.core import state as at
from paiju.games.shengji.core.moves import is_throw
from paiju.games.shengji.core.order import group_number, points_in, side_suits, trump_group, unbeaten
from paiju.games.shengji.core.referee import is_leading
from paiju.games.shengji.core.rules import SEATS, Rules, same_team, seat_after
from paiju.games.shengji.core.state import hand_of, own_hand
from paiju.games.shengji.core.throws import cards_led
from paiju.games.shengji.core.tricks import key_of, play
from paiju.games.shengji.hidden.views import unseen_cards
from paiju.games.text.messages import _, counted
from paiju.games.two_decks.cards import Cards, doubled, kinds, minus, size, within

_TAKES, _STANDS = _OUTCOMES = range(2)


def kind_of_decision(view: State) -> str:
    if view[at.PHASE] != at.PLAYING:
        return "bury" if view[at.PHASE] == at.BURYING else "declare"
    if is_leading(view):
        return "lead"
    return "follow_partner" if same_team(view[at.TURN], view[at.WINNER]) else "follow"


@compiled
def _best_key(rules: Rules, world: State, seat: int) -> int:
    hand = hand_of(world, seat)
    suited = within(hand, world[at.LED_GROUP])
    return key_of(rules, world, suited if kinds(suited) else within(hand, trump_group(world[at.TRUMP])))


@entry_point
def _mark_tricks(
    rules: Rules, worlds: Worlds, move: Move, world: State, outcomes: TwoD[NDArray[np.bool_]]
) -> None:
    """Whether the mover's side takes the trick, if each later seat plays its best to take it."""
    for number in range(len(worlds)):
        copy_state(worlds[number], world)
        seat, later = world[at.TURN], SEATS - 1 - world[at.PLAYS_MADE]
        cards = cards_led(rules, world, move) if is_leading(world) else move
        play(rules, world, move, cards)
        winner, best = world[at.WINNER], world[at.WINNING_KEY]
        for steps in range(1, later + 1):
            key = _best_key(rules, world, seat_after(seat, steps))
            if key > best:
                winner, best = seat_after(seat, steps), key
        outcomes[_TAKES, number], outcomes[_STANDS, number] = same_team(seat, winner), cards == move


def traits_of(rules: Rules, view: State, move: Move, name: str, evidence: Evidence) -> Iterator[Trait]:
    if view[at.PHASE] == at.PLAYING:
        yield from _in_trick(rules, view, move, name, evidence)
    if view[at.PHASE] == at.BURYING:
        points = points_in(int(view[at.LEVEL]), move)
        yield Trait(
            "points_buried", points, -points, _("{move} buries {points} points", move=name, points=points), 5
        )
    if view[at.PHASE] in (at.BURYING, at.PLAYING):
        yield from _left(view, minus(own_hand(view), move), name)


def _in_trick(rules: Rules, view: State, move: Move, name: str, evidence: Evidence) -> Iterator[Trait]:
    outcomes = np.zeros((len(_OUTCOMES), len(evidence.worlds)), np.bool_)
    _mark_tricks(rules, evidence.worlds, move, view.copy(), outcomes)
    takes, stands = map(evidence.chance, outcomes)
    if is_leading(view):
        text = _("{move} stands as a throw {chance:.0%} of the time", move=name, chance=stands)
        text = (
            text
            if is_throw(int(view[at.TRUMP]), move)
            else _("{move} is no throw, and cannot fail", move=name)
        )
        yield Trait("throw_stands", stands, stands, text, 0.1)
    text = _("after {move} your side can take the trick {chance:.0%} of the time", move=name, chance=takes)
    yield Trait("takes_trick", takes, takes, text, 0.1)
    points = points_in(int(view[at.LEVEL]), move)
    text = _(
        "{move} adds {points} points to a trick that your side can take {chance:.0%} of the time",
        move=name,
        points=points,
        chance=takes,
    )
    yield Trait(
        "points_added",
        points,
        points * (2 * takes - 1),
        text if points else _("{move} adds no points", move=name),
        2,
    )


def _left(view: State, left: Cards, name: str) -> Iterator[Trait]:
    trump, unseen = int(view[at.TRUMP]), kinds(unseen_cards(view))
    groups = [group_number(trump, number) for number in range(side_suits(trump) + 1)]
    tops = size(within(left, sum(unbeaten(trump, group, unseen) for group in groups)))
    trumps, pairs = size(within(left, trump_group(trump))), doubled(left).bit_count()
    voids = sum(not kinds(left) & group for group in groups[:-1])
    yield Trait(
        "top_cards_left",
        tops,
        tops,
        _(
            "{move} keeps {cards} that no unseen card of the suit beats",
            move=name,
            cards=counted(tops, "card"),
        ),
    )
    yield Trait(
        "pairs_left", pairs, pairs, _("{move} keeps {pairs}", move=name, pairs=counted(pairs, "pair"))
    )
    yield Trait(
        "trumps_left", trumps, trumps, _("{move} keeps {trumps}", move=name, trumps=counted(trumps, "trump"))
    )
    if trumps:
        yield Trait(
            "voids",
            voids,
            voids,
            _("{move} leaves you {suits} to ruff", move=name, suits=counted(voids, "suit")),
        )
