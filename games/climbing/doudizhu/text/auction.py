"""What a player tells of the turns before play: the landlord, the stake, the doubles and the cards shown."""

import numpy as np

from paiju.games import kernel
from paiju.games.climbing.core.cards import SUITED_RANKS, size
from paiju.games.climbing.core.state import BIDDING, DOUBLING, PHASE, PLAYING, TURN, WILD
from paiju.games.climbing.doudizhu.core.dealing import seat_landlord, set_table
from paiju.games.climbing.doudizhu.core.rules import CALLING, NO_BIDDING, ROBBING, TOP_BID, Rules
from paiju.games.climbing.doudizhu.core.state import DEALS, FIRST_BIDDER, LANDLORD, SHOWN, STAKE, STATE_SIZE
from paiju.games.climbing.doudizhu.text.moves import is_no_bid, read_bid
from paiju.games.climbing.text import summary
from paiju.games.climbing.text.cards import read_cards
from paiju.games.climbing.text.fields import given_among
from paiju.games.errors import InputError, quote
from paiju.games.kernel import State
from paiju.games.past import Trail
from paiju.games.text.messages import _, counted, term
from paiju.games.text.seats import seat_field
from paiju.games.text.turns import first_seat, move_of, split_turn
from paiju.games.text.values import Fields, read_int, read_list

SUMMARY_FIELDS = (*summary.FIELDS, "bombs")
_OF_PLAY = ("history", *SUMMARY_FIELDS)
_AFTER_BIDS = ("landlord", "bottom", "drawn", "wild", "doubles", *_OF_PLAY)


def new_table(rules: Rules) -> State:
    state = np.zeros(STATE_SIZE, np.int64)
    set_table(rules, state)
    return state


def read_wild(rules: Rules, fields: Fields) -> int:
    if not rules.has_wilds:
        return 0
    if not fields.get("wild"):
        raise InputError(_("once the bidding is over, one rank is wild. Give it, as in --wild 7."))
    wild = read_cards(rules, _("the wild rank"), fields["wild"])
    if size(wild) != 1 or not wild & SUITED_RANKS:
        raise InputError(_("the wild rank is one rank from 3 to 2, not {wild}.", wild=quote(fields["wild"])))
    return wild


def shown_name(rules: Rules) -> str:
    """The field that has the cards which the landlord was seen to get."""
    return term("drawn", "doudizhu") if rules.draws else term("bottom")


def read_shown(rules: Rules, fields: Fields) -> int:
    """The cards that the landlord was seen to get."""
    if rules.draws:
        drawn = read_cards(rules, _("the cards drawn"), fields.get("drawn", ""))
        if size(drawn) >= rules.seats:
            raise InputError(
                _(
                    "the landlord draws one card from each peasant, not {count} in all. Correct drawn.",
                    count=size(drawn),
                )
            )
        return drawn
    bottom = read_cards(rules, _("the bottom"), fields.get("bottom", ""))
    if size(bottom) not in (0, rules.bottom_size):
        raise InputError(
            _(
                "the bottom has {due} cards, not {count}. Leave it out if unknown.",
                due=rules.bottom_size,
                count=size(bottom),
            )
        )
    return bottom


def _top_stake(rules: Rules) -> int:
    return max(1 << rules.seats if rules.bidding == ROBBING else 0, TOP_BID)


def without_bids(rules: Rules, fields: Fields, landlord: int) -> State:
    """The public state once the bidding is over, with that landlord unless the fields name one."""
    view = new_table(rules)
    stake = read_int("stake", fields.get("stake", 1), 1, _top_stake(rules))
    if rules.bidding == CALLING and stake != 1:
        raise InputError(
            _(
                "a call is at stake 1, not {stake}. Leave out the stake, or set the option bidding.",
                stake=stake,
            )
        )
    if rules.bidding == ROBBING and stake.bit_count() != 1:
        raise InputError(
            _("each rob doubles the stake from 1, so it cannot be {stake}. Correct it.", stake=stake)
        )
    seat_landlord(rules, view, seat_field(fields, "landlord", landlord, rules.seats), stake)
    return view


