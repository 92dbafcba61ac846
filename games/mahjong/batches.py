"""Users' arrays of hands and wins, checked and handed to compiled code."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paiju.games.errors import InputError, quote
from paiju.games.mahjong.basics import rule_sets
from paiju.games.mahjong.basics.melds import new_meld, tiles_of
from paiju.games.mahjong.basics.rule_sets import RULE_SETS
from paiju.games.mahjong.basics.tiles import COPIES, EVERY_KIND, FULL_HAND, HAND_SETS, KINDS, SET_SIZE
from paiju.games.mahjong.options import WIND_NAMES
from paiju.games.mahjong.scoring.fans.batch import NO_WIN, count_batch
from paiju.games.mahjong.shanten.counts import NO_HAND, Counts, Numbers, measure_all, unpacked
from paiju.games.mahjong.shanten.exact import ShantenRules
from paiju.games.mahjong.text.hand_strings import HandString, split_hand
from paiju.games.mahjong.text.meld_reader import read_bracketed
from paiju.games.mahjong.text.tiles import read_tile, read_tiles, write_tiles
from paiju.games.text.messages import _, term
from paiju.games.text.values import read_list, read_name

_SHAPES = {
    "standard": rule_sets.STANDARD,
    "seven_pairs": rule_sets.SEVEN_PAIRS,
    "distinct_pairs": rule_sets.DISTINCT_PAIRS,
    "thirteen_orphans": rule_sets.THIRTEEN_ORPHANS,
    "knitted": rule_sets.KNITTED,
    "knitted_straight": rule_sets.KNITTED_STRAIGHT,
    **{f"mahjong-{name}": row.shapes for name, row in RULE_SETS.items()},
}
_FOR_NUMBA: Any = ("C_CONTIGUOUS", "WRITEABLE")
"""What numba requires of an array here. It would compile again for any other layout."""


@dataclass(frozen=True)
class Measured:
    shantens: Numbers
    effective: Numbers
    is_single: bool


def read_shapes(names: object) -> rule_sets.Shapes:
    allowed = rule_sets.STANDARD
    for name in read_list("shapes", names):
        allowed |= _SHAPES[read_name(term("shape", "mahjong"), name, _SHAPES)]
    return allowed & ~rule_sets.DISTINCT_PAIRS if allowed & rule_sets.SEVEN_PAIRS else allowed


def _numbers(name: str, value: Any, most: int) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(
            _("the rows of {name} differ in length. Make them an array.", name=term(name))
        ) from None
    is_whole = array.dtype.kind in "biu" or (array.dtype.kind == "f" and (array == array.round()).all())
    if not is_whole or (array.size and not 0 <= array.min() <= array.max() <= most):
        raise InputError(
            _(
                "{name} must be whole numbers from 0 to {most}, not {value}.",
                name=term(name),
                most=most,
                value=quote(value),
            )
        )
    return array


def _is_text(value: Any) -> bool:
    return isinstance(value, str) or (
        isinstance(value, list | tuple) and bool(value) and isinstance(value[0], str)
    )


def read_counts(name: str, value: Any) -> Counts:
    array = _numbers(name, unpacked(read_tiles(name, value)) if _is_text(value) else value, COPIES)
    if array.ndim not in (1, 2) or array.shape[-1] != KINDS:
        raise InputError(
            _(
                "{name} must have {kinds} counts, or rows of as many; its shape is {shape}.",
                name=term(name),
                kinds=KINDS,
                shape=array.shape,
            )
        )
    return np.require(array.reshape(-1, KINDS), np.uint8, _FOR_NUMBA)


def _melds_apart(hand: Any, melds: Any) -> tuple[Any, Any]:
    """Text may have melds in brackets, of which only the tiles count here."""
    if _is_text(melds):
        melds = _loose_tiles(split_hand("melds", melds))
    if not _is_text(hand):
        return hand, melds
    split = split_hand("hand", hand)
    if split.melds and melds is not None and not _is_text(melds):
        raise InputError(_("the hand has melds in brackets. Give any others as text too."))
    return split.held, _loose_tiles(split._replace(held=melds or "")) if split.melds else melds


def _loose_tiles(hand: HandString) -> str:
    melds = (new_meld(meld.form, meld.kind, 0) for meld in map(read_bracketed, hand.melds))
    return " ".join([hand.held, *(write_tiles(tiles_of(meld)) for meld in melds)])


def measure(hand: Any, melds: Any, shape_names: object, wild: object, with_kinds: bool) -> Measured:
    hand, melds = _melds_apart(hand, melds)
    hands, wilds = read_counts("hand", hand), 0 if wild is None else 1 << read_tile("wild", wild)
    melded = hands[:0] if melds is None or not len(melds) else read_counts("melds", melds)
    if len(melded) and (len(melded) != len(hands) or (hands + melded).max() > COPIES):
        raise InputError(
            _("each hand takes one row of melds, and the two hold at most four of a kind. Check them.")
        )
    if with_kinds and (hand_at_fault := _first_of(hands.sum(axis=1) % SET_SIZE != 1)):
        raise InputError(_("{hand} must have 1, 4, 7, 10 or 13 tiles here. Discard one.", hand=hand_at_fault))
    shantens, effective = np.empty(len(hands), np.int64), np.empty(len(hands) * with_kinds, np.int64)
    measure_all(hands, melded, ShantenRules(read_shapes(shape_names), EVERY_KIND, wilds), shantens, effective)
    if hand_at_fault := _first_of(shantens == NO_HAND):
        raise InputError(
            _(
                "{hand} must have 3k+1 or 3k+2 tiles, and at most {most}. Count them.",
                hand=hand_at_fault,
                most=FULL_HAND,
            )
        )
    return Measured(shantens, effective, _is_text(hand) or np.ndim(hand) == 1)


def _first_of(is_wrong: NDArray[np.bool_]) -> str | None:
    """What a refusal calls the first hand that is wrong, if any is."""
    if not is_wrong.any():
        return None
    return _("the hand") if len(is_wrong) == 1 else _("hand {row}", row=int(is_wrong.argmax()))


def count_all(
    hand: Any, win_tiles: Any, melds: Any, flags: Mapping[str, Any], winds: Mapping[str, Any]
) -> Numbers:
    hands = read_counts("hands", hand)
    columns = [
        _numbers("win_tiles", win_tiles, KINDS - 1),
        *(_numbers(name, flag, 1) for name, flag in flags.items()),
    ]
    columns += [_numbers(name, wind, len(WIND_NAMES) - 1) for name, wind in winds.items()]
    sets = np.zeros((len(hands), 0, 2)) if melds is None else _numbers("melds", melds, KINDS - 1)
    fits = sets.ndim == 3 and sets.shape[::2] == (len(hands), 2) and sets.shape[1] <= HAND_SETS
    if not fits or any(column.shape not in ((), (len(hands),)) for column in columns):
        raise InputError(
            _("give one entry for each hand in every argument, and melds in the shape (hands, 4, 2).")
        )
    details = np.stack([np.broadcast_to(column, len(hands)) for column in columns], axis=1).astype(np.int64)
    totals = np.empty(len(hands), np.int64)
    count_batch(hands, np.require(sets, np.int64, _FOR_NUMBA), details, totals)
    if hand_at_fault := _first_of(totals == NO_WIN):
        raise InputError(
            _(
                "{hand} does not make 14 tiles with its melds and win tile, or has a fifth copy.",
                hand=hand_at_fault,
            )
        )
    return totals
