"""What a seat knows in Paoyao: all but the other hands."""

from paiju.games import kernel
from paiju.games.climbing.hidden.views import hide_hands, take_back
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.climbing.paoyao.core.state import STATE_SIZE
from paiju.games.kernel import State
from paiju.games.runtime.jit import implements


@implements(kernel.observe, PaoyaoRules)
def observe(rules: PaoyaoRules, state: State, seat: int, view: State) -> None:
    hide_hands(state, STATE_SIZE, seat, view)


@implements(kernel.rewind, PaoyaoRules)
def rewind(rules: PaoyaoRules, world: State, earlier: State) -> bool:
    take_back(world, earlier)
    return True
