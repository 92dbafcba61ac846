"""A deal as one player kept it: the hand at the first lead, the trump and every play."""

from paiju.games.errors import InputError
from paiju.games.past import Trail
from paiju.games.shengji.core.rules import HAND_SIZE, KITTY_SIZE, SEATS, Rules
from paiju.games.shengji.core.state import HANDS, KITTY, TURN, hand_of, of_seat, put
from paiju.games.shengji.text.cards import TRUMPS, CardOrder
from paiju.games.shengji.text.history import replay_plays, start_play
from paiju.games.shengji.text.lists import Play, read_history
from paiju.games.shengji.text.moves import check_names
from paiju.games.shengji.text.positions import after_declaring, read_view
from paiju.games.text.messages import _
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields
from paiju.games.two_decks.names import Names, check_two_decks, read_names, say


def read_own_game(rules: Rules, fields: Fields) -> tuple[Trail, list[int]]:
    hand, kitty = (
        read_names(_("the hand"), fields.get("hand", "")),
        read_names(_("the kitty"), fields.get("kitty", "")),
    )
    if hand.total() == HAND_SIZE + KITTY_SIZE and kitty <= hand:
        hand -= kitty
    if hand.total() != HAND_SIZE:
        raise InputError(
            _(
                "give the {size} cards that you held at the first lead, not {count}.",
                size=HAND_SIZE,
                count=hand.total(),
            )
        )
    if "seat" not in fields:
        raise InputError(_("a review needs your seat, as in --seat 1."))
    seat, plays = seat_field(fields, "seat", 0, SEATS), read_history(fields)
    check_two_decks(_("the kitty and the cards played"), [kitty, *(play.played for play in plays)])
    # The last play of a deal is no decision, and leaves no position.
    plays = plays[:-1] if sum(play.played.total() for play in plays) == SEATS * HAND_SIZE else plays
    start = after_declaring(rules, fields)
    start_play(start)
    own = [
        turn
        for turn, (view, _move) in enumerate(replay_plays(rules, start, plays, None))
        if view[TURN] == seat
    ]
    if not own:
        raise InputError(_("the history has no play of yours. Give every play, with commas between them."))
    _check_held(hand, plays, own)
    trail: Trail = []
    left = hand - sum((plays[turn].played for turn in own[:-1]), Names())
    earlier = [_as_text(play) for play in plays[: own[-1]]]
    view = read_view(
        rules,
        {
            "trump": TRUMPS[CardOrder.of(start).trump],
            **fields,
            "hand": " ".join(left.elements()),
            "history": earlier,
        },
        trail,
    )
    for state, _move in trail:
        put(state, of_seat(HANDS, KITTY), hand_of(view, KITTY))
    return [*trail, (view, check_names(rules, view, plays[own[-1]].tried))], own


def _check_held(hand: Names, plays: list[Play], own: list[int]) -> None:
    for turn in own:
        if missing := plays[turn].tried - hand:
            raise InputError(
                _(
                    "play {number} is yours, but you did not hold {cards}. Check your seat, the "
                    "banker and the hand.",
                    number=turn + 1,
                    cards=say(" ".join(missing.elements())),
                )
            )
        hand = hand - plays[turn].played


def _as_text(play: Play) -> str:
    tried, played = (" ".join(names.elements()) for names in (play.tried, play.played))
    return tried if play.tried == play.played else f"{tried}={played}"
