"""States and views as JSON values, under the names of the position fields."""

from typing import Any

from paiju.games.game import seat_or_none
from paiju.games.kernel import NOBODY, State
from paiju.games.mahjong.basics.melds import CONCEALED_KONG, form_of, tiles_of
from paiju.games.mahjong.basics.rules import MCR, QIQIHAR, TWO_PLAYER, WUHAN, Rules, steps_between
from paiju.games.mahjong.basics.tiles import KINDS, minus
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.reserve import last_chance_place
from paiju.games.mahjong.core.wall import tile_at, wall_kinds, wall_size
from paiju.games.mahjong.core.winning import final_win
from paiju.games.mahjong.options import WIND_NAMES
from paiju.games.mahjong.text.melds import each_meld, write_meld
from paiju.games.mahjong.text.notation import write_kinds, write_row, write_tile, write_tiles
from paiju.games.mahjong.text.settlement import settle

_PHASES = ("exchange", "swap", "trade", "turn", "claim", "over")
_SPECIALS = {at.FOR_KONG: "kong_draw", at.FROM_SEA: "sea", at.ADDED_TO_PUNG: "rob_kong"}


def _tile(kind: int) -> str | None:
    return write_tile(kind) if 0 <= kind < KINDS else None


def _by_seat(rules: Rules, state: State, field: int) -> list[int]:
    counts: list[int] = state[field : field + rules.seats].tolist()
    return counts


def _table(rules: Rules, state: State) -> dict[str, Any]:
    seats, phase, source = range(rules.seats), state[at.PHASE], int(state[at.SOURCE])
    drawn = "none" if source == at.AFTER_CLAIM else _tile(state[at.TILE])
    return {
        "dealer": int(state[at.DEALER]),
        "decision": _PHASES[phase],
        "melds": [write_meld(meld, seat) for seat in seats for meld in each_meld(state[at.MELDS + seat])],
        "discards": [write_tiles(at.tiles_at(state, at.DISCARDS, seat)) for seat in seats],
        "drawn": drawn if phase <= at.ACTING else None,
        "last": _tile(state[at.TILE]) if phase == at.CLAIMING else None,
        "last_by": int(state[at.GIVER]) if phase == at.CLAIMING else None,
        "special": None if phase == at.OVER else _SPECIALS.get(source),
        **_of_rule_set(rules, state),
    }


def _of_rule_set(rules: Rules, state: State) -> dict[str, Any]:
    declared = [seat for seat in range(rules.seats) if at.is_declared(state, seat)]
    declaring = {
        "declared": sorted(declared, key=lambda seat: bool(seat != state[at.FIRST_DECLARED])),
        "declaring": True if state[at.IS_DECLARING] else None,
    }
    if rules.rule_set == WUHAN:
        return {
            "indicator": _tile(state[at.INDICATOR]),
            "wild": "".join(write_kinds(int(state[at.WILD]))) or None,
            "pi": write_kinds(int(state[at.PI])),
            "pi_kongs": _by_seat(rules, state, at.PI_KONGS),
            "wild_kongs": _by_seat(rules, state, at.WILD_KONGS),
        }
    if rules.rule_set == QIQIHAR:
        return declaring | {
            "treasure": _tile(state[at.TREASURE]),
            "old_treasures": _old_treasures(rules, state),
        }
    if rules.rule_set == TWO_PLAYER:
        return declaring | {"bonus": _tile(state[at.INDICATOR]), "offer": _tile(state[at.OFFER])}
    if rules.rule_set == MCR:
        return {
            "flowers": _by_seat(rules, state, at.FLOWER_COUNT),
            "round_wind": WIND_NAMES[rules.round_wind],
        }
    return {}


def _old_treasures(rules: Rules, state: State) -> str:
    rest = at.shown(state)
    for seat in range(rules.seats):
        rest = minus(rest, at.tiles_at(state, at.DISCARDS, seat))
        for meld in each_meld(state[at.MELDS + seat]):
            rest = rest if form_of(meld) == CONCEALED_KONG else minus(rest, tiles_of(meld))
    return write_tiles(rest)


def write_view(rules: Rules, view: State) -> dict[str, Any]:
    seat = int(view[at.TURN])
    facts = {"hand": write_tiles(at.hand_of(view, seat)), **_table(rules, view), "wall": wall_size(view)}
    if view[at.PHASE] == at.EXCHANGING:
        facts["exchanged"] = write_tiles(at.tiles_at(view, at.ASIDE, seat))
    if rules.rule_set == MCR:
        facts["seat_wind"] = WIND_NAMES[steps_between(rules, int(view[at.DEALER]), seat)]
    return facts


def write_state(rules: Rules, state: State) -> dict[str, Any]:
    facts = {
        "hands": [write_tiles(at.hand_of(state, seat)) for seat in range(rules.seats)],
        "turn": seat_or_none(state[at.TURN]),
        **_table(rules, state),
        "wall": write_row(wall_kinds(state)),
    }
    if rules.rule_set == TWO_PLAYER and not rules.lucky_percent:
        facts["last_chance"] = _tile(tile_at(state, last_chance_place(rules, state)))
    if state[at.SOLO] != NOBODY and rules.seats > 2:
        facts["sides"] = f"seat {state[at.SOLO]} against all the others together"
    if state[at.WINNER] != NOBODY:
        win = final_win(rules, state)
        facts |= {"winner": win.winner, "discarder": seat_or_none(win.discarder), "win_tile": _tile(win.tile)}
        settled = settle(rules, win)
        facts |= {name: settled[name] for name in ("parts", "liable")}
    return facts
