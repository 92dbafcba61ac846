"""The turns that a player has noted, played through the referee.

The hands are not known. So each seat holds nothing, and is lent just the tiles that its move shows.
"""

from collections.abc import Iterator, Sequence

from paiju.games import kernel
from paiju.games.errors import InputError
from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics import features, melds
from paiju.games.mahjong.basics.melds import CHOW, CONCEALED_KONG, KONG, PUNG, UNSEEN_KIND
from paiju.games.mahjong.basics.rules import SEA_TILES, Rules, next_seat, seat_before, uses
from paiju.games.mahjong.basics.tiles import COPIES, FLOWER, NO_TILE, NOTHING, SET_SIZE, count_of, has
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.claims import unmeldable
from paiju.games.mahjong.core.moves import (
    CLAIM_CHOW,
    CLAIM_PUNG,
    DECLARE,
    DISCARD,
    LAY_OUT,
    MAKE_KONG,
    MOVE_ROWS,
    PASS_MOVE,
)
from paiju.games.mahjong.core.referee import offer
from paiju.games.mahjong.core.wall import full_wall, row_end, share_out, wall_size
from paiju.games.mahjong.hidden.views import hide_from
from paiju.games.mahjong.text.melds import TypedMeld, form_of_kinds
from paiju.games.mahjong.text.moves import CONCEALED, EXPOSED, kong_named, parse_move, tiles_named
from paiju.games.mahjong.text.positions.split_turns import cut_meld, rejoined
from paiju.games.mahjong.text.tiles import as_tiles, members, say_tile
from paiju.games.past import Trail
from paiju.games.text.messages import _, sentences, term
from paiju.games.text.turns import ended_at, read_turns, replay, split_turn

MOST_TURNS = 600


