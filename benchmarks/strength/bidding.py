"""What a seat gains when a strategy bids, robs and doubles for it in place of `rule`.

The other seats bid as `rule` does, and `net` plays all the cards, so only that seat's auction differs.
"""

import argparse

import numpy as np

from paiju.games import kernel
from paiju.games.catalog import load_game
from paiju.games.game import Game, Position
from paiju.games.past import as_past
from paiju.games.runtime.rng import new_stream
from paiju.search.strategies import Strategy, read_strategy

AUCTIONS = {
    "points": {"bidding": "points", "doubling": False},
    "call": {"bidding": "call", "doubling": False},
    "rob": {"bidding": "rob", "doubling": False},
    "doubling alone": {"bidding": "none", "doubling": True},
    "rob and doubling": {"bidding": "rob", "doubling": True},
}


def payoff(game: Game, seed: int, deal: int, bidders: list[Strategy], player: Strategy) -> int:
    """That of the seat whose turn it is to be measured."""
    state, trail, stream = game.deal(seed, deal), [], new_stream(deal)
    while (seat := game.to_act(state)) != kernel.NOBODY:
        strategy = bidders[seat] if kernel.sets_stake(game.rules, state) else player
        trail.append((state, strategy.choose(Position(game, state, True, as_past(trail)), stream)))
        state = game.after(*trail[-1])
    return kernel.payoff(game.rules, state, deal % game.seats)


def gain(game: Game, args: argparse.Namespace) -> str:
    bidder, rule, player = (read_strategy(game, name) for name in (args.strategy, "rule", args.player))
    gains = []
    for deal in range(args.deals):
        mixed = [bidder if seat == deal % game.seats else rule for seat in range(game.seats)]
        ours, rules = (payoff(game, args.seed, deal, each, player) for each in (mixed, [rule] * game.seats))
        gains.append(ours - rules)
    mean, margin = np.mean(gains), 1.96 * np.std(gains, ddof=1) / np.sqrt(args.deals)
    return f"{mean:+.2f} ({mean - margin:+.2f} to {mean + margin:+.2f})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--strategy", default="net")
    parser.add_argument("--player", default="net")
    parser.add_argument("--auctions", nargs="+", choices=AUCTIONS, default=list(AUCTIONS))
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    for name in args.auctions:
        print(f"| {name} | {args.deals:,} | {gain(load_game(args.game, AUCTIONS[name]), args)} |", flush=True)
