"""A game as the rest of the package sees it: its referee, and a part for each other job."""

import math
from dataclasses import dataclass
from typing import Any

from paiju.games import kernel
from paiju.games.encoding import Encoding
from paiju.games.errors import InputError, meaning, quote
from paiju.games.insights import Insights
from paiju.games.kernel import State
from paiju.games.ledger_rules import LedgerRules
from paiju.games.match_rules import MatchRules
from paiju.games.notation import Notation
from paiju.games.past import NO_PAST, Past, Trail, as_past, seen_by
from paiju.games.reader import Reader
from paiju.games.referee import Referee
from paiju.games.runtime.rng import new_stream
from paiju.games.scene import Scenery
from paiju.games.spec import read_given
from paiju.games.text.messages import _, listing, term
from paiju.games.text.operations import Operations
from paiju.games.text.values import Fields

_MOVE_COUNT = "move_count"


@dataclass(frozen=True)
class Position:
    """A state with a seat to act. Unless `face_up`, it holds only what that seat knows."""

    game: "Game"
    state: State
    face_up: bool
    past: Past = NO_PAST

    @property
    def seat(self) -> int:
        return self.game.to_act(self.state)

    def hidden(self) -> "Position":
        """The same position as the seat to act sees it."""
        if not self.face_up:
            return self
        game, seat = self.game, self.seat
        return Position(game, game.observe(self.state, seat), False, seen_by(game.rules, self.past, seat))

    def facts(self) -> dict[str, Any]:
        return self.game.insights.facts(self.state, self.face_up)


class Game(Referee):
    """A subclass sets the attributes of `Referee`, and then these parts."""

    notation: Notation
    reader: Reader
    insights: Insights
    scenery: Scenery
    encoding: Encoding
    operations: Operations
    """The game's own questions about its rules, by their names in the engine."""
    match_rules: MatchRules | None = None
    ledger_rules: LedgerRules | None = None

    def deal(self, seed: int, number: int, cards: Fields | None = None) -> State:
        """With `cards` from `Reader.read_deal`, the seed decides only what those leave open."""
        state = self.new_state()
        kernel.deal(self.rules, state, new_stream(seed, number))
        if cards is not None:
            self.reader.stack(state, cards)
        return state

    def payoff_range(self, view: State, seat: int) -> tuple[float, float]:
        """The least and the most that a seat can still get, in a game whose rules bound that closely."""
        return -math.inf, math.inf

    @property
    def derived_fields(self) -> set[str]:
        """What a written view has beside the position fields."""
        return {*self.reader.derived_fields, _MOVE_COUNT}

    def read_position(self, given: Fields) -> Position:
        """A position from one seat or with open hands, whichever the fields describe."""
        derived = {name: value for name, value in given.items() if name in self.derived_fields}
        known, is_open = self.spec.read_position_fields({**given, **dict.fromkeys(derived)})
        fields = self.reader.clarify(known)
        if is_open:
            position = self._read_open_position(fields)
        else:
            trail: Trail = []
            view = self.reader.read_view(fields, trail)
            position = Position(self, view, False, as_past(trail))
        self._check_derived(position, derived)
        return position

    def _check_derived(self, position: Position, derived: Fields) -> None:
        if not derived:
            return
        facts = position.facts() | {_MOVE_COUNT: len(self.moves(position.state))}
        for name, value in derived.items():
            if value not in (None, facts.get(name), str(facts.get(name))):
                raise InputError(
                    _(
                        "{name} follows from the other fields, which make it {fact} and not {value}. "
                        "Leave it out.",
                        name=term(name),
                        fact=self._quote_fact(facts.get(name)),
                        value=quote(value),
                    )
                )

    def _quote_fact(self, fact: object) -> str:
        items = fact if isinstance(fact, list) else ["none" if fact is None else fact]
        return meaning(
            quote(fact), listing(self.notation.say(item) if isinstance(item, str) else item for item in items)
        )

    def read_open_position(self, given: Fields) -> Position:
        fields = read_given(_("field of an open-hand position"), given, self.spec.open_fields)
        return self._read_open_position(self.reader.clarify(fields))

    def _read_open_position(self, fields: Fields) -> Position:
        return Position(self, self.reader.read_open_state(fields), face_up=True)


def match_rules_of(game: Game) -> MatchRules:
    """Refuses a game that has no matches."""
    if game.match_rules is None:
        raise InputError(
            _("the deals of {game} do not make up a match; play them one by one.", game=term(game.spec.name))
        )
    return game.match_rules
