"""The part of a position that every seat sees, from its fields into a state."""

from dataclasses import replace

import numpy as np

from paiju.games.errors import InputError, quote
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import (
    CONCEALED_KONG,
    KONG,
    PUNG,
    count_form,
    exposed_count,
    form_of,
    kinds_of_form,
    meld_count,
)
from paiju.games.mahjong.basics.rules import SEATS, Rules, flower_count, seat_before, steps_between, uses
from paiju.games.mahjong.basics.tiles import COPIES, NO_TILE, Tiles, copies, count_of, has, size
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.dealing import indicate
from paiju.games.mahjong.core.moves import LAY_OUT
from paiju.games.mahjong.core.wall import full_wall, wall_size
from paiju.games.mahjong.scoring.payment import CONCEALED_KONG_FEE, EXPOSED_KONG_FEE
from paiju.games.mahjong.text import field_readers
from paiju.games.mahjong.text.meld_reader import read_melds
from paiju.games.mahjong.text.melds import each_meld, merged, packed
from paiju.games.mahjong.text.positions.discards import read_discards
from paiju.games.mahjong.text.positions.history import History
from paiju.games.mahjong.text.tiles import as_tiles, listed, members, read_tile, read_tiles
from paiju.games.text.messages import _, term
from paiju.games.text.notices import notify
from paiju.games.text.seats import read_seat, read_seats, seat_field
from paiju.games.text.values import Fields, find_name, tidy

_SOURCES = {"none": at.FROM_WALL, "kong_draw": at.FOR_KONG, "sea": at.FROM_SEA}


def pi_tiles(rules: Rules) -> int:
    """How many pi a table can have: two kinds, and red where it is a kong tile, less the indicator."""
    return (3 if uses(rules, features.RED_KONG) else 2) * COPIES - 1