def after_auction(rules: Rules, fields: Fields, hand: int, trail: Trail) -> State:
    """The public state after the bids and doubles given; or at the first lead, if play is on without them."""
    bids, is_landlord = read_list("bids", fields.get("bids", [])), size(hand) == rules.most_cards
    has_landlord = bool(given_among(fields, _AFTER_BIDS))
    if bids and rules.bidding == NO_BIDDING:
        raise InputError(_("there are no bids under bidding=none; leave out one or the other."))
    if not bids and (has_landlord or rules.bidding == NO_BIDDING or is_landlord):
        in_own_seat = is_landlord and rules.bidding != NO_BIDDING
        leader = first_seat("history", fields.get("history", []), rules.seats) or 0
        view = without_bids(
            rules, fields, seat_field(fields, "seat", 0, rules.seats) if in_own_seat else leader
        )
    else:
        first = seat_field(fields, "first_bidder", first_seat("bids", bids, rules.seats) or 0, rules.seats)
        view = _after_bids(rules, first, bids, trail)
        if view[PHASE] == BIDDING and has_landlord:
            raise InputError(
                _("the bidding is not over, yet play has begun. Give every seat's bid, or no bids.")
            )
        _check_agreement(rules, view, fields)
    if view[PHASE] != BIDDING:
        view[SHOWN] = read_shown(rules, fields)
        leads = is_landlord and not fields.get("doubles")
        finish_auction(rules, view, fields, leads or bool(given_among(fields, _OF_PLAY)), trail)
    return view


def _after_bids(rules: Rules, first: int, bids: list[object], trail: Trail) -> State:
    view = new_table(rules)
    view[TURN] = view[FIRST_BIDDER] = first
    for number, bid in enumerate(bids):
        if view[PHASE] != BIDDING:
            # People add a pass for each seat that was left no turn.
            if number < rules.seats and _is_pass(rules, bid):
                continue
            rest = _("give the doubling as doubles") if rules.doubling else _("leave out the rest")
            raise InputError(
                _("the bidding was over after {number} of the bids; {fix}.", number=number, fix=rest)
            )
        _say(rules, view, bid, trail)
        if view[DEALS] > 1:
            raise InputError(_("all passed, so the cards are dealt again. Give the bids of the new deal."))
    return view


def _is_pass(rules: Rules, turn: object) -> bool:
    return is_no_bid(split_turn(turn, rules.seats)[1])


def _say(rules: Rules, view: State, turn: object, trail: Trail) -> None:
    word = move_of(turn, int(view[TURN]), rules.seats)
    trail.append((view.copy(), read_bid(rules, view, word)))
    kernel.apply(rules, view, trail[-1][1])


def _check_agreement(rules: Rules, view: State, fields: Fields) -> None:
    for name, field, most in (("landlord", LANDLORD, rules.seats - 1), ("stake", STAKE, _top_stake(rules))):
        if name in fields and read_int(name, fields[name], 0, most) != view[field]:
            raise InputError(
                _(
                    "the bids make the {name} {due}, not {given}. Correct one of them.",
                    name=term(name),
                    due=view[field],
                    given=fields[name],
                )
            )


def finish_auction(rules: Rules, view: State, fields: Fields, is_in_play: bool, trail: Trail) -> None:
    """Add the wild rank and the doubles to a view that has its landlord."""
    view[WILD] = read_wild(rules, fields)
    doubles = read_list("doubles", fields.get("doubles", []))
    if doubles and not rules.doubling:
        raise InputError(_("there are no doubles under these rules. Leave them out, or set doubling=true."))
    for number, word in enumerate(doubles):
        if view[PHASE] == DOUBLING:
            _say(rules, view, word, trail)
        elif number >= rules.seats or not _is_pass(rules, word):
            raise InputError(
                _("the doubling was over after {turns}; leave out the rest.", turns=counted(number, "turn"))
            )
    if view[PHASE] == DOUBLING and is_in_play:
        if doubles:
            raise InputError(
                _(
                    "play has begun, yet the doubles stop before seat {seat}. Give its word too.",
                    seat=view[TURN],
                )
            )
        view[PHASE], view[TURN] = PLAYING, view[LANDLORD]
