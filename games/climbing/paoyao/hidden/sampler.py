"""A random world that fits a view of Paoyao."""

from paiju.games import kernel
from paiju.games.climbing.core.dealing import fill_hands
from paiju.games.climbing.paoyao.core.rules import PaoyaoRules
from paiju.games.kernel import State
from paiju.games.runtime.jit import implements
from paiju.games.runtime.rng import Stream


@implements(kernel.sample, PaoyaoRules)
def sample(rules: PaoyaoRules, view: State, stream: Stream, world: State) -> None:
    kernel.copy_state(view, world)
    fill_hands(rules, world, stream)
