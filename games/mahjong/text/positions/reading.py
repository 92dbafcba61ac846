"""Positions from their fields: one seat's view, or all tiles face up."""

from paiju.games import kernel
from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import CONCEALED_KONG, UNSEEN_KIND, count_form, meld_count
from paiju.games.mahjong.basics.rules import SEA_TILES, SEATS, Rules, flower_count, next_seat, sea_size, uses
from paiju.games.mahjong.basics.tiles import (
    COPIES,
    FLOWER,
    FULL_HAND,
    NO_TILE,
    NOTHING,
    SET_SIZE,
    Tiles,
    at_least,
    copies,
    size,
    without_tile,
)
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.claims import unmeldable
from paiju.games.mahjong.core.moves import PASS_MOVE
from paiju.games.mahjong.core.state import unseen_by
from paiju.games.mahjong.core.wall import RESERVE, full_wall, put_tile, reserve_end, row_end, share_out
from paiju.games.mahjong.hidden.views import hide_from
from paiju.games.mahjong.shanten.waits import waits_of
from paiju.games.mahjong.text import field_readers, hand_strings
from paiju.games.mahjong.text.melds import each_meld
from paiju.games.mahjong.text.positions import own_walls, reserve
from paiju.games.mahjong.text.positions.public_state import PublicState
from paiju.games.mahjong.text.tiles import as_tiles, read_kinds, read_tile, read_tiles
from paiju.games.past import Trail
from paiju.games.runtime.bits import count_bits
from paiju.games.text.messages import _, counted, sentences, term
from paiju.games.text.seats import seat_field
from paiju.games.text.values import Fields, read_int


def _check_count(name: str, count: int, melds: int) -> None:
    """Held tiles must fit that many melds. With 0 melds, any shorter hand is accepted."""
    most = FULL_HAND - SET_SIZE * melds
    if count % SET_SIZE == 0 or count > most or (melds and count < most - 1):
        raise _wrong_count(name, count, melds)


def _wrong_count(name: str, count: int, melds: int) -> InputError:
    most = FULL_HAND - SET_SIZE * melds
    values = {"name": term(name), "tiles": counted(count, "tile"), "resting": most - 1, "full": most}
    if melds:
        cause = _(
            "{name} has {tiles}, but beside {melds} it holds {resting}, or {full} after a draw.",
            melds=counted(melds, "meld"),
            **values,
        )
    else:
        cause = _(
            "{name} has {tiles}, but with no melds it holds {resting}, or {full} after a draw.", **values
        )
    return InputError(sentences(cause, _("Check the tiles, and give any melds apart.")))


def _start(rules: Rules, fields: Fields) -> tuple[PublicState, list[int]]:
    """The table with its history and melds, and the held tiles."""
    public = PublicState(rules, fields, seat_field(fields, "seat", 0, rules.seats))
    kinds = read_kinds("hand", field_readers.need(fields, "hand", "123m456p789s11223z"))
    if len(kinds) % SET_SIZE == 1:
        public.play_to_offer()
    elif len(kinds) % SET_SIZE:
        public.play_to_turn()
    public.lay_melds(sees_all=False)
    at.set_hand(public.state, public.seat, as_tiles("hand", kinds))
    return public, kinds


def read_lone_hand(rules: Rules, fields: Fields) -> State:
    """A view that need not be a seat's turn, nor have all of its melds."""
    public, kinds = _start(rules, fields)
    state, seat = public.state, public.seat
    _check_count("hand", len(kinds), meld_count(int(state[at.MELDS + seat])))
    state[at.TURN], state[at.DISCARDS_MADE] = seat, SEATS + 1
    if len(kinds) % SET_SIZE != 1:
        public.lay_turn(seat, kinds)
    public.lay_rest(at.hand_of(state, seat))
    if len(kinds) > at.resting_count(state, seat):
        public.check_turn()
    state[at.TAIL] = full_wall(rules)
    share_out(rules, state, next_seat(rules, seat))
    return state


