"""A mahjong strategy alone among copies of `rule` or of `net`, with every deal played from every seat.

python benchmarks/strength/mahjong_strength.py best --game mahjong-mcr --against net --deals 100

Beside the plain mean score it gives that of `paiju tournament --correct-luck`, by the rivals' strategy.
Unlike a tournament it has no games with the roles reversed, and it times the strategy.
"""

import argparse
import time

import matches
import numpy as np

from paiju.games.catalog import load_game
from paiju.games.game import Position
from paiju.games.kernel import NOBODY
from paiju.games.mahjong.core.state import WINNER
from paiju.games.past import as_past
from paiju.games.runtime.rng import new_stream
from paiju.search.strategies import read_strategy
from paiju.tournaments.play.luck import PARTS, corrected_scores


def play_deal(args: argparse.Namespace, strategy: str, deal: int) -> list[float]:
    game = load_game(args.game)
    ours, rival = read_strategy(game, strategy), read_strategy(game, args.against)
    wins = score = corrected = choices = seconds = 0
    for seat in range(game.seats):
        start = state = game.deal(args.seed, deal)
        stream, trail = new_stream(args.seed, deal, seat), []
        while game.to_act(state) != NOBODY:
            if game.to_act(state) == seat and len(game.moves(state)) > 1:
                started = time.process_time()
                move = ours.choose(Position(game, state, True, as_past(trail)), stream)
                choices, seconds = choices + 1, seconds + time.process_time() - started
            else:
                move = rival.choose(Position(game, state, face_up=True), stream)
            trail.append((state, move))
            state = game.after(state, move)
        wins, score = wins + int(state[WINNER] == seat), score + game.payoffs(state)[seat]
        moves = (move for _, move in trail)
        corrected += corrected_scores(game, rival, start, moves, args.seed, deal)[seat] / PARTS
    return [wins / game.seats, score / game.seats, corrected / game.seats, choices, seconds]


if __name__ == "__main__":
    parser = matches.new_parser(__doc__)
    parser.add_argument("--game", required=True)
    parser.add_argument("--against", choices=("rule", "net"), default="rule")
    args = parser.parse_args()
    print("| game | strategy | deals | win rate | mean score | with luck taken out | ms a choice |")
    print("|---|---|---|---|---|---|---|")
    for strategy in args.strategies:
        *columns, choices, seconds = np.array(
            matches.play_all(args, strategy, play_deal, f"{args.against} in {args.game}")
        ).T
        figures = " | ".join(
            [*map(matches.with_interval, columns), f"{1000 * seconds.sum() / choices.sum():.0f}"]
        )
        print(f"| `{args.game}` | `{strategy}` | {args.deals:,} | {figures} |", flush=True)
