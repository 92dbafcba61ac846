"""States and views as JSON values, under the names of the position fields."""

from typing import Any

from paiju.games.kernel import NOBODY, State, seat_or_none
from paiju.games.mahjong.basics import features
from paiju.games.mahjong.basics.melds import CONCEALED_KONG, form_of, tiles_of
from paiju.games.mahjong.basics.rules import Rules, steps_between, uses
from paiju.games.mahjong.basics.tiles import KINDS, minus
from paiju.games.mahjong.core import state as at
from paiju.games.mahjong.core.reserve import last_chance_place
from paiju.games.mahjong.core.wall import tile_at, wall_kinds, wall_size
from paiju.games.mahjong.core.winning import final_win
from paiju.games.mahjong.options import WIND_NAMES
from paiju.games.mahjong.text.melds import each_meld, write_meld
from paiju.games.mahjong.text.settlement import settle
from paiju.games.mahjong.text.tiles import write_kinds, write_row, write_tile, write_tiles
from paiju.games.text.messages import _

_PHASES = ("exchange", "swap", "trade", "turn", "claim", "over")
_SPECIALS = {at.FOR_KONG: "kong_draw", at.FROM_SEA: "sea", at.ADDED_TO_PUNG: "rob_kong"}


def _tile(kind: int) -> str | None:
    return write_tile(kind) if 0 <= kind < KINDS else None


def _by_seat(rules: Rules, state: State, field: int) -> list[int]:
    counts: list[int] = state[field : field + rules.seats].tolist()
    return counts


def _public(rules: Rules, state: State) -> dict[str, Any]:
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
        **_of_features(rules, state),
    }


def _of_features(rules: Rules, state: State) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    if uses(rules, features.WILDS):
        facts["indicator"] = _tile(state[at.INDICATOR])
        facts["wild"] = "".join(write_kinds(int(state[at.WILD]))) or None
        facts["pi"] = write_kinds(int(state[at.PI]))
        facts["pi_kongs"] = _by_seat(rules, state, at.PI_KONGS)
        facts["wild_kongs"] = _by_seat(rules, state, at.WILD_KONGS)
    if uses(rules, features.DECLARING):
        declared = [seat for seat in range(rules.seats) if at.is_declared(state, seat)]
        facts["declared"] = sorted(declared, key=lambda seat: bool(seat != state[at.FIRST_DECLARED]))
        facts["declaring"] = True if state[at.IS_DECLARING] else None
    if uses(rules, features.TREASURE):
        facts["treasure"] = _tile(state[at.TREASURE])
        facts["old_treasures"] = old_treasures(rules, state)
    if uses(rules, features.BONUS_TILE):
        facts["bonus"] = _tile(state[at.INDICATOR])
    if uses(rules, features.RESERVE):
        facts["offer"] = _tile(state[at.OFFER])
    if uses(rules, features.FLOWERS):
        facts["flowers"] = _by_seat(rules, state, at.FLOWER_COUNT)
    if uses(rules, features.OWN_WALLS):
        facts["walls"] = _by_seat(rules, state, at.OWN_WALL)
    if uses(rules, features.WIND_ROUNDS):
        facts["round_wind"] = WIND_NAMES[rules.round_wind]
    return facts


def old_treasures(rules: Rules, state: State) -> str:
    rest = at.shown(state)
    for seat in range(rules.seats):
        rest = minus(rest, at.tiles_at(state, at.DISCARDS, seat))
        for meld in each_meld(state[at.MELDS + seat]):
            rest = rest if form_of(meld) == CONCEALED_KONG else minus(rest, tiles_of(meld))
    return write_tiles(rest)


def write_view(rules: Rules, view: State) -> dict[str, Any]:
    seat = int(view[at.TURN])
    facts = {"hand": write_tiles(at.hand_of(view, seat)), **_public(rules, view), "wall": wall_size(view)}
    if uses(rules, features.EXCHANGE):
        aside = write_tiles(at.tiles_at(view, at.ASIDE, seat))
        facts |= {"exchanged": aside} if aside or view[at.PHASE] == at.EXCHANGING else {}
        facts["exchange_counts"] = _by_seat(rules, view, at.EXCHANGED)
    if view[at.PHASE] == at.SWAPPING:
        facts["swapping"] = True
    if uses(rules, features.WIND_ROUNDS):
        facts["seat_wind"] = WIND_NAMES[steps_between(rules, int(view[at.DEALER]), seat)]
    return facts


def write_state(rules: Rules, state: State) -> dict[str, Any]:
    facts = {
        "hands": [write_tiles(at.hand_of(state, seat)) for seat in range(rules.seats)],
        "turn": seat_or_none(state[at.TURN]),
        **_public(rules, state),
        "wall": write_row(wall_kinds(state)),
    }
    if uses(rules, features.LAST_CHANCE) and not rules.lucky_percent:
        facts["last_chance"] = _tile(tile_at(state, last_chance_place(rules, state)))
    if state[at.SOLO] != NOBODY and rules.seats > 2:
        facts["sides"] = _("seat {seat} against all the others together", seat=int(state[at.SOLO]))
    if state[at.WINNER] != NOBODY:
        win = final_win(rules, state)
        facts |= {"winner": win.winner, "discarder": seat_or_none(win.discarder), "win_tile": _tile(win.tile)}
        settled = settle(rules, win)
        facts |= {name: settled[name] for name in ("parts", "liable")}
    return facts
