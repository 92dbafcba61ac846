"""By how much, in log-odds, the evaluator overrates its own chances in self-play: a profile's `optimism`."""

import argparse

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.game import Game, Position
from paiju.games.past import as_past
from paiju.heuristics.learned.advice import advise
from paiju.heuristics.learned.evaluator import WIN
from paiju.heuristics.learned.features import FOR_WIN
from paiju.search.strategies import read_strategy

SEED = 7


def ratings_of(game: Game, deal: int) -> list[tuple[float, bool]]:
    """For each decision: the rating of the move made, and whether the seat won."""
    evaluator = read_strategy(game, "net").method(game).evaluator
    state, trail, rated = game.deal(SEED, deal), [], []
    while (seat := game.to_act(state)) != kernel.NOBODY:
        advice = advise(Position(game, state, True, as_past(trail)).hidden(), evaluator, FOR_WIN)
        if len(advice.moves) > 1:
            rated.append((seat, advice.ratings[0, WIN]))
        trail.append((state, advice.moves[0]))
        state = game.after(*trail[-1])
    return [(chance, kernel.has_won(game.rules, state, seat)) for seat, chance in rated]


def optimism(game: Game, deals: int) -> float:
    chances, won = np.array([each for deal in range(deals) for each in ratings_of(game, deal)]).T
    return brentq(lambda offset: expit(logit(chances) - offset).mean() - won.mean(), -5, 5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--deals", type=int, default=300)
    args = parser.parse_args()
    for name in args.games:
        print(f"{name}: {optimism(load_game(name), args.deals):.2f}", flush=True)