class History:
    """It may begin at any seat's turn, for people often note only the latest turns."""

    def __init__(self, rules: Rules, start: State, listed: Sequence[TypedMeld]) -> None:
        """`listed` has the melds that the position names apart, which may be from before the history."""
        # The treasure and the lucky swaps hang on tiles that nobody has seen.
        self._rules = rules._replace(features=rules.features & ~features.TREASURE, lucky_percent=0)
        self._listed = listed
        self.state = start.copy()
        self.state[at.HEAD], self.state[at.TAIL] = row_end(rules) - full_wall(rules), row_end(rules)
        share_out(rules, self.state, next_seat(rules, int(start[at.DEALER])))
        self.trail: Trail = []
        self.typed: list[object] = []
        """The entry that each step of the trail was read from."""
        self.declared: list[int] = []

    @property
    def turns(self) -> list[tuple[int, Move]]:
        return [(int(state[at.TURN]), move) for state, move in self.trail]

    @property
    def is_from_start(self) -> bool:
        return bool(self.trail) and self.turns[0][0] == self.state[at.DEALER]

    @property
    def has_offer(self) -> bool:
        return bool(self.state[at.PHASE] == at.CLAIMING)

    def read(self, value: object) -> None:
        entries = rejoined(read_turns("history", value, MOST_TURNS))
        taken = replay(
            self._whole_turns(entries),
            self._take,
            lambda number, _entry: _("turn {number} of the history", number=number),
        )
        if self.state[at.PHASE] == at.OVER:
            raise ended_at(len(taken))

    def _whole_turns(self, entries: list[object]) -> Iterator[object]:
        """Split at spaces, `2:pung 5m` may be one turn or two. What follows tells, or else the table."""
        place = 0
        while place < len(entries):
            cut = cut_meld(entries[place : place + 3], self._rules.seats)
            is_one = cut and (self._could_name(cut.word, cut.tile) if cut.is_one is None else cut.is_one)
            yield f"{entries[place]} {entries[place + 1]}" if is_one else entries[place]
            place += 2 if is_one else 1

    def _could_name(self, word: str, tile: int) -> bool:
        state, seats = self.state, range(self._rules.seats)
        is_punged = any(has(melds.kinds_of_form(int(state[at.MELDS + seat]), PUNG), tile) for seat in seats)
        return tile == state[at.TILE] or (word == "kong" and (is_punged or has(unmeldable(state), tile)))

    def pass_offer(self) -> None:
        """Nobody claims the tile on offer, if there is one, and the next draw is made."""
        if self.has_offer:
            self._apply(PASS_MOVE)
        if self.state[at.PHASE] == at.OVER:
            raise InputError(
                _("the wall has run out by then, so the game is over. Give an earlier position.")
            )

    def act(self, seat: int | None, word: str, kinds: list[int]) -> None:
        """A seat's own turn. None stands for whichever seat has it."""
        self.pass_offer()
        state = self.state
        if seat not in (None, state[at.TURN]) and self.trail:
            raise InputError(sentences(self._whose_turn(seat), _("Add the turns in between.")))
        state[at.TURN] = state[at.TURN] if seat is None else seat
        if word == "kong":
            self._own_kong(kinds)
        elif word == "pass" or state[at.SOURCE] == at.FROM_SEA:
            self._pass_sea_tile(kinds[0])
        else:
            self._make((DECLARE if word == "ready" else DISCARD, kinds[0]), kinds)

    def _whose_turn(self, named: int | None) -> str:
        seat = int(self.state[at.TURN])
        if self.state[at.SOURCE] == at.AFTER_CLAIM:
            return _(
                "seat {seat} must discard after its claim, and not seat {named}.", seat=seat, named=named
            )
        return _("seat {seat} is to play, and not seat {named}.", seat=seat, named=named)

    def seen_trail(self, view: State) -> Trail:
        """The turns as the viewer saw them, but for its hand. The wall is counted back from the view's."""
        seat, trail = int(view[at.TURN]), []
        for state, move in self.trail:
            if state[at.PHASE] == at.ACTING or state[at.TURN] == seat:
                seen = state.copy()
                hide_from(self._rules, seen, seat)
                seen[at.HEAD] += wall_size(self.state) - wall_size(view)
                trail.append((seen, kernel.as_shown(self._rules, seen, move)))
        return trail

    def _take(self, entry: object) -> None:
        seat, text = split_turn(entry, self._rules.seats)
        word, kinds = parse_move(text)
        if FLOWER in kinds:
            raise InputError(_("flowers are no turns. Give their number as flowers."))
        if word == "pass" and not kinds:
            return
        if word == "kong" and (sort := kong_named(text)):
            self._named_kong(seat, kinds, sort)
        elif word in ("chow", "pung") or (word == "kong" and self._is_claimed_kong(seat, kinds)):
            self._claim(seat, word, kinds)
        elif word == "kong" or (word in (None, "discard", "ready", "pass") and len(kinds) == 1):
            self.act(seat, word or "discard", kinds)
        else:
            raise InputError(_("a turn is a discard, ready with its discard, chow, pung or kong."))
        self.typed.append(entry)

    def _named_kong(self, named: int | None, kinds: list[int], sort: str) -> None:
        is_offered = self.has_offer and self.state[at.SOURCE] == at.DISCARDED
        if sort == EXPOSED and is_offered and set(kinds) <= {self.state[at.TILE]}:
            self._claim(named, "kong", kinds)
            return
        self.pass_offer()
        seat = int(self.state[at.TURN]) if named is None else named
        for kind in kinds[:1]:
            self._lay_earlier_pung(seat, kind)
        pungs = members(melds.kinds_of_form(int(self.state[at.MELDS + seat]), PUNG))
        kinds = pungs if sort != CONCEALED and not kinds and len(pungs) == 1 else kinds
        is_added = bool(kinds) and kinds[0] in pungs
        if is_added == (sort == CONCEALED) and not (kinds and has(unmeldable(self.state), kinds[0])):
            raise InputError(
                _(
                    "seat {seat} has no such {sort} kong to make here. Check it, and give its tile.",
                    seat=seat,
                    sort=term(sort, "kong"),
                )
            )
        self.act(named, "kong", kinds)

    def _is_claimed_kong(self, seat: int | None, kinds: list[int]) -> bool:
        """With no tiles named, the kong of the seat that draws next is a concealed one."""
        state = self.state
        if not self.has_offer or state[at.SOURCE] != at.DISCARDED or has(unmeldable(state), state[at.TILE]):
            return False
        if kinds:
            return state[at.TILE] in kinds
        return seat not in (None, next_seat(self._rules, int(state[at.GIVER])))

    def _claim(self, named: int | None, word: str, kinds: list[int]) -> None:
        rules, state = self._rules, self.state
        giver, tile = int(state[at.GIVER]), int(state[at.TILE])
        is_open = self.has_offer and state[at.SOURCE] == at.DISCARDED
        if not self.trail:
            raise InputError(
                _(
                    "a history cannot start with a {claim}. Start with the discard that was claimed.",
                    claim=term(word),
                )
            )
        if not is_open or named == giver or (named is None and word != "chow" and rules.seats > 2):
            raise InputError(
                _(
                    "a {claim} follows another seat's discard. Name the seat, as in 2:{claim}.",
                    claim=term(word),
                )
            )
        seat = next_seat(rules, giver) if named is None else named
        if word == "chow" and seat != next_seat(rules, giver):
            raise InputError(
                _(
                    "seat {seat} can chow only from seat {before}, and that discard is seat {giver}'s. "
                    "Check the seats.",
                    seat=seat,
                    before=seat_before(rules, seat),
                    giver=giver,
                )
            )
        move = _claim_move(word, kinds, tile)
        held = tiles_named(move)
        held.remove(tile)
        state[at.TURN] = seat
        self._make(move, held)

    def _own_kong(self, kinds: list[int]) -> None:
        state, seat = self.state, int(self.state[at.TURN])
        if len(set(kinds)) > 1 or len(kinds) > COPIES:
            raise InputError(_("a kong is of one kind. Give its tiles, as in kong5555m."))
        if not kinds:
            self._unseen_kong(seat)
        elif has(unmeldable(state), kinds[0]):
            if len(kinds) > 1:
                raise InputError(_("each pi or wild is a kong by itself. Give one in each turn."))
            self._make((LAY_OUT, kinds[0]), kinds)
        else:
            self._lay_earlier_pung(seat, kinds[0])
            is_added = has(melds.kinds_of_form(int(state[at.MELDS + seat]), PUNG), kinds[0])
            self._make((MAKE_KONG, kinds[0]), kinds[:1] * (1 if is_added else COPIES))

    def _unseen_kong(self, seat: int) -> None:
        """Any kind of which no tile has been shown stands in for the real one."""
        free = members(self._rules.kinds & ~unmeldable(self.state))
        kind = min(free, key=self._copies_known)
        self._make((MAKE_KONG, kind), [kind] * COPIES)
        made = int(self.state[at.MELDS + seat])
        unseen = melds.new_meld(CONCEALED_KONG, UNSEEN_KIND, seat)
        self.state[at.MELDS + seat] = melds.with_meld_at(made, melds.meld_count(made) - 1, unseen)

    def _lay_earlier_pung(self, seat: int, kind: int) -> None:
        made = int(self.state[at.MELDS + seat])
        for meld in self._listed:
            is_wanted = (meld.owner, meld.kind) == (seat, kind) and meld.form in (PUNG, KONG)
            if is_wanted and not self._copies_known(kind) and melds.sets_needed(made):
                self.state[at.MELDS + seat] = melds.with_meld(made, melds.new_meld(PUNG, kind, seat))
                at.show(self.state, as_tiles(_("the pung"), [kind] * SET_SIZE))

    def _pass_sea_tile(self, tile: int) -> None:
        state = self.state
        if not uses(self._rules, features.SEA) and state[at.SOURCE] != at.FROM_SEA:
            raise InputError(_("a pass shows no tile in these rules. For a discard, give just the tile."))
        if state[at.SOURCE] == at.FROM_WALL:
            # Earlier turns have been left out, and this is the first draw from the sea.
            state[at.SOURCE], state[at.HEAD] = at.FROM_SEA, state[at.TAIL] - (SEA_TILES - 1)
        self._make(PASS_MOVE, [tile])

    def _copies_known(self, kind: int) -> int:
        packed = (int(self.state[at.MELDS + seat]) for seat in range(self._rules.seats))
        is_concealed = any(has(melds.kinds_of_form(each, CONCEALED_KONG), kind) for each in packed)
        return count_of(at.in_sight(self.state), kind) + COPIES * is_concealed

    def _make(self, move: Move, held: list[int]) -> None:
        """Make a move of the seat to act, for which it must hold these tiles."""
        state, seat = self.state, int(self.state[at.TURN])
        for kind in held:
            if self._copies_known(kind) + held.count(kind) > COPIES:
                raise InputError(
                    _(
                        "that makes a fifth {tile}, and a set has four. Check the turns.",
                        tile=say_tile(kind),
                    )
                )
        before, is_claim = state.copy(), self.has_offer
        at.set_hand(state, seat, as_tiles(_("the turn"), held))
        state[at.TILE] = state[at.TILE] if is_claim else held[0]
        if len(held) > at.held_count(state, seat) or not self._is_legal(move):
            raise InputError(sentences(self._why_not(seat, move), _("Check the turns.")))
        self.trail.append((before, move))
        self.declared += [seat] * (move[0] == DECLARE)
        if move[0] in (DISCARD, DECLARE) or (move[0] == MAKE_KONG and len(held) == 1):
            offer(state, seat, move)
        else:
            self._apply(move)

    def _is_legal(self, move: Move) -> bool:
        """Only its owner knows whether a hand is ready, so a declaration is judged as its discard."""
        if move[0] == DECLARE:
            may_declare = uses(self._rules, features.DECLARING) and self.state[at.TURN] not in self.declared
            return may_declare and self._is_legal((DISCARD, move[1]))
        moves = kernel.new_move_list(MOVE_ROWS)
        return move in kernel.as_moves(moves[: kernel.list_moves(self._rules, self.state, moves)])

    def _why_not(self, seat: int, move: Move) -> str:
        if seat in self.declared:
            return _("seat {seat} has declared ready, so it can only discard what it draws.", seat=seat)
        if move[0] == DECLARE:
            return _("nobody declares ready in these rules.")
        if self.state[at.SOURCE] == at.AFTER_CLAIM:
            return _("seat {seat} must discard after its claim.", seat=seat)
        if not melds.sets_needed(int(self.state[at.MELDS + seat])):
            return _("seat {seat} has four melds already.", seat=seat)
        if any(has(unmeldable(self.state), kind) for kind in tiles_named(move)) and move[0] != LAY_OUT:
            return _("a wild or a pi cannot be melded.")
        return _("the wall is too short for that.")

    def _apply(self, move: Move) -> None:
        """Make the move, with all others passing, and forget the tile that is drawn next."""
        state = self.state
        kernel.apply(self._rules, state, move)
        while self.has_offer:
            kernel.apply(self._rules, state, PASS_MOVE)
        for seat in range(self._rules.seats):
            at.set_hand(state, seat, NOTHING)
        state[at.TILE] = NO_TILE


def _claim_move(word: str, kinds: list[int], tile: int) -> Move:
    """A claim may leave out the discard, and a pung or kong all its tiles."""
    if word == "chow":
        tiles = kinds if len(kinds) >= SET_SIZE else [*kinds, tile]
        if tile in tiles and form_of_kinds(tiles) == CHOW:
            return CLAIM_CHOW, min(tiles)
    elif set(kinds) <= {tile} and len(kinds) <= (SET_SIZE if word == "pung" else COPIES):
        return (CLAIM_PUNG if word == "pung" else MAKE_KONG), tile
    raise InputError(
        _(
            "that is no {claim} of the last discard. Give its tiles, as in chow456m or pung555m.",
            claim=term(word),
        )
    )
