"""Playing games side by side, so that `net` and batched policies are asked about many at once."""

from dataclasses import replace
from threading import Event

import numpy as np

from paiju.games.game import Game
from paiju.games.kernel import NOBODY, Move, State
from paiju.search.strategies import OUTSIDE
from paiju.tournaments.bots.in_process import BatchedPolicy
from paiju.tournaments.bots.process import BotError
from paiju.tournaments.environment.batch import Viewer
from paiju.tournaments.environment.tables import Tables, logged_moves
from paiju.tournaments.play import loop
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures, StoppedError, forfeit
from paiju.tournaments.play.results import Fault, Results


def play_out(conditions: Conditions, fixtures: Fixtures, stop: Event) -> tuple[Tables, dict[int, BotError]]:
    """The tables when all is played, and why games were forfeited, by their tables."""
    tables, viewer = _new_tables(conditions, fixtures), Viewer(conditions.game, shows_hidden=False)
    players = enumerate(conditions.roster.players)
    policies = {number: player for number, player in players if isinstance(player, BatchedPolicy)}
    errors: dict[int, BotError] = {}
    tables.deal(stop)
    while (tables.games.waiting != NOBODY).any():
        if stop.is_set():
            raise StoppedError
        for number, policy in policies.items():
            if len(due := tables.waiting_for(number)):
                moves, illegal = policy.choose_all(viewer.batch(tables.positions, due, fixtures.deals[due]))
                errors |= {int(due[place]): error for place, error in illegal.items()}
                tables.games.waiting[due[list(illegal)]] = NOBODY
                if len(moves):
                    tables.play(np.delete(due, list(illegal)), moves, stop)
    return tables, errors


def _new_tables(conditions: Conditions, fixtures: Fixtures) -> Tables:
    game, starts = conditions.game, conditions.given_starts(fixtures.deals)
    return Tables(
        game, conditions.roster.players, fixtures.lineups, conditions.seed, fixtures.deals, starts=starts
    )


def play_games(conditions: Conditions, fixtures: Fixtures, stop: Event) -> Results:
    game, results = conditions.game, Results.blank(fixtures.games, conditions)
    tables, errors = play_out(conditions, fixtures, stop)
    logs, ends = tables.games.logs, tables.positions.states
    loop.score_all(game.rules, ends, logs.lengths, results.outcomes, results.totals)
    for table in errors:
        seat, turns = game.to_act(ends[table]), int(logs.lengths[table])
        forfeit(conditions, fixtures.lineups[table], seat, turns, results[table : table + 1])
    written = np.flatnonzero((conditions.policies[fixtures.lineups] == OUTSIDE).any(axis=1)).tolist()
    return replace(
        results,
        moves={
            fixtures.games[table]: [_texts(game, tables.start(table), logged_moves(logs, table))]
            for table in written
        },
        faults={
            fixtures.games[table]: Fault(error.reason, error.message)
            for table, error in sorted(errors.items())
        },
    )


def _texts(game: Game, start: State, moves: list[Move]) -> list[str]:
    state, texts = start, []
    for move in moves:
        texts.append(game.notation.write_move(state, move))
        state = game.after(state, move)
    return texts


def warm_up(conditions: Conditions) -> None:
    """Compile, without asking any user's policy."""
    players, game = range(len(conditions.roster.players)), conditions.game
    lineups = np.repeat(np.array(players)[:, np.newaxis], game.seats, axis=1)
    fixtures = Fixtures(players, np.zeros(len(players), np.int64), lineups)
    tables, results = _new_tables(conditions, fixtures), Results.blank(players, conditions)
    tables.deal()
    if len(due := np.flatnonzero(tables.games.waiting != NOBODY)):
        Viewer(game, shows_hidden=False).show(tables.positions, due)
    loop.score_all(
        game.rules, tables.positions.states, tables.games.logs.lengths, results.outcomes, results.totals
    )
