"""The position fields that every climbing game takes, as flags, file keys and engine fields."""

from paiju.games.spec import Field
from paiju.games.text.messages import _

HAND = Field("hand", _("The cards that you hold now."))
DEALT_HAND = Field("hand", _("The cards that you were dealt."))
SEAT = Field("seat", _("Your seat, from 0, in order of play."))
HISTORY = Field("history", _("Every turn since the first lead, passes too."), is_list=True)
SUMMARY = (
    Field("gone", _("Instead of the history: all cards played so far.")),
    Field("counts", _("Instead of the history: how many cards each seat holds, from seat 0."), is_list=True),
)
STANDING = (
    Field("last", _("The play to beat. Leave it out for a lead.")),
    Field("last_by", _("The seat that made the play to beat: by default the seat before.")),
)
TURN = Field("turn", _("With open hands, the seat to act: by default 0."))