class PublicState:
    """Builds a state from the public fields. Whatever they name no seat for belongs to `seat`."""

    def __init__(self, rules: Rules, fields: Fields, seat: int) -> None:
        self.rules, self.fields, self.seat = rules, fields, seat
        self.state = state = np.zeros(at.STATE_SIZE, np.int64)
        at.clear(state, field_readers.read_dealer(rules, fields))
        self.indicator = field_readers.read_indicator(rules, fields)
        if self.indicator is not None:
            indicate(rules, state, self.indicator)
        self._listed = [
            replace(meld, owner=seat if meld.owner is None else meld.owner)
            for meld in read_melds(fields.get("melds", []), rules.seats)
        ]
        self.history = History(rules, state, self._listed)
        self.history.read(fields.get("history", []))
        self._check_start()
        self._old_treasures = read_tiles("old_treasures", fields.get("old_treasures", ""))
        self._face_up: list[Tiles] = [at.shown(state), self._old_treasures]
        self._face_down: list[Tiles] = []

    def _check_start(self) -> None:
        if not self.history.trail or self.history.is_from_start:
            return
        first, dealer = self.history.turns[0][0], self.state[at.DEALER]
        if self.fields.keys() & {"wall", "discards"}:
            return
        if "dealer" in self.fields:
            raise InputError(
                _(
                    "the dealer, seat {dealer}, plays first, but the history starts with seat {first}. "
                    "Add the earlier turns, or give the wall to show that they are left out.",
                    dealer=dealer,
                    first=first,
                )
            )
        notify(
            _(
                "the history starts with seat {first}, so earlier turns were taken to be left out. If "
                "seat {first} dealt, give that as the dealer.",
                first=first,
            )
        )

    def lay_melds(self, sees_all: bool) -> None:
        rules, state = self.rules, self.state
        for seat in range(rules.seats):
            given = [meld for meld in self._listed if meld.owner == seat]
            own = merged(given, int(self.history.state[at.MELDS + seat]), seat)
            state[at.MELDS + seat] = melds = packed(rules, own, seat)
            is_seen = sees_all or seat == self.seat
            for meld, tiles in zip(
                each_meld(melds),
                field_readers.check_melds(rules, melds, self.indicator, not is_seen),
                strict=True,
            ):
                (self._face_down if form_of(meld) == CONCEALED_KONG else self._face_up).append(tiles)
            if uses(rules, features.KONG_FEES):
                fee = EXPOSED_KONG_FEE * count_form(melds, KONG) + CONCEALED_KONG_FEE * count_form(
                    melds, CONCEALED_KONG
                )
                state[at.GAIN : at.GAIN + rules.seats] -= fee
                state[at.GAIN + seat] += fee * rules.seats

    def play_to_offer(self) -> None:
        """Bring the history to the tile that may be claimed, which `last` may add as one more turn."""
        fields, history = self.fields, self.history
        if not history.trail or "last" not in fields:
            return
        tile = read_tile("last", fields["last"])
        giver = read_seat("last_by", fields["last_by"], self.rules.seats) if "last_by" in fields else None
        noted = history.state[at.TILE], history.state[at.GIVER]
        if not (history.has_offer and noted[0] == tile and giver in (None, noted[1])):
            try:
                history.act(
                    giver, "kong" if field_readers.read_special(fields) == "rob_kong" else "discard", [tile]
                )
            except InputError as error:
                raise error.at(_("last, after the history")) from None

    def play_to_turn(self) -> None:
        """Bring the history to the turn of the seat whose position this is."""
        history, seat = self.history, self.seat
        history.pass_offer()
        is_last_chance = (
            uses(self.rules, features.LAST_CHANCE) and field_readers.read_special(self.fields) == "sea"
        )
        if history.trail and history.state[at.TURN] != seat and not is_last_chance:
            turn = history.state[at.TURN]
            raise InputError(
                _(
                    "after the history it is the turn of seat {turn}, but seat {seat} holds a tile to "
                    "discard. Add the turns that followed, or give your seat as {turn}.",
                    turn=turn,
                    seat=seat,
                )
            )

    def lay_offer(self) -> None:
        """Lay the discard that may be claimed. There must be one when no seat has a tile to discard."""
        rules, fields, state, noted = self.rules, self.fields, self.state, self.history.state
        is_robbed = field_readers.read_special(fields) == "rob_kong"
        if self.history.has_offer:
            tile, giver, source = int(noted[at.TILE]), int(noted[at.GIVER]), int(noted[at.SOURCE])
            if seat_field(fields, "last_by", giver, rules.seats) != giver or is_robbed > (
                source != at.DISCARDED
            ):
                raise InputError(
                    _("last_by or special goes against the history's last turn. Leave them out.")
                )
        elif "last" in fields and not self.history.trail:
            tile, source = read_tile("last", fields["last"]), at.ADDED_TO_PUNG if is_robbed else at.DISCARDED
            giver = seat_field(fields, "last_by", seat_before(rules, self.seat), rules.seats)
        else:
            raise InputError(
                _("nobody is to move. Add the drawn tile to the hand, or give the discard to claim as last.")
            )
        state[at.PHASE], state[at.TILE], state[at.SOURCE] = at.CLAIMING, tile, source
        state[at.GIVER] = state[at.TURN] = giver
        pungs = kinds_of_form(int(state[at.MELDS + state[at.GIVER]]), PUNG)
        if state[at.SOURCE] == at.ADDED_TO_PUNG and not has(pungs, tile):
            raise InputError(
                _(
                    "only a kong added to a pung can be robbed. Add that of seat {seat} to melds.",
                    seat=giver,
                )
            )
        self._face_down.append(copies(tile, 1))

    def lay_turn(self, seat: int, kinds: list[int]) -> None:
        """Give the turn to a seat that has just drawn or claimed, and now holds these tiles."""
        fields, state = self.fields, self.state
        if "last" in fields:
            raise InputError(
                _(
                    "seat {seat} holds a tile too many to claim a discard. Take one out, or leave out last.",
                    seat=seat,
                )
            )
        drawn = tidy(str(fields.get("drawn", "")))
        state[at.TURN], state[at.SOURCE] = seat, self._source(find_name(drawn, ["none"]) or drawn)
        if state[at.SOURCE] != at.AFTER_CLAIM:
            state[at.TILE] = read_tile("drawn", fields["drawn"]) if drawn else kinds[-1]
            if state[at.TILE] not in kinds:
                raise InputError(
                    _("the drawn tile {drawn} is not in the hand. Add it there.", drawn=quote(drawn))
                )

    def _source(self, drawn: str) -> int:
        special = field_readers.read_special(self.fields)
        if special == "rob_kong" or (drawn == "none" and special != "none"):
            raise InputError(
                _("{special} does not fit how this turn began. Leave out special.", special=term(special))
            )
        said = at.AFTER_CLAIM if drawn == "none" else _SOURCES[special]
        if not self.history.trail:
            return said
        noted = int(self.history.state[at.SOURCE])
        # A flower after a kong makes an ordinary draw of it, and the sea shows in the wall.
        if (noted, said) == (at.FROM_WALL, at.FROM_SEA) or (
            (noted, said) == (at.FOR_KONG, at.FROM_WALL)
            and "special" in self.fields
            and uses(self.rules, features.FLOWERS)
        ):
            return said
        if said not in (noted, at.FROM_WALL) or (noted == at.AFTER_CLAIM and drawn not in ("", "none")):
            raise InputError(_("drawn or special goes against the history's last turn. Leave them out."))
        return noted

    def check_turn(self) -> None:
        """That a whole hand's melds allow the way in which its turn began."""
        state, seat = self.state, int(self.state[at.TURN])
        melds = int(state[at.MELDS + seat])
        kongs = count_form(melds, KONG) + count_form(melds, CONCEALED_KONG)
        if state[at.SOURCE] == at.AFTER_CLAIM and kongs == meld_count(melds):
            raise InputError(
                _("only a chow or a pung gives a turn without a draw. Add that meld, or leave out drawn.")
            )
        if state[at.SOURCE] == at.FOR_KONG and not (
            kongs or state[at.PI_KONGS + seat] or state[at.WILD_KONGS + seat]
        ):
            raise InputError(
                _("a kong draw needs a kong of seat {seat}. Add it, or leave out special.", seat=seat)
            )

    def lay_rest(self, *hidden: Tiles) -> Tiles:
        """Lay the discards, flowers, declarations and single kongs. Returns all tiles, with `hidden`."""
        rules, fields, state = self.rules, self.fields, self.state
        has_played = {seat for seat, _move in self.history.turns}
        noted = [listed(at.tiles_at(self.history.state, at.DISCARDS, seat)) for seat in range(rules.seats)]
        for seat, kinds in enumerate(read_discards(fields.get("discards", []), self.seat, noted)):
            self._face_up.append(as_tiles("discards", kinds))
            at.put_tiles(state, at.DISCARDS, seat, self._face_up[-1])
            latest = [] if seat in has_played else kinds[-1:]
            state[at.PASSED + seat] = self.history.state[at.PASSED + seat] | sum(1 << kind for kind in latest)
        for seat, count in enumerate(
            field_readers.read_counts(
                rules, "flowers", fields.get("flowers", 0), self.seat, flower_count(rules)
            )
        ):
            state[at.FLOWER_COUNT + seat] = count
        self._lay_declared()
        where = _("the hands and on the table")
        self._lay_single_kongs(
            field_readers.together(rules, where, *self._face_up, *self._face_down, *hidden)
        )
        at.put_tiles(state, at.SHOWN, 0, field_readers.together(rules, where, *self._face_up))
        return field_readers.together(rules, where, *self._face_up, *self._face_down, *hidden)

    def _lay_declared(self) -> None:
        state = self.state
        given = read_seats("declared", self.fields.get("declared", []), self.rules.seats)
        seats = list(dict.fromkeys(given + self.history.declared))
        is_pending = self.history.state[at.IS_DECLARING] or field_readers.is_set(self.fields, "declaring")
        if is_pending and state[at.SOURCE] != at.DISCARDED:
            raise InputError(
                _("a declaration comes with a discard. Give that as last, or leave out declaring.")
            )
        if is_pending:
            state[at.IS_DECLARING], seats = 1, [seat for seat in seats if seat != state[at.GIVER]]
        if size(self._old_treasures) and not seats:
            raise InputError(
                _(
                    "a treasure is set only once a seat has declared. Add declared, or leave out "
                    "old_treasures."
                )
            )
        state[at.DECLARED] = sum(1 << seat for seat in seats)
        state[at.FIRST_DECLARED] = seats[0] if seats else state[at.FIRST_DECLARED]

    def _lay_single_kongs(self, named: Tiles) -> None:
        """Lay the pi and wild kongs. If only their number is given, they take copies named nowhere else."""
        state = self.state
        laid = [
            [move[1] for by, move in self.history.turns if by == seat and move[0] == LAY_OUT]
            for seat in range(self.rules.seats)
        ]
        for name, field, kinds in (("pi_kongs", at.PI_KONGS, at.PI), ("wild_kongs", at.WILD_KONGS, at.WILD)):
            fitting = members(int(state[kinds]))
            noted = [[kind for kind in laid[seat] if kind in fitting] for seat in range(self.rules.seats)]
            counts, tiles = list(map(len, noted)), [kind for row in noted for kind in row]
            if name in self.fields:
                counts = field_readers.read_counts(
                    self.rules, name, self.fields[name], self.seat, pi_tiles(self.rules)
                )
                if any(count < len(row) for count, row in zip(counts, noted, strict=True)):
                    raise InputError(
                        _("the history has more {name} than that. Correct one of them.", name=term(name))
                    )
                spare = tiles + [
                    kind
                    for copy in range(COPIES)
                    for kind in fitting
                    if count_of(named, kind) + tiles.count(kind) <= copy
                ]
                if sum(counts) > len(spare):
                    raise InputError(
                        _(
                            "there are not enough tiles left for those {name}. Check them, and the "
                            "indicator.",
                            name=term(name),
                        )
                    )
                tiles = spare[: sum(counts)]
            state[field : field + len(counts)] = counts
            self._face_up.append(as_tiles(name, tiles))

    def count_turns(self) -> None:
        """Set how many discards have been made, once the wall is laid.

        Wins in the first turns have bonuses, so a position counts as that early only if everything fits.
        """
        rules, state = self.rules, self.state
        if state[at.PHASE] == at.EXCHANGING or self.has_whole_history():
            state[at.DISCARDS_MADE] = self.history.state[at.DISCARDS_MADE]
            return
        discards = sum(size(at.tiles_at(state, at.DISCARDS, seat)) for seat in range(rules.seats))
        claims = sum(exposed_count(int(state[at.MELDS + seat])) for seat in range(rules.seats))
        is_offered = state[at.PHASE] == at.CLAIMING
        actor = int(state[at.GIVER if is_offered else at.TURN])
        flowers = state[at.FLOWER_COUNT : at.FLOWER_COUNT + SEATS].sum()
        in_order = steps_between(rules, int(state[at.DEALER]), actor) == discards % rules.seats
        fits = in_order and not claims and wall_size(state) == full_wall(rules) - discards - flowers
        made = discards + claims + is_offered
        state[at.DISCARDS_MADE] = made if fits else max(made, SEATS + 1)

    def check_history(self) -> None:
        """Melds and declarations that a history from the dealer's turn lacks need turns before it."""
        state, noted, seats = self.state, self.history.state, range(self.rules.seats)
        has_played = {seat for seat, _move in self.history.turns}
        has_earlier = any(
            meld_count(int(state[at.MELDS + seat])) > meld_count(int(noted[at.MELDS + seat]))
            or (at.is_declared(state, seat) and seat not in has_played)
            for seat in seats
        )
        if not (has_earlier and self.has_whole_history()):
            return
        if "wall" in self.fields:
            raise InputError(
                _(
                    "the wall shows that the history is whole, but it lacks one of the melds or "
                    "declarations. Add those turns, or correct the wall."
                )
            )
        notify(
            _(
                "the history lacks some of the melds or declarations, so earlier turns were taken to "
                "be left out."
            )
        )

    def has_whole_history(self) -> bool:
        state = self.state
        treasures = (state[at.TREASURE] != NO_TILE) + size(self._old_treasures)
        taken = treasures + state[at.FLOWER_COUNT : at.FLOWER_COUNT + SEATS].sum()
        return self.history.is_from_start and bool(wall_size(state) + taken == wall_size(self.history.state))
