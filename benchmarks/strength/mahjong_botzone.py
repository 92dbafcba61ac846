"""Two seats against two of a Botzone mahjong program, under Botzone's rules.

python benchmarks/strength/mahjong_botzone.py net --against botzone:PROGRAM --deals 500

Each deal is two hands: our strategy sits East and West, and then South and North. The round wind goes round.
"""

import argparse
from pathlib import Path
from threading import Event

import matches
import numpy as np

from paiju.games.catalog import load_game
from paiju.tournaments.bots.protocol import BotPool
from paiju.tournaments.inputs.entrants import read_roster
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures
from paiju.tournaments.play.games import play_games
from paiju.tournaments.play.loop import FORFEIT, PAYOFF, WON

LINEUPS = np.array([[0, 1, 0, 1], [1, 0, 1, 0]])
OURS = LINEUPS == 0


def play_deal(args: argparse.Namespace, strategy: str, deal: int) -> list[float]:
    """Our mean wins and score for a seat and a hand, and each side's forfeits."""
    game, never = load_game("mahjong-mcr", {"preset": "botzone", "round_wind": "ESWN"[deal % 4]}), Event()
    conditions = Conditions(game, read_roster(game, [strategy, args.against], Path(), never), args.seed)
    with BotPool(never) as pool:
        results = play_games(conditions, Fixtures(range(2), np.full(2, deal), LINEUPS), pool, never)
    offenders = [LINEUPS[hand, results.totals[hand, FORFEIT]] for hand in results.faults]
    figures = (float(results.outcomes[:, row][OURS].mean()) for row in (WON, PAYOFF))
    return [*figures, offenders.count(0), offenders.count(1)]


if __name__ == "__main__":
    parser = matches.new_parser(__doc__)
    parser.add_argument("--against", required=True)
    args = parser.parse_args()
    print("| strategy | hands | hands won | mean score | forfeits, ours and theirs |\n|---|---|---|---|---|")
    for strategy in args.strategies:
        *columns, ours, theirs = np.array(matches.play_all(args, strategy, play_deal, args.against)).T
        # A forfeit says nothing of strength, so its deal is left out.
        kept = ours + theirs == 0
        figures = " | ".join(matches.with_interval(column[kept]) for column in columns)
        print(f"| `{strategy}` | {2 * kept.sum():,} | {figures} | {ours.sum():.0f}, {theirs.sum():.0f} |")
