"""How mahjong looks on a table."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from paiju.games.kernel import Move, State
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import CHOW, CONCEALED_KONG, PUNG, Meld, form_of, tiles_of
from paiju.games.mahjong.basics.rules import next_seat, steps_between, uses
from paiju.games.mahjong.basics.tiles import COPIES, FULL_HAND, KINDS, NO_TILE, SET_SIZE, Tiles, minus, size
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.moves import (
    ACTIONS,
    DECLARE,
    DISCARD,
    EXCHANGE,
    LAY_OUT,
    MAKE_KONG,
    PASS,
    TRADE,
    WIN,
)
from paiju.games.mahjong.core.state import unseen_by
from paiju.games.mahjong.core.wall import wall_kinds, wall_size
from paiju.games.mahjong.options import WIND_WORDS
from paiju.games.mahjong.scoring.dispatch import patterns_of
from paiju.games.mahjong.text import guidance
from paiju.games.mahjong.text.melds import each_meld
from paiju.games.mahjong.text.moves import parse_move, tiles_named, write_move
from paiju.games.mahjong.text.reports import old_treasures
from paiju.games.mahjong.text.settlement import bill_of
from paiju.games.mahjong.text.tiles import listed, read_kinds, write_kinds, write_tile
from paiju.games.scene import FACE_DOWN, Action, Faces, Fact, Guide, Play, Scene, Scenery, Seat, Step, tally
from paiju.games.text.messages import _, in_words, listing

_TAKES = {DISCARD: 1, DECLARE: 1, EXCHANGE: FULL_HAND, TRADE: SET_SIZE}
"""The moves whose tiles are picked from the hand."""
_CLAIMS = {CHOW: "chow", PUNG: "pung"}
_COUNTED = {"flowers": at.FLOWER_COUNT, "pi_kongs": at.PI_KONGS, "wild_kongs": at.WILD_KONGS}


def _faces(tiles: Tiles) -> Faces:
    return [write_tile(kind) for kind in listed(tiles)]


def _face(kind: int) -> Faces:
    return [] if kind == NO_TILE else [write_tile(kind) if kind < KINDS else FACE_DOWN]


def _meld_faces(meld: Meld) -> Faces:
    faces = _faces(tiles_of(meld)) or [FACE_DOWN] * COPIES
    return [FACE_DOWN, *faces[1:-1], FACE_DOWN] if form_of(meld) == CONCEALED_KONG else faces


def _melds(state: State, seat: int) -> list[Faces]:
    return list(map(_meld_faces, each_meld(state[at.MELDS + seat])))


def _has_drawn(state: State, seat: int) -> bool:
    is_own_turn = state[at.PHASE] <= at.ACTING and state[at.TURN] == seat
    return bool(is_own_turn and state[at.TILE] in listed(at.hand_of(state, seat)))


def _is_giving(view: State, seat: int) -> bool:
    return bool(view[at.PHASE] == at.CLAIMING and view[at.GIVER] == seat)


class MahjongScenery(Scenery):
    card_fields = (
        *("hand", "hands", "history", "melds", "discards", "drawn", "last", "indicator", "bonus"),
        *("treasure", "old_treasures", "exchanged", "last_chance"),
    )
    open_card_fields = ("wall",)
    written_cards = re.compile(r"\b(?:[1-9]+[mpsz])+\b")

    def _faces_in(self, written: str) -> Faces:
        return list(map(write_tile, read_kinds("tiles", written)))

    def palette(self) -> Faces:
        return write_kinds(self.rules.kinds)

    def glossary(self) -> dict[str, str]:
        return {part.key: part.chinese for part in patterns_of(self.rules)}

    def next_seat(self, seat: int) -> int:
        return next_seat(self.rules, seat)

    def hand(self, state: State, seat: int) -> Faces:
        kinds = listed(at.hand_of(state, seat))
        if _has_drawn(state, seat):
            kinds.append(kinds.pop(kinds.index(state[at.TILE])))
        return list(map(write_tile, kinds))

    def show(self, view: State, move: Move) -> Play:
        word = "" if move[0] == DISCARD else ACTIONS[move[0]]
        return Play(int(view[at.TURN]), word, list(map(write_tile, tiles_named(move))))

    def actions(self, view: State) -> list[Action]:
        actions = {}
        for move in sorted(self.referee.moves(view), key=lambda move: (move[0] != WIN, move[0] != DISCARD)):
            word, takes = ACTIONS[move[0]], _TAKES.get(move[0], 0)
            text = word if takes else write_move(move)
            cards = [] if takes else self.show(view, move).cards
            actions[text] = Action(word, text, cards, takes, needs=takes if move[0] == TRADE else 0)
            if move[0] == PASS and view[at.PHASE] == at.EXCHANGING:
                label = "done" if view[at.EXCHANGED + view[at.TURN]] else _("Keep all")
                actions[text] = Action(label, text, leaves_cards=True)
        return list(actions.values())

    def in_steps(self, view: State, text: str) -> list[str]:
        """The referee takes an exchange tile by tile, and then a pass."""
        word, kinds = parse_move(text) if view[at.PHASE] == at.EXCHANGING else (None, [])
        if word != ACTIONS[EXCHANGE] or not kinds:
            return [text]
        return [*(write_move((EXCHANGE, kind)) for kind in kinds), ACTIONS[PASS]]

    def guide(self, view: State, seat: int, recent: Sequence[State]) -> Guide:
        legal = self.referee.moves(view) if view[at.TURN] == seat and not _is_giving(view, seat) else []
        return guidance.guide(self.rules, view, seat, self.hand(view, seat), legal, recent)

    def is_quiet(self, state: State, move: Move) -> bool:
        return move[0] == EXCHANGE or super().is_quiet(state, move)

    def routine(self, view: State, last_turn: tuple[State, Move] | None) -> Move | None:
        """A declared hand discards what it draws."""
        first, *others = self.referee.moves(view)
        return first if first[0] == DISCARD and not others and at.is_declared(view, view[at.TURN]) else None

    def _plays(self, step: Step) -> Iterator[Play]:
        """A claim shows only in the meld that it makes."""
        before, move, after = step
        if before[at.PHASE] == at.ACTING and move[0] in (DISCARD, DECLARE, LAY_OUT):
            yield self.show(before, move)
        # The end of a hand turns concealed kongs over, which is no play.
        for seat in range(self.referee.seats if after[at.PHASE] != at.OVER else 0):
            for meld, earlier in zip_longest(*(each_meld(view[at.MELDS + seat]) for view in (after, before))):
                if meld != earlier:
                    yield Play(seat, _CLAIMS.get(form_of(meld), "kong"), _meld_faces(meld))

    def _river(self, views: Sequence[State], seat: int) -> Faces:
        """A seat's discards, in the order of discarding as far as that is known."""
        piles = list(dict.fromkeys(at.tiles_at(view, at.DISCARDS, seat) for view in views))
        added = [piles[0], *map(minus, piles[1:], piles)]
        return [face for tiles in added for face in _faces(tiles)]

    def _seat(self, views: Sequence[State], seat: int) -> Seat:
        view, rules = views[-1], self.rules
        place = steps_between(rules, int(view[at.DEALER]), seat)
        marks = {"dealer": place == 0, "declared": at.must_be_ready(view, seat)}
        counts = {in_words(name): int(view[field + seat]) for name, field in _COUNTED.items()}
        return Seat(
            size(at.hand_of(view, seat)) or at.held_count(view, seat),
            WIND_WORDS[place] if uses(rules, features.WIND_ROUNDS) else "",
            [tag for tag, is_so in marks.items() if is_so]
            + [listing([tag, count], " ") for tag, count in counts.items() if count],
            melds=_melds(view, seat),
            discards=self._river(views, seat),
        )

    def _scene(self, view: State, seat: int, steps: Sequence[Step]) -> Scene:
        rules, views = self.rules, [*(step.before for step in steps), view]
        seats = [self._seat(views, other) for other in range(rules.seats)]
        plays = [play for step in steps for play in self._plays(step)]
        self._lay_latest(view, seats, plays)
        return Scene(
            seats,
            self._facts(view, []),
            _rounds(plays),
            tally(self.palette(), _faces(unseen_by(rules, view, seat))),
            bill_of(rules, view) if view[at.PHASE] == at.OVER else [],
            write_kinds(int(view[at.WILD])),
            _has_drawn(view, seat),
        )

    def _uncover(self, scene: Scene, state: State, is_puzzle: bool) -> None:
        for seat, shown in enumerate(scene.seats):
            shown.melds = _melds(state, seat)
        if is_puzzle:
            scene.facts = self._facts(state, [face for kind in wall_kinds(state) for face in _face(kind)])

    def _lay_latest(self, view: State, seats: list[Seat], plays: list[Play]) -> None:
        """The last discard lies apart from the others until the next one comes."""
        if view[at.PHASE] == at.CLAIMING:
            giver, is_added = int(view[at.GIVER]), view[at.SOURCE] == at.ADDED_TO_PUNG
            word = ACTIONS[MAKE_KONG] if is_added else ACTIONS[DECLARE] if view[at.IS_DECLARING] else ""
            seats[giver].play = Play(giver, word, _face(view[at.TILE]))
        elif plays and view[at.PHASE] != at.OVER:
            latest, owner = plays[-1], seats[plays[-1].seat]
            owner.play = latest if len(latest.cards) == 1 else Play(latest.seat, latest.word)
            if latest.word != ACTIONS[LAY_OUT] and owner.discards[-1:] == latest.cards:
                owner.discards.pop()

    def _facts(self, view: State, wall: Faces) -> list[Fact]:
        rules = self.rules
        is_on = uses(rules, features.TREASURE) and view[at.PHASE] != at.OVER
        earlier = old_treasures(rules, view) if is_on else ""
        shown = {
            "indicator" if uses(rules, features.WILDS) else "bonus": _face(view[at.INDICATOR]),
            "wild": write_kinds(int(view[at.WILD])),
            "pi": write_kinds(int(view[at.PI])),
            "treasure": _face(view[at.TREASURE]),
            _("Earlier treasures"): self._faces_in(earlier) if earlier else [],
            _("Pung on offer"): _face(view[at.OFFER]),
        }
        return [
            Fact("wall", str(wall_size(view)), wall),
            *(
                [Fact(in_words("round_wind"), WIND_WORDS[rules.round_wind])]
                if uses(rules, features.WIND_ROUNDS)
                else []
            ),
            *(Fact(label, cards=faces) for label, faces in shown.items() if faces),
        ]


def _rounds(plays: list[Play]) -> list[list[Play]]:
    """Group plays into rounds. A new round starts when a seat comes again."""
    rounds: list[list[Play]] = []
    for play in plays:
        if not rounds or (
            play.seat != rounds[-1][-1].seat and any(play.seat == each.seat for each in rounds[-1])
        ):
            rounds.append([])
        rounds[-1].append(play)
    return rounds
