"""An evening of mahjong: which kongs count, and how the deal passes."""

from collections.abc import Sequence
from typing import Any

from paiju.games.errors import InputError
from paiju.games.kernel import NOBODY
from paiju.games.ledger_rules import Kongs, LedgerRules
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.rule_sets import MCR, NORTHEAST, TWO_PLAYER
from paiju.games.mahjong.basics.rules import Rules, uses
from paiju.games.mahjong.basics.tiles import NO_TILE
from paiju.games.mahjong.basics.wilds import wild_of
from paiju.games.mahjong.text.field_readers import read_indicator
from paiju.games.mahjong.text.next_hand import options_after
from paiju.games.mahjong.text.operations import MahjongOperations
from paiju.games.mahjong.text.patterns import named_patterns
from paiju.games.referee import Referee
from paiju.games.text.messages import _, spelt, term
from paiju.games.text.values import Fields

_OF_FOUR = ("exposed", "concealed")
_SAYS_WHAT = ("hand", "patterns", "fan", "kind", "event", "seven_pairs")


class MahjongLedgerRules(LedgerRules):
    rules: Rules
    seat_fields = ("winner", "discarder", "dealer", "liable", "opened")

    def __init__(self, referee: Referee) -> None:
        super().__init__(referee)
        rules = self.rules
        self._score = MahjongOperations(referee.spec, rules).score
        doubles = rules.rule_set == NORTHEAST and not uses(rules, features.CHIPS)
        self.kong_kinds = _OF_FOUR if doubles or uses(rules, features.KONG_FEES) else ()
        if uses(rules, features.DOUBLINGS):
            self.kong_kinds = (*_OF_FOUR, "pi", "wild")

    def patterns(self) -> dict[str, str]:
        return {part.key: spelt(part.name, part.chinese) for part in named_patterns(self.rules)}

    def kong_fees(self, seat: int, kind: str) -> list[int]:
        if not uses(self.rules, features.KONG_FEES):
            return [0] * self.rules.seats
        gains: list[int] = self._score({"event": f"{kind}_kong", "seat": seat})["deltas"]
        return gains

    def settle(self, fields: Fields, kongs: Kongs) -> dict[str, Any]:
        """Where nothing says what the hand was, it is a plain one."""
        if str(fields.get("event")).endswith(("kong", "杠")):
            raise InputError(_("a kong ends no hand. Enter it as a kong."))
        plain = {} if fields.keys() & _SAYS_WHAT else self._plain_win(fields)
        return self._score({**fields, **plain, **self._kong_counts(fields, kongs)})

    def _plain_win(self, fields: Fields) -> Fields:
        """MCR has none."""
        if self.rules.rule_set == TWO_PLAYER:
            return {"fan": 0} if "discarder" in fields else {"patterns": ["self_drawn"]}
        return {} if self.rules.rule_set == MCR else {"patterns": [named_patterns(self.rules)[0].key]}

    def _kong_counts(self, fields: Fields, kongs: Kongs) -> dict[str, list[int]]:
        """A kong that was paid for at once is done with, and so is one that the tiles will show."""
        is_shown = "hand" in fields and not uses(self.rules, features.DOUBLINGS)
        kinds = () if is_shown or uses(self.rules, features.KONG_FEES) else {kind for _seat, kind in kongs}
        counts = {
            f"{kind}_kongs": [kongs.count((seat, kind)) for seat in range(self.rules.seats)] for kind in kinds
        }
        for name in counts.keys() & fields.keys():
            raise InputError(
                _("this hand's kongs are in the ledger already. Leave out {name}.", name=term(name))
            )
        return counts

    def next_hand(
        self, played: int, winner: int | None, fields: Fields, gains: Sequence[int]
    ) -> dict[str, Any]:
        rules = self.rules
        indicator = read_indicator(rules, fields) if uses(rules, features.WILDS) else None
        wild = NO_TILE if indicator is None else wild_of(rules, indicator)
        return options_after(rules, played, rules.dealer, NOBODY if winner is None else winner, wild, gains)
