"""The chances that the hidden hands are void in each suit, or hold the top trumps."""

import numpy as np
from numpy.typing import NDArray

from paiju.games.kernel import State
from paiju.games.runtime.bits import highest_bit
from paiju.games.shengji.core.cards import kinds, singles
from paiju.games.shengji.core.order import group_number, side_suits, trump_group
from paiju.games.shengji.core.state import HANDS, PHASE, PLAYING, TRUMP, of_seat
from paiju.games.shengji.hidden.views import unseen_cards
from paiju.games.shengji.text.notation import Layout

_TOP_TRUMPS = 3


def tests_of(view: State, worlds: NDArray[np.int64], seat: int) -> dict[str, NDArray[np.bool_]]:
    if view[PHASE] != PLAYING:
        return {}
    layout, trump, held = Layout.of(view), int(view[TRUMP]), worlds[:, of_seat(HANDS, seat)]
    groups = (group_number(trump, number) for number in range(side_suits(trump) + 1))
    tests = {f"no {layout.group_name(group)}": held & group == 0 for group in groups}
    trumps = kinds(unseen_cards(view)) & trump_group(trump)
    for _ in range(min(_TOP_TRUMPS, trumps.bit_count())):
        tests[layout.write(singles(highest_bit(trumps)))] = held & highest_bit(trumps) != 0
        trumps -= highest_bit(trumps)
    return tests
