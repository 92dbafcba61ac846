"""What the readers of all climbing games share."""

from paiju.games.climbing.text.pieces import ClimbingFieldWriter
from paiju.games.climbing.text.spelling import clarify
from paiju.games.reader import Reader
from paiju.games.text.values import Fields


class ClimbingReader(Reader):
    derived_fields = ("decision", "unseen", "fewest_plays", "winning_team")
    field_writer = ClimbingFieldWriter

    def clarify(self, fields: Fields) -> Fields:
        return clarify(self.rules, fields)
