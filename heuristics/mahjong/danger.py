"""The risk that a discard deals in, from the rivals' turns and melds and the tiles in sight."""

from paiju.games.jit import compiled, subroutine
from paiju.games.kernel import State
from paiju.games.mahjong.claims import unmeldable
from paiju.games.mahjong.melds import meld_count
from paiju.games.mahjong.rules import QIQIHAR, Rules
from paiju.games.mahjong.state import DISCARDS, MELDS, PASSED, is_declared, tiles_at
from paiju.games.mahjong.tiles import CHOW_STARTS, SET_SIZE, Tiles, count_of, has
from paiju.games.mahjong.wall import full_wall, wall_size
from paiju.heuristics.mahjong import weights
from paiju.heuristics.parameters import Values

_QUIET_TURNS = 4
"""Hardly anyone is ready sooner."""
_RISK_PER_WAY = 0.004
_WAYS_PER_PAIR = 2


@compiled
def turns_taken(rules: Rules, view: State) -> float:
    """By each seat, on average."""
    return (full_wall(rules) - wall_size(view)) / rules.seats


@compiled
def _threat(rules: Rules, view: State, seat: int, values: Values) -> float:
    if is_declared(view, seat) or rules.rule_set == QIQIHAR:
        return 1.0 if is_declared(view, seat) else 0.0
    chance: float = values[weights.THREAT_TURNS] * (turns_taken(rules, view) - _QUIET_TURNS)
    return min(max(chance + values[weights.THREAT_MELDS] * meld_count(view[MELDS + seat]), 0.0), 1.0)


@compiled
def ways_to_wait(live: Tiles, tile: int) -> int:
    """How many choices of unseen tiles make a set or a pair with it."""
    alike = count_of(live, tile)
    ways = _WAYS_PER_PAIR * alike * alike
    for start in range(max(tile - SET_SIZE + 1, 0), tile + 1):
        choices = 1 if has(CHOW_STARTS, start) else 0
        for kind in range(start, start + SET_SIZE * choices):
            choices *= 1 if kind == tile else count_of(live, kind)
        ways += choices
    return ways


@subroutine
def risk_of(rules: Rules, view: State, seat: int, live: Tiles, tile: int, values: Values) -> float:
    threat = 0.0
    for rival in range(0 if has(unmeldable(view), tile) else rules.seats):
        if rival != seat and not has(view[PASSED + rival], tile):
            is_own = count_of(tiles_at(view, DISCARDS, rival), tile) > 0
            threat += _threat(rules, view, rival, values) * (values[weights.OWN_DISCARD] if is_own else 1.0)
    return threat * _RISK_PER_WAY * ways_to_wait(live, tile) if threat else 0.0
