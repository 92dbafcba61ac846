"""Playing given games: in bulk where compiled code can, and one by one with searches and users' bots."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from threading import Event

import numpy as np

from paiju.games.catalog import load_game
from paiju.games.errors import InputError, quote
from paiju.games.game import Game, Position, match_rules_of
from paiju.games.kernel import NOBODY, Move, State, as_moves
from paiju.games.runtime.rng import new_stream
from paiju.games.text.messages import _
from paiju.games.text.values import MAX_SEED
from paiju.search.strategies import OUTSIDE
from paiju.tournaments.bots.bot import Bot
from paiju.tournaments.bots.botzone.dialogue import open_dialogue
from paiju.tournaments.bots.in_process import BatchedPolicy, LocalDialogue, Policy
from paiju.tournaments.bots.process import ILLEGAL, BotError
from paiju.tournaments.bots.protocol import BotPool, Dialogue
from paiju.tournaments.bots.transcript import Transcript
from paiju.tournaments.play import lockstep, loop
from paiju.tournaments.play.conditions import Conditions
from paiju.tournaments.play.fixtures import Fixtures, StoppedError, forfeit
from paiju.tournaments.play.loop import (
    MADE,
    PAYOFF,
    POINTS,
    SIDE,
    TURNS,
    WON,
    Chunk,
    GameBuffers,
)
from paiju.tournaments.play.luck import corrected_scores
from paiju.tournaments.play.results import Fault, Moves, Results

MAX_MATCH_DEALS = 1000
"""A match that nobody has won by then is void. So is a drawn one, unless the game is played for the score."""

# Too few bits to work the seat's stream, and from it the deck's, out of.
_BOT_SEED_MASK = 2**31 - 1


def match_seed(seed: int, deal: int) -> int:
    """The seed of the match that takes the place of a deal."""
    return int(new_stream(seed, deal)[0]) & MAX_SEED


def play_games(
    conditions: Conditions,
    fixtures: Fixtures,
    pool: BotPool,
    stop: Event,
    every_move: bool = False,
    scripts: Mapping[int, Moves] | None = None,
) -> Results:
    """Moves are kept for games with a search or a bot in them, or with `every_move` for all."""
    game, results = conditions.game, Results.blank(fixtures.games, conditions)
    if conditions.is_compiled and not every_move:
        loop.advance(game.rules, _chunk(conditions, fixtures, results), loop.new_game_buffers(game))
        return results
    if conditions.is_lockstep and scripts is None and not every_move:
        return lockstep.play_games(conditions, fixtures, stop)
    moves, faults = {}, {}
    for index, place in enumerate(fixtures.games):
        one = slice(index, index + 1)
        fixture = Fixtures(fixtures.games[one], fixtures.deals[one], fixtures.lineups[one])
        is_written = every_move or OUTSIDE in conditions.policies[fixture.lineups[0]]
        script = None if scripts is None else scripts.get(place, [])
        table = _Table(fixture, results[one], pool, stop, is_written, script)
        try:
            (table.play_match if conditions.matches else table.play_deal)(conditions)
        except BotError as error:
            faults[place] = Fault(error.reason, error.message)
            table.forfeit(conditions)
        if stop.is_set():
            raise StoppedError
        if is_written:
            moves[place] = table.moves
    return replace(results, moves=moves, faults=faults)


def replay_games(conditions: Conditions, fixtures: Fixtures, moves: Mapping[int, Moves]) -> Results:
    """Searches and bots make their stored moves, and forfeit where those end or are illegal."""
    never = Event()
    return play_games(conditions, fixtures, BotPool(never), never, scripts=moves)


def warm_up(conditions: Conditions) -> None:
    """Compile all that the games need, before workers start and clocks run."""
    game = conditions.game
    nothing = Fixtures(range(0), np.empty(0, np.int64), np.empty((0, game.seats), np.int64))
    loop.advance(
        game.rules,
        _chunk(conditions, nothing, Results.blank(range(0), conditions)),
        loop.new_game_buffers(game),
    )
    if conditions.is_lockstep and not conditions.is_compiled:
        lockstep.warm_up(conditions)
        return
    for player in conditions.roster.players:
        if player.design.learned or player.design.searches:
            player.warm_up(Position(game, game.deal(conditions.seed, 0), face_up=True))
    if reference := conditions.luck_reference:
        start = game.deal(conditions.seed, 0)
        for move in game.moves(start)[:2]:
            corrected_scores(game, reference, start, [move], conditions.seed, 0)


def _chunk(conditions: Conditions, fixtures: Fixtures, results: Results) -> Chunk:
    starts = conditions.given_starts(fixtures.deals)
    players = conditions.policies, conditions.values
    return Chunk(
        conditions.seed, fixtures.deals, starts, fixtures.lineups, *players, results.outcomes, results.totals
    )


class _Table:
    """Plays one game, or one whole match, into `results`."""

    def __init__(
        self,
        fixture: Fixtures,
        results: Results,
        pool: BotPool,
        stop: Event,
        is_written: bool,
        script: Moves | None,
    ) -> None:
        self._fixture, self._results, self._pool, self._stop = fixture, results, pool, stop
        self._is_written, self._script = is_written, script
        self._outcome, self._totals = results.outcomes[0], results.totals[0]
        self._seat = NOBODY
        self.moves: Moves = []

    def play_deal(self, conditions: Conditions) -> State:
        game, buffers = conditions.game, loop.new_game_buffers(conditions.game)
        chunk, deal = _chunk(conditions, self._fixture, self._results), int(self._fixture.deals[0])
        transcript = Transcript(game, conditions.start(deal))
        self.moves.append(transcript.moves)
        with ExitStack() as farewells:
            bots: dict[int, Dialogue | LocalDialogue] = {
                seat: farewells.enter_context(
                    closing(open_dialogue(self._pool, bot.program, game, seat, conditions.keep_bots))
                )
                for seat, player in enumerate(self._fixture.lineups[0])
                if isinstance(bot := conditions.roster.players[player], Bot)
            }
            for seat, player in enumerate(self._fixture.lineups[0]):
                if isinstance(policy := conditions.roster.players[player], Policy):
                    bots[seat] = LocalDialogue(policy)
            while (seat := loop.advance(game.rules, chunk, buffers)) != NOBODY:
                self._seat = seat
                transcript.catch_up(buffers.log[: buffers.cursor[MADE]])
                move = self._choose(conditions, buffers, transcript, bots.get(seat))
                if self._stop.is_set():
                    raise StoppedError
                loop.make_move(game.rules, buffers, move)
        if self._is_written:
            transcript.catch_up(buffers.log[: self._totals[TURNS]])
        if reference := conditions.luck_reference:
            start, moves = conditions.start(deal), as_moves(buffers.log[: self._totals[TURNS]])
            self._outcome[-1] = corrected_scores(game, reference, start, moves, conditions.seed, deal)
        return buffers.state

    def _choose(
        self,
        conditions: Conditions,
        buffers: GameBuffers,
        transcript: Transcript,
        bot: Dialogue | LocalDialogue | None,
    ) -> Move:
        game, stream = conditions.game, buffers.streams[self._seat]
        player = conditions.roster.players[int(self._fixture.lineups[0, self._seat])]
        if self._script is not None:
            deal, turn = len(self.moves) - 1, len(transcript.moves)
            stored = self._script[deal][turn : turn + 1] if deal < len(self._script) else []
            if not stored:
                raise BotError(ILLEGAL, _("its move is not stored"))
            return self._read_move(game, buffers, stored[0])
        if isinstance(player, BatchedPolicy):
            return player.choose_alone(transcript.position(buffers.log), int(self._fixture.deals[0]))
        if bot is None:
            return player.choose(transcript.position(buffers.log), stream, self._stop)
        request = {
            "game": game.spec.name,
            "options": game.options,
            "parameters": player.parameters,
            "seed": int(stream[0]) & _BOT_SEED_MASK,
            **transcript.question(),
        }
        return self._read_move(game, buffers, bot.ask(request, conditions.move_seconds))

    def _read_move(self, game: Game, buffers: GameBuffers, answer: object) -> Move:
        try:
            return game.notation.read_move(game.observe(buffers.state, self._seat), answer)
        except InputError as error:
            raise BotError(
                ILLEGAL, _("it played {answer}: {error}", answer=quote(answer), error=error.message)
            ) from None

    def play_match(self, conditions: Conditions) -> None:
        """The score is the sum over its deals, and the sides are the teams, or else the seats."""
        game, seed = conditions.game, match_seed(conditions.seed, int(self._fixture.deals[0]))
        standing, payoffs, turns = match_rules_of(game).start(), np.zeros(game.seats, np.int64), 0
        teams = _under(game, standing.options).fixed_sides or range(game.seats)
        while not standing.is_over and len(self.moves) < MAX_MATCH_DEALS and not self._stop.is_set():
            self._fixture = replace(self._fixture, deals=np.array([len(self.moves)], np.int64))
            end = self.play_deal(replace(conditions, game=_under(game, standing.options), seed=seed))
            payoffs += self._outcome[PAYOFF]
            turns += self._totals[TURNS]
            standing = match_rules_of(game).settle(standing, end)
        is_void = standing.winner is None and not game.spec.is_for_score
        self._outcome[SIDE] = NOBODY if is_void else teams
        self._outcome[WON] = self._outcome[SIDE] == standing.winner
        self._outcome[PAYOFF] = 0 if is_void else payoffs
        self._totals[POINTS], self._totals[TURNS] = 0, turns

    def forfeit(self, conditions: Conditions) -> None:
        forfeit(conditions, self._fixture.lineups[0], self._seat, sum(map(len, self.moves)), self._results)


def _under(game: Game, options: dict[str, object]) -> Game:
    return load_game(game.spec.name, game.options | options)
