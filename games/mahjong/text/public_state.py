"""The part of a position that every seat sees, from its fields into a state."""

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
)
from paiju.games.mahjong.basics.rules import FLOWERS, SEATS, Rules, seat_before, steps_between, uses
from paiju.games.mahjong.basics.tiles import COPIES, Tiles, copies, count_of, has, size
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.claims import unmeldable
from paiju.games.mahjong.core.dealing import indicate
from paiju.games.mahjong.core.wall import full_wall, wall_size
from paiju.games.mahjong.scoring.payment import CONCEALED_KONG_FEE, EXPOSED_KONG_FEE
from paiju.games.mahjong.text import field_readers
from paiju.games.mahjong.text.history import History
from paiju.games.mahjong.text.melds import each_meld, packed, read_melds
from paiju.games.mahjong.text.tiles import as_tiles, members, read_kinds, read_tile, read_tiles
from paiju.games.text.seats import read_seats, seat_field, split_label
from paiju.games.text.values import Fields, read_list, tidy

PI_TILES = 2 * COPIES - 1


class PublicState:
    """Builds a state from the public fields. Whatever they name no seat for belongs to `seat`."""

    def __init__(self, rules: Rules, fields: Fields, seat: int) -> None:
        self.rules, self.fields, self.seat = rules, fields, seat
        self.state = state = np.zeros(at.STATE_SIZE, np.int64)
        at.clear(state, field_readers.read_dealer(rules, fields))
        self.indicator = field_readers.read_indicator(rules, fields)
        if self.indicator is not None:
            indicate(rules, state, self.indicator)
        self.history = History(rules, unmeldable(state), int(state[at.DEALER]))
        self.history.read(fields.get("history", []))
        self._face_up: list[Tiles] = [
            at.shown(state),
            read_tiles("old_treasures", fields.get("old_treasures", "")),
        ]
        self._face_down: list[Tiles] = []

    def lay_melds(self, sees_all: bool) -> None:
        rules, state = self.rules, self.state
        typed = (
            read_melds(self.fields["melds"], rules.seats) if "melds" in self.fields else self.history.melds
        )
        for seat in range(rules.seats):
            own = [meld for meld in typed if (self.seat if meld.owner is None else meld.owner) == seat]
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

    def lay_offer(self) -> None:
        """Lay the discard that may be claimed. There must be one when no seat has a tile to discard."""
        rules, fields, state, noted = self.rules, self.fields, self.state, self.history.offer
        if "last" not in fields and not noted:
            raise InputError(
                "nobody is to move. Add the drawn tile to the hand, or give the discard to claim as last."
            )
        tile = noted[0] if noted and "last" not in fields else read_tile("last", fields["last"])
        if noted and noted[0] != tile:
            self.history.leave_offer()
        giver = self.history.offer[1] if self.history.offer else seat_before(rules, self.seat)
        self.history.offer = None
        state[at.PHASE], state[at.TILE] = at.CLAIMING, tile
        state[at.GIVER] = state[at.TURN] = seat_field(fields, "last_by", giver, rules.seats)
        state[at.SOURCE] = (
            at.ADDED_TO_PUNG if field_readers.read_special(fields) == "rob_kong" else at.DISCARDED
        )
        pungs = kinds_of_form(int(state[at.MELDS + state[at.GIVER]]), PUNG)
        if state[at.SOURCE] == at.ADDED_TO_PUNG and not has(pungs, tile):
            raise InputError(
                f"only a kong added to a pung can be robbed. Add that of seat {state[at.GIVER]} to melds."
            )
        self._face_down.append(copies(tile, 1))

    def lay_turn(self, seat: int, kinds: list[int]) -> None:
        """Give the turn to a seat that has just drawn or claimed, and now holds these tiles."""
        fields, state, word = self.fields, self.state, self.history.last_word
        if "last" in fields:
            raise InputError(
                f"seat {seat} holds a tile too many to claim a discard. Take one out, or leave out last."
            )
        special, drawn = field_readers.read_special(fields), tidy(str(fields.get("drawn", ""))).lower()
        state[at.TURN] = seat
        if drawn == "none" or (not drawn and word in ("chow", "pung")):
            state[at.SOURCE] = at.AFTER_CLAIM
            return
        state[at.TILE] = read_tile("drawn", drawn) if drawn else kinds[-1]
        if state[at.TILE] not in kinds:
            raise InputError(f"the drawn tile {quote(drawn)} is not in the hand. Add it there.")
        is_replacement = special == "kong_draw" or (word == "kong" and self.history.turn == seat)
        state[at.SOURCE] = (
            at.FROM_SEA if special == "sea" else at.FOR_KONG if is_replacement else at.FROM_WALL
        )

    def lay_rest(self, *hidden: Tiles) -> Tiles:
        """Lay the discards, flowers, declarations and single kongs. Returns all tiles, with `hidden`."""
        rules, fields, state = self.rules, self.fields, self.state
        self.history.leave_offer()
        for seat, kinds in enumerate(self._discards()):
            self._face_up.append(as_tiles("discards", kinds))
            at.put_tiles(state, at.DISCARDS, seat, self._face_up[-1])
            state[at.PASSED + seat] = self.history.passed[seat] | sum(1 << kind for kind in kinds[-1:])
        for seat, count in enumerate(
            field_readers.read_counts(rules, "flowers", fields.get("flowers", 0), self.seat, FLOWERS)
        ):
            state[at.FLOWER_COUNT + seat] = count
        self._lay_declared()
        where = "the hands and on the table"
        self._lay_single_kongs(
            field_readers.together(rules, where, *self._face_up, *self._face_down, *hidden)
        )
        at.put_tiles(state, at.SHOWN, 0, field_readers.together(rules, where, *self._face_up))
        return field_readers.together(rules, where, *self._face_up, *self._face_down, *hidden)

    def _discards(self) -> list[list[int]]:
        rules = self.rules
        if "discards" not in self.fields:
            return self.history.discards[: rules.seats]
        items = read_list("discards", self.fields["discards"])
        entries = [split_label(item, rules.seats) for item in items]
        is_labelled = any(label is not None for label, _ in entries)
        if not is_labelled and len(items) == rules.seats:
            return [read_kinds("discards", item) for item in items]
        rows: list[list[int]] = [[] for _ in range(rules.seats)]
        if not is_labelled:
            # Whose they are is not known, so they are shared out.
            kinds = read_kinds("discards", [str(item) for item in items])
            return [kinds[seat :: rules.seats] for seat in range(rules.seats)]
        seat = self.seat
        for label, tiles in entries:
            seat = seat if label is None else label
            rows[seat] += read_kinds("discards", tiles)
        return rows

    def _lay_declared(self) -> None:
        state = self.state
        seats = read_seats("declared", self.fields.get("declared", self.history.declared), self.rules.seats)
        is_pending = self.history.last_word == "ready" or field_readers.is_set(self.fields, "declaring")
        if is_pending and state[at.PHASE] == at.CLAIMING:
            state[at.IS_DECLARING], seats = 1, [seat for seat in seats if seat != state[at.GIVER]]
        state[at.DECLARED] = sum(1 << seat for seat in seats)
        state[at.FIRST_DECLARED] = seats[0] if seats else state[at.FIRST_DECLARED]

    def _lay_single_kongs(self, named: Tiles) -> None:
        """Lay the pi and wild kongs. If only their number is given, they take copies named nowhere else."""
        state, laid = self.state, self.history.laid_out
        for name, field, kinds in (("pi_kongs", at.PI_KONGS, at.PI), ("wild_kongs", at.WILD_KONGS, at.WILD)):
            fitting = members(int(state[kinds]))
            noted = [[kind for kind in laid[seat] if kind in fitting] for seat in range(self.rules.seats)]
            counts, tiles = list(map(len, noted)), [kind for row in noted for kind in row]
            if name in self.fields:
                counts = field_readers.read_counts(self.rules, name, self.fields[name], self.seat, PI_TILES)
                spare = [kind for copy in range(COPIES) for kind in fitting if count_of(named, kind) <= copy]
                if sum(counts) > len(spare):
                    raise InputError(
                        f"there are not enough tiles left for those {name}. Check them, and the indicator."
                    )
                tiles = spare[: sum(counts)]
            state[field : field + len(counts)] = counts
            self._face_up.append(as_tiles(name, tiles))

    def count_turns(self) -> None:
        """Set how many discards have been made, once the wall is laid.

        Wins in the first turns have bonuses, so a position counts as that early only if everything fits.
        """
        rules, state = self.rules, self.state
        discards = sum(size(at.tiles_at(state, at.DISCARDS, seat)) for seat in range(rules.seats))
        claims = sum(exposed_count(int(state[at.MELDS + seat])) for seat in range(rules.seats))
        is_offered = state[at.PHASE] == at.CLAIMING
        actor = int(state[at.GIVER if is_offered else at.TURN])
        flowers = state[at.FLOWER_COUNT : at.FLOWER_COUNT + SEATS].sum()
        in_order = steps_between(rules, int(state[at.DEALER]), actor) == discards % rules.seats
        fits = in_order and not claims and wall_size(state) == full_wall(rules) - discards - flowers
        made = discards + claims + is_offered
        state[at.DISCARDS_MADE] = made if fits else max(made, SEATS + 1)