def read_view(rules: Rules, fields: Fields, trail: Trail) -> State:
    if uses(rules, features.WILDS):
        field_readers.need(fields, "indicator", "3p")
    public, kinds = _start(rules, fields)
    state, seat, aside = public.state, public.seat, read_tiles("exchanged", fields.get("exchanged", ""))
    melds = meld_count(int(state[at.MELDS + seat]))
    if reserve.is_exchanging(fields, state, seat, len(kinds) + size(aside)):
        state[at.PHASE], state[at.TURN] = at.EXCHANGING, seat
    else:
        _check_count("hand", len(kinds), melds)
        _lay_decision(public, kinds)
    reserve.lay_exchange(rules, fields, state, aside)
    if len(kinds) != at.held_count(state, seat):
        raise _wrong_count("hand", len(kinds) + size(aside) * (state[at.PHASE] == at.EXCHANGING), melds)
    public.lay_rest(at.hand_of(state, seat), at.tiles_at(state, at.ASIDE, seat), _treasure(fields))
    public.check_turn()
    _set_treasure(rules, fields, state, is_known=at.is_declared(state, seat))
    _check_ready(rules, state, seat)
    hide_from(rules, state, seat)
    most = _most_in_wall(rules, state, seat)
    usual = sum(own_walls.read_counts(rules, fields)) if "walls" in fields else most
    _set_wall(public, read_int("wall", fields.get("wall", usual), _fewest_in_wall(rules), most))
    public.check_history()
    reserve.lay_luck(rules, fields, state)
    trail += public.history.seen_trail(state)
    return state


def _lay_decision(public: PublicState, kinds: list[int]) -> None:
    state, seat = public.state, public.seat
    if len(kinds) % SET_SIZE != 1:
        public.lay_turn(seat, kinds)
        return
    if len(kinds) != at.resting_count(state, seat):
        raise _wrong_count("hand", len(kinds), meld_count(int(state[at.MELDS + seat])))
    public.lay_offer()
    if state[at.GIVER] == seat:
        raise InputError(_("you made the last discard, so it is not your turn. Add the turns that followed."))
    state[at.TURN] = seat


def _treasure(fields: Fields) -> Tiles:
    return copies(read_tile("treasure", fields["treasure"]), 1) if "treasure" in fields else NOTHING


def _set_treasure(rules: Rules, fields: Fields, state: State, is_known: bool) -> None:
    is_set = uses(rules, features.TREASURE) and state[at.DECLARED] != 0
    if "treasure" in fields and not (is_set and is_known):
        raise InputError(
            _("only a declared player knows the treasure. Leave it out, or add the seat to declared.")
        )
    if is_set:
        state[at.TREASURE] = (
            read_tile("treasure", field_readers.need(fields, "treasure", "5m")) if is_known else UNSEEN_KIND
        )


def _check_ready(rules: Rules, state: State, seat: int) -> None:
    hand = at.hand_of(state, seat)
    if at.must_be_ready(state, seat):
        has_drawn = size(hand) > at.resting_count(state, seat) and state[at.TILE] != NO_TILE
        resting = without_tile(hand, int(state[at.TILE])) if has_drawn else hand
        if size(resting) % SET_SIZE != 1 or not waits_of(rules, resting, int(state[at.MELDS + seat])):
            raise InputError(
                _(
                    "seat {seat} has declared, but its hand is not ready. Check the tiles, and drawn.",
                    seat=seat,
                )
            )


def _fewest_in_wall(rules: Rules) -> int:
    """The shortest possible wall: what is left of the sea once each seat has drawn from it."""
    return max(sea_size(rules) - SEATS, 0)


def _most_in_wall(rules: Rules, view: State, me: int) -> int:
    unseen, others = unseen_by(rules, view, me), [seat for seat in range(rules.seats) if seat != me]
    kongs = sum(count_form(int(view[at.MELDS + seat]), CONCEALED_KONG) for seat in others)
    elsewhere = sum(at.held_count(view, seat) for seat in others) + COPIES * kongs
    elsewhere += int(view[at.TREASURE] == UNSEEN_KIND) + reserve_end(rules) - RESERVE
    # Once the exchange is over, the tiles that were given up lie in the reserve.
    elsewhere -= size(at.tiles_at(view, at.ASIDE, me)) * int(view[at.PHASE] != at.EXCHANGING)
    elsewhere += int(uses(rules, features.BONUS_TILE) and view[at.INDICATOR] == NO_TILE)
    elsewhere -= int(uses(rules, features.LAST_CHANCE) and view[at.SOURCE] == at.FROM_SEA)
    flowers = flower_count(rules) - int(view[at.FLOWER_COUNT : at.FLOWER_COUNT + SEATS].sum())
    too_few = size(unseen) - elsewhere < _fewest_in_wall(rules)
    if too_few or kongs > count_bits(at_least(unseen, COPIES) & ~unmeldable(view)):
        raise InputError(
            _("too many tiles are in sight to leave the others their hands. Take some off the table.")
        )
    return size(unseen) - elsewhere + flowers


