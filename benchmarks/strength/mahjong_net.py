"""The mean score of `net`, alone among copies of `rule`, over more deals than a tournament has time for.

python benchmarks/strength/mahjong_net.py mahjong-mcr --deals 10000 --seed 2028
"""

import argparse

import matches
import numpy as np

from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.kernel import NOBODY
from paiju.games.runtime.jit import entry_point
from paiju.games.runtime.rng import DECK_STREAM, new_stream, stream_seed
from paiju.heuristics.learned import features
from paiju.heuristics.learned.evaluator import best_rated, new_rating_buffers, rate
from paiju.heuristics.learned.weights import load_weights, shipped_path
from paiju.heuristics.policies import profile_of, rule_move


@entry_point
def play(rules, player, buffers, parameters, state, view, memory, moves, stream, seed, scores):
    """Each deal is played from every seat, and its score is the mean of those."""
    for deal in range(len(scores)):
        for own in range(rules.seats):
            stream[0] = stream_seed(seed, deal, DECK_STREAM)
            kernel.deal(rules, state, stream)
            while kernel.to_act(rules, state) != NOBODY:
                seat = kernel.to_act(rules, state)
                kernel.observe(rules, state, seat, view)
                if seat == own:
                    count = features.list_choices(rules, view, moves)
                    if count > 1:
                        rate(rules, player, view, memory, moves[:count], False, 1, buffers)
                    move = kernel.move_at(moves, best_rated(buffers.ratings, count))
                else:
                    move = rule_move(rules, view, parameters, moves)
                kernel.apply(rules, state, move)
            scores[deal] += kernel.payoff(rules, state, own) / rules.seats


def scores_of(name: str, deals: int, seed: int) -> np.ndarray:
    game = load_game(name)
    profile, evaluator, scores = (
        profile_of(game),
        load_weights(game, shipped_path(game)).evaluator,
        np.zeros(deals),
    )
    buffers = new_rating_buffers(profile.feature_set.layout, evaluator, game.max_moves)
    room = (
        game.new_state(),
        game.new_state(),
        np.zeros(features.MEMORY_WORDS, np.int64),
        kernel.new_move_list(game.max_moves),
    )
    play(
        game.rules,
        evaluator.player,
        buffers,
        profile.rule_parameters.defaults,
        *room,
        new_stream(0),
        seed,
        scores,
    )
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2028)
    asked = parser.parse_args()
    print("| `net` against `rule` | deals | mean score |\n|---|---|---|")
    for name in asked.games:
        scores = scores_of(name, asked.deals, asked.seed)
        print(f"| `{name}` | {asked.deals:,} | {matches.with_interval(scores)} |", flush=True)


if __name__ == "__main__":
    main()
