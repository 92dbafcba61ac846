"""The referee's answers to single questions: what some cards can be, and whether they beat a play."""

from dataclasses import dataclass

from paiju.games.climbing.core.moves import PASS_MOVE
from paiju.games.guandan.core.rules import GuandanRules
from paiju.games.guandan.core.shapes import shape_of
from paiju.games.guandan.text.moves import A_PLAY, Source, read_play
from paiju.games.guandan.text.positions import level_in
from paiju.games.guandan.text.readings import readings_of, stands_for, write_reading
from paiju.games.guandan.text.suits import certain_cards
from paiju.games.guandan.text.summary import read_last
from paiju.games.guandan.text.typed import read_typed
from paiju.games.text.operations import Answer, Operations, named, read_question, ruling
from paiju.games.text.values import Fields
from paiju.games.two_decks.names import clarify, unreadable


@dataclass(frozen=True)
class GuandanOperations:
    rules: GuandanRules

    def by_name(self) -> Operations:
        return named(self.readings, self.beats)

    def readings(self, given: Fields) -> Answer:
        fields = clarify(read_question(given, "level", "cards", optional=["level"]))
        level, typed = level_in(self.rules, fields), read_typed(A_PLAY, fields["cards"])
        for rank in typed.bare:
            raise unreadable(A_PLAY, fields["cards"], rank)
        moves = readings_of(self.rules, certain_cards(A_PLAY, typed, level), level)
        meanings = {write_reading(shape_of(move), level): " ".join(stands_for(move, level)) for move in moves}
        return {"readings": sorted(meanings), "stands_for": meanings}

    def beats(self, given: Fields) -> Answer:
        """Each of the two plays must come from the decks, but not both together."""
        fields = clarify(read_question(given, "level", "play", "last", optional=["level", "last"]))
        level = level_in(self.rules, fields)
        last = read_last(self.rules, fields, level)
        return ruling(
            "beats", lambda: read_play(self.rules, fields["play"], level, last, Source()) != PASS_MOVE
        )