def _set_wall(public: PublicState, count: int) -> None:
    rules, state = public.rules, public.state
    state[at.HEAD], state[at.TAIL] = row_end(rules) - count, row_end(rules)
    own_walls.lay(public)
    is_in_sea = uses(rules, features.SEA) and count < SEA_TILES
    if is_in_sea and (state[at.PHASE] == at.CLAIMING or state[at.SOURCE] == at.AFTER_CLAIM):
        raise InputError(
            _(
                "nobody discards once the wall has under {count} tiles. Check the wall.",
                count=SEA_TILES,
            )
        )
    if state[at.SOURCE] == at.AFTER_CLAIM and not count and not uses(rules, features.TREASURE):
        raise InputError(_("the wall's last discard cannot be chowed or punged. Check the wall."))
    if is_in_sea:
        state[at.SOURCE] = at.FROM_SEA
    elif state[at.SOURCE] == at.FROM_SEA and (not uses(rules, features.LAST_CHANCE) or count):
        raise InputError(_("this draw is not from the sea, by the rules or by the wall. Leave out special."))
    public.count_turns()


def read_open_state(rules: Rules, fields: Fields) -> State:
    if rules.lucky_percent:
        raise InputError(
            _("lucky swaps are not known in advance, even with open hands. Turn lucky_swaps off.")
        )
    if uses(rules, features.WILDS):
        field_readers.need(fields, "indicator", "3p")
    given, fields = hand_strings.of_open_hands(rules, fields)
    public = PublicState(rules, fields, 0)
    public.lay_melds(sees_all=True)
    state, hands = public.state, _lay_hands(public, given)
    wall = read_kinds(
        "wall",
        field_readers.need(fields, "wall", _("5m1z9p, from its head, or - if it is empty")),
        with_flowers=True,
    )
    _check_open_wall(rules, wall)
    last = [read_tile("last_chance", fields["last_chance"])] if "last_chance" in fields else []
    public.lay_rest(
        *hands, _treasure(fields), as_tiles("wall", (kind for kind in wall + last if kind != FLOWER))
    )
    public.check_turn()
    _set_treasure(rules, fields, state, is_known=True)
    _set_wall(public, len(wall))
    for place, kind in enumerate(wall, int(state[at.HEAD])):
        put_tile(state, place, kind)
    # A flower with no replacement draws the hand.
    for place in range(RESERVE, reserve_end(rules)):
        put_tile(state, place, last[0] if last else FLOWER)
    for seat in range(rules.seats):
        _check_ready(rules, state, seat)
    if state[at.PHASE] == at.CLAIMING:
        kernel.apply(rules, state, PASS_MOVE)
    if state[at.TURN] == NOBODY:
        raise InputError(
            _("nobody can claim that discard, and the hand ends there. Give an earlier position.")
        )
    return state


def _lay_hands(public: PublicState, given: list[str]) -> list[Tiles]:
    state, movers = public.state, []
    for seat, text in enumerate(given):
        name, melds = _("the hand of seat {seat}", seat=seat), len(each_meld(state[at.MELDS + seat]))
        kinds = read_kinds(name, text)
        _check_count(name, len(kinds), melds)
        if len(kinds) < at.resting_count(state, seat):
            raise _wrong_count(name, len(kinds), melds)
        at.set_hand(state, seat, as_tiles(name, kinds))
        movers += [(seat, kinds)] * (len(kinds) - at.resting_count(state, seat))
    if len(movers) > 1:
        raise InputError(
            _(
                "seats {first} and {second} both have a tile to discard. Take one out.",
                first=movers[0][0],
                second=movers[1][0],
            )
        )
    if movers:
        public.lay_turn(*movers[0])
    else:
        public.lay_offer()
    return [at.hand_of(state, seat) for seat in range(len(given))]


def _check_open_wall(rules: Rules, wall: list[int]) -> None:
    fewest = _fewest_in_wall(rules)
    if not fewest <= len(wall) <= full_wall(rules) or wall.count(FLOWER) > flower_count(rules):
        raise InputError(
            _(
                "the wall has from {fewest} to {most} tiles here, with at most {flowers} flowers. "
                "Check its {tiles}.",
                fewest=fewest,
                most=full_wall(rules),
                flowers=flower_count(rules),
                tiles=counted(len(wall), "tile"),
            )
        )
