"""A state in words: the table, one seat's view of it, and why a legal play came to nothing."""

from typing import Any

from paiju.games import kernel
from paiju.games.kernel import NOBODY, State, seat_or_none
from paiju.games.shengji.core.order import NO_HEIGHT, group_number, points_in, side_suits, trump_group
from paiju.games.shengji.core.rules import ATTACKERS, HAND_SIZE, SEATS, Rules, seat_after
from paiju.games.shengji.core.scoring import WINNING_POINTS, levels_gained
from paiju.games.shengji.core.state import (
    ASKED,
    BANKER,
    BANKER_SHOWN,
    COUNT,
    DEALING,
    DECLARED,
    DECLARER,
    DECLARING,
    KITTY,
    LACKS,
    LEADER,
    LED_GROUP,
    PAIRLESS,
    PHASE,
    PLAYING,
    PLAYS_MADE,
    POINTS,
    SETTLED,
    SHOWN,
    TRICK,
    TURN,
    WINNER,
    cards_at,
    hand_of,
    led_cards,
    of_seat,
    own_hand,
    side_of,
)
from paiju.games.shengji.core.throws import penalty_for
from paiju.games.shengji.core.tricks import last_trick_multiplier, trick_key
from paiju.games.shengji.hidden.views import unseen_cards
from paiju.games.shengji.text.cards import TRUMPS, CardOrder
from paiju.games.shengji.text.moves import ACTIONS
from paiju.games.text.messages import _, sentences, term
from paiju.games.two_decks.cards import NO_CARDS, Cards, kinds, minus, size
from paiju.games.two_decks.constants import LEVELS


def write_table(rules: Rules, state: State) -> dict[str, Any]:
    order = CardOrder.of(state)
    hands = [hand_of(state, seat) for seat in range(SEATS)]
    table: dict[str, Any] = {"hands": list(map(order.write, hands))}
    dealt = after_the_deal(rules, state)
    if state[PHASE] == DEALING:
        table["to_come"] = [order.write(minus(hand_of(dealt, seat), hands[seat])) for seat in range(SEATS)]
    table |= {"kitty": order.write(hand_of(dealt, KITTY)), "turn": seat_or_none(state[TURN])}
    table |= _public_facts(rules, state)
    return table | _settlement(rules, state) if state[PHASE] == SETTLED else table


def after_the_deal(rules: Rules, state: State) -> State:
    dealt = state.copy()
    while dealt[PHASE] == DEALING and dealt[COUNT : COUNT + SEATS].min() < HAND_SIZE:
        kernel.apply(rules, dealt, NO_CARDS)
    return dealt


def write_view(rules: Rules, view: State, face_up: bool) -> dict[str, Any]:
    order = CardOrder.of(view)
    facts = {"decision": ACTIONS[int(view[PHASE])][0], "hand": order.write(own_hand(view))}
    others = [seat for seat in range(SEATS) if seat != view[TURN] and not face_up]
    shown = {seat: order.write(cards_at(view, of_seat(SHOWN, seat))) for seat in others}
    in_play, voids = view[PHASE] == PLAYING, _groups_in(view, LACKS, others)
    return {
        **facts,
        **_public_facts(rules, view),
        "counts": view[COUNT : COUNT + SEATS].tolist(),
        "kitty": order.write(hand_of(view, KITTY)),
        "unseen": order.write(unseen_cards(view)) if in_play and not face_up else "",
        "shown": [f"{seat}: {cards}" for seat, cards in shown.items() if cards],
        "voids": voids,
        "no_pair": [fact for fact in _groups_in(view, PAIRLESS, others) if fact not in voids],
    }


def write_declaring(view: State) -> dict[str, Any]:
    """What the declarations do not show: how near their end is, and a card that set trump in their place."""
    if view[PHASE] == DEALING:
        return {"dealing": True}
    if view[PHASE] == DECLARING:
        return {"passes": int(view[ASKED])}
    flipped = CardOrder.of(view).write(cards_at(view, BANKER_SHOWN)) if view[DECLARER] == NOBODY else ""
    return {"flipped": flipped} if flipped else {}


def _groups_in(view: State, clue: int, seats: list[int]) -> list[str]:
    order = CardOrder.of(view)
    groups = [group_number(order.trump, number) for number in range(side_suits(order.trump) + 1)]
    return [
        f"{seat}: {order.group_name(group)}"
        for seat in seats
        for group in groups
        if view[clue + seat] & group == group
    ]


def _public_facts(rules: Rules, view: State) -> dict[str, Any]:
    order, declared = CardOrder.of(view), cards_at(view, DECLARED)
    return {
        "level": LEVELS[order.level],
        "trump": None if view[PHASE] <= DECLARING else TRUMPS[order.trump],
        "banker": None if view[PHASE] <= DECLARING and rules.banker == NOBODY else int(view[BANKER]),
        "standing": f"{view[DECLARER]}: {order.write(declared)}" if kinds(declared) else "",
        "points": int(view[POINTS]),
        "plays": _plays(view, int(view[PLAYS_MADE])),
    }


def _plays(view: State, count: int) -> list[str]:
    seats = [seat_after(int(view[LEADER]), steps) for steps in range(count)]
    return [f"{seat}: {CardOrder.of(view).write(cards_at(view, of_seat(TRICK, seat)))}" for seat in seats]


def _settlement(rules: Rules, state: State) -> dict[str, Any]:
    points, dug_up = int(state[POINTS]), side_of(state, state[WINNER]) == ATTACKERS
    return {
        "last_trick": _plays(state, SEATS),
        "last_winner": int(state[WINNER]),
        "kitty_points": points_in(CardOrder.of(state).level, hand_of(state, KITTY)),
        "multiplier": int(last_trick_multiplier(rules, state)) if dug_up else 0,
        "winners": "attackers" if points >= WINNING_POINTS else "defenders",
        "levels_gained": levels_gained(rules, points),
    }


def throw_remark(rules: Rules, order: CardOrder, thrown: Cards, led: Cards) -> str:
    if led == thrown:
        return ""
    penalty = penalty_for(rules, thrown, led)
    group = term(order.group_name(kinds(thrown)))
    return sentences(
        _("The throw in {group} fails, so {led} must be led.", group=group, led=order.say(led)),
        _("The penalty is {points} points.", points=penalty) if penalty else "",
    )


def ruff_remark(rules: Rules, view: State, cards: Cards) -> str:
    """Why a follow with trumps in it is no ruff, or "" if there is nothing to say."""
    trumps = trump_group(CardOrder.of(view).trump)
    if view[LED_GROUP] == trumps or not kinds(cards) & trumps or size(led_cards(view)) == 1:
        return ""
    if kinds(cards) & ~trumps:
        return _("This is no ruff: not all trump.")
    return _("This is no ruff: shape not matched.") if trick_key(rules, view, cards) == NO_HEIGHT else ""
