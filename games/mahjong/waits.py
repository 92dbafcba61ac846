"""The kinds that complete a hand without wilds."""

from paiju.games.jit import compiled, subroutine
from paiju.games.mahjong.melds import Melds, melded_tiles
from paiju.games.mahjong.rules import Rules
from paiju.games.mahjong.shapes import lack_of, reach
from paiju.games.mahjong.state import sets_needed
from paiju.games.mahjong.tiles import COPIES, Kinds, Tiles, at_least, plus


@compiled
def is_complete(rules: Rules, hand: Tiles, melds: Melds) -> bool:
    return lack_of(hand, sets_needed(melds), rules.shapes) == 0


@subroutine
def waits_of(rules: Rules, hand: Tiles, melds: Melds) -> Kinds:
    """Of 3k+1 tiles: none unless they are ready."""
    near = reach(hand, sets_needed(melds), rules.shapes)
    if near.lack != 1:
        return 0
    return near.effective & rules.kinds & ~at_least(plus(hand, melded_tiles(melds)), COPIES)
